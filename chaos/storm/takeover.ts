import { waitFor } from "../../test/support/cluster/wait.js";
import { type Report, seconds } from "../report.js";
import { PLATFORMS } from "../rig/chats.js";
import { ALERTED, type Rig } from "../rig/rig.js";

const TARGET_MS = 15_000;

/** Makes a pod stuck, and resolves once both platforms have its alert. */
async function alert({ pods, chats, alertChats }: Rig, round: number): Promise<void> {
  const namespace = `${ALERTED}-${round}`;
  // A finalizer of its own makes it a new alert, and not more of an old one.
  await pods.stick(namespace, [`example.com/${namespace}`]);
  await waitFor(`an alert about ${namespace}`, () =>
    PLATFORMS.every((name) =>
      chats.views[name].messagesIn(alertChats[name]).some(({ text }) => text.includes(namespace)),
    ),
  );
}

async function telegramReply({ newSeat }: Rig): Promise<void> {
  const seat = newSeat("telegram");
  seat.command("whoami");
  await waitFor("a reply on Telegram", () => seat.messages.length > 0);
}

/**
 * Starts the bots. One gateway and one worker run alone until they have polled and alerted, and so hold every lease.
 * Then the others start, the holders are killed, and the clock runs until the chats show that the others took over.
 */
export async function measureTakeovers(rig: Rig, rounds: number, report: Report): Promise<void> {
  let leaders = [rig.gateways[0], rig.workers[0]];
  let standbys = [rig.gateways[1], rig.workers[1]];
  await Promise.all(leaders.map((replica) => replica.start()));
  await Promise.all([alert(rig, 0), telegramReply(rig)]);

  const times = { "Telegram polling": [] as number[], alerts: [] as number[] };
  for (let round = 1; round <= rounds; round++) {
    await Promise.all(standbys.map((replica) => replica.start()));
    for (const replica of standbys) await waitFor(`${replica.name} to be ready`, () => replica.isReady());
    const killedAt = Date.now();
    await Promise.all(leaders.map((replica) => replica.kill()));
    await Promise.all([
      telegramReply(rig).then(() => times["Telegram polling"].push(Date.now() - killedAt)),
      alert(rig, round).then(() => times.alerts.push(Date.now() - killedAt)),
    ]);
    [leaders, standbys] = [standbys, leaders];
  }
  await Promise.all(standbys.map((replica) => replica.start()));

  for (const [name, all] of Object.entries(times)) {
    report.figure(`takeover of ${name} (target 15 s)`, all.map(seconds).join(", "));
    for (const ms of all.filter((one) => one > TARGET_MS)) {
      report.breaches.push({ rule: "slow-takeover", detail: `${name}: ${seconds(ms)}` });
    }
  }
}
