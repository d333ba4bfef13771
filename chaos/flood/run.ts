import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchFolder } from "../../test/support/cluster/control-plane/scratch-folder.js";
import { waitFor } from "../../test/support/cluster/wait.js";
import { own } from "../lifetime.js";
import { keepLogs } from "../logs.js";
import type { Options, Size } from "../options.js";
import type { Random } from "../random.js";
import { progress, type Report, seconds, spread, tally } from "../report.js";
import { Chats, PLATFORMS, type Platform } from "../rig/chats.js";
import { pairOf, startRedis } from "../rig/rig.js";
import { Asker } from "./asker.js";
import { SimulatedCluster } from "./simulated-cluster.js";

const CLUSTERS = 20;
const PEOPLE: Record<Platform, number> = { slack: 400, telegram: 200 };
/** Telegram lets a bot send 30 messages a second in all, refusals included. */
const TELEGRAM_SHARE = 0.1;
const BARE_SHARE = 0.05;
/** One person on Slack sends this many a second, which is far past their limit. */
const PEST_PER_SECOND = 3;
const DRAIN_MS = 180_000;

type Crowd = Record<Platform, Asker[]>;

async function startClusters(): Promise<object[]> {
  const { path, remove } = scratchFolder();
  await own(() => ({ stop: remove }));
  const start = async (index: number): Promise<object> => {
    const name = `prod-${index}`;
    // An answer about all of them then fits one message.
    const cluster = await own(() => new SimulatedCluster(name, index % 5 === 0 ? 3 : 0));
    const kubeconfig = join(path, name);
    const clusters = [{ name, cluster: { server: await cluster.listen() } }];
    const contexts = [{ name, context: { cluster: name } }];
    writeFileSync(kubeconfig, JSON.stringify({ clusters, contexts, "current-context": name }));
    return { name, kubeconfig };
  };
  return Promise.all(Array.from({ length: CLUSTERS }, (_, index) => start(index)));
}

/** On a fixed schedule, whether or not the bot keeps up. Resolves with how long that took. */
async function send(crowd: Crowd, { commandsPerSecond, floodSeconds }: Size, random: Random): Promise<number> {
  const startedAt = Date.now();
  for (let count = 0; count < commandsPerSecond * floodSeconds; count++) {
    const aheadMs = startedAt + (count * 1000) / commandsPerSecond - Date.now();
    if (aheadMs > 0) await sleep(aheadMs);
    const isPest = count % commandsPerSecond < PEST_PER_SECOND;
    const [pest, ...others] = crowd[!isPest && random.chance(TELEGRAM_SHARE) ? "telegram" : "slack"];
    const scope = random.chance(BARE_SHARE) ? "" : `prod-${Math.floor(random.between(0, CLUSTERS))}`;
    void (isPest ? pest : random.pick(others))?.ask(scope);
  }
  return Date.now() - startedAt;
}

export async function runFlood({ size, logs }: Options, random: Random, report: Report): Promise<void> {
  progress(`starting ${CLUSTERS} simulated clusters`);
  const [redis, chats, clusters] = await Promise.all([
    startRedis(),
    own(() => Chats.start({ rateLimits: true })),
    startClusters(),
  ]);
  const peopleOn = (name: Platform): Asker[] =>
    Array.from({ length: PEOPLE[name] }, () => new Asker(chats.views[name]));
  const crowd = { slack: peopleOn("slack"), telegram: peopleOn("telegram") };
  const everyone = Object.values(crowd).flat();
  const env = { ...redis.env, STUCKBOT_SIGNING_KEY: randomBytes(32).toString("hex") };
  const access = [{ may: "ask", chats: everyone.map(({ view, chat }) => view.idOf(chat)) }];
  // So that the pest passes it in a short flood too.
  const commandsPerMinute = size.floodSeconds;
  const replicas = [
    ...(await pairOf("gateway", { ...env, ...chats.env }, { clusters, access, commandsPerMinute })),
    ...(await pairOf("worker", env, { clusters })),
  ];
  await Promise.all(replicas.map((replica) => replica.start()));
  for (const replica of replicas) await waitFor(`${replica.name} to be ready`, () => replica.isReady());

  progress("the flood begins");
  const sendingMs = await send(crowd, size, random);
  const endedAt = Date.now();
  progress("waiting for the last answers");
  const unsettled = (): Asker[] => everyone.filter((asker) => asker.replies().length < asker.sent);
  while (unsettled().length > 0 && Date.now() - endedAt < DRAIN_MS) await sleep(1000);

  const total = (askers: Asker[]): number => askers.reduce((sum, { sent }) => sum + sent, 0);
  const drainMs = Date.now() - endedAt;
  const acks = crowd.slack.flatMap((asker) => asker.acks);
  const missed = total(crowd.slack) - acks.length;
  report.figure("flood", `${total(everyone)} commands in ${seconds(sendingMs)}, across ${CLUSTERS} clusters`);
  for (const name of PLATFORMS) {
    report.figure(`of ${total(crowd[name])} on ${name}`, tally(crowd[name].flatMap((asker) => asker.replies())));
  }
  report.figure("Slack's acknowledgement (limit 3 s)", `${spread(acks)}; ${missed} missed`);
  report.figure("from the last command to the last reply", seconds(drainMs));
  report.figure(
    "429s for passing a rate limit",
    `Slack ${chats.slack.rateLimited}, Telegram ${chats.telegram.rateLimited}`,
  );

  const transcript = ({ view, chat, sent, texts }: Asker): string =>
    [`${view.idOf(chat)} sent ${sent}`, ...texts.map((text) => text.replace(/\s+/g, " ").slice(0, 120))].join("\n");
  if (missed > 0) report.breaches.push({ rule: "late-ack", detail: `${missed} of ${total(crowd.slack)}` });
  for (const asker of everyone.filter((one) => one.replies().length !== one.sent)) {
    // One reply too many could hide one that is missing.
    const rule = asker.replies().length < asker.sent ? "silence" : "misconduct";
    report.breaches.push({ rule, detail: `${asker.replies().length} replies: ${transcript(asker)}` });
  }
  report.breaches.push(...replicas.flatMap((replica) => replica.misconduct()), ...chats.misconduct(/not acknowledged/));
  keepLogs(logs, "flood", replicas, everyone.map(transcript));
}
