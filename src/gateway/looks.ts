import { type Card, idFrom, newCard, type Placement } from "../cards/card.js";
import { QUESTION_LIFE_MS } from "../cards/clockwork.js";
import { takeOutcome } from "../cards/decide.js";
import { NAMED_PER_GROUP } from "../cards/group.js";
import { digestReport, isWaiting, type Look, newLook, type Part } from "../cards/look.js";
import { addGroups, MAX_GROUPS } from "../cards/paging.js";
import type { Message } from "../chat/message.js";
import type { Query, Report } from "../inquiry/report.js";
import { listFile } from "../present/list-file.js";
import type { OutboxJob } from "../queue/jobs.js";
import { type Area, matchesAny, namespacesIn, touchesCluster } from "../scope/area.js";
import type { Services } from "../services.js";
import { knownClusters } from "./clusters.js";
import type { Courier } from "./courier.js";

/** So many messages of one answer are posted unasked. */
const FREE_PAGES = 3;

export interface Question {
  query: Query;
  /** What the asker may see. */
  sight: readonly Area[];
  /** Globs of the clusters to ask. Left out: all in sight. */
  clusters?: readonly string[];
  suggestions?: string[];
}

/** Puts questions to clusters, and their workers' answers onto cards. */
export class Looks {
  constructor(
    private readonly services: Services,
    private readonly courier: Courier,
  ) {}

  /** Does nothing if a card with this id exists already. */
  async ask(
    id: string,
    place: Placement,
    question: Question,
    whisper: (message: Message) => Promise<void>,
  ): Promise<void> {
    const { cards, queues } = this.services;
    const { query, sight, clusters, suggestions } = question;
    const { known, alive } = await knownClusters(this.services);
    const parts = known
      .filter((cluster) => touchesCluster(sight, cluster) && matchesAny(clusters, cluster))
      .map(
        (cluster): Part => ({
          cluster,
          visible: namespacesIn(sight, cluster),
          state: alive.has(cluster) ? "waiting" : "no-worker",
        }),
      );
    const card = newCard(id, place, newLook(query, parts, suggestions), Date.now());
    if (!(await cards.create(card))) return;
    await this.courier.attend(card, whisper);
    const to = { platform: place.chat.platform, card: id };
    const expiresAt = card.createdAt + QUESTION_LIFE_MS;
    await Promise.all(
      parts.map(({ cluster, visible }) =>
        queues.toCluster(cluster, id, { kind: "inquire", to, inquiry: { query, visible }, expiresAt }),
      ),
    );
  }

  async take(job: OutboxJob): Promise<void> {
    if (job.kind === "report") return this.takeReport(job.card, job.cluster, job.report);
    const { request, outcome } = job;
    const edited = await this.services.cards.edit(job.card, (card) => takeOutcome(card, request, outcome, Date.now()));
    const cluster = edited?.document.requests.find(({ id }) => id === request)?.cluster;
    if (!edited || cluster === undefined) return;
    await this.courier.attend(edited.document);
    if (outcome.next.length === 0) return;
    const report: Report = { answer: { kind: "unseen" }, now: outcome.at, findings: outcome.next, gaps: [] };
    await this.tell(idFrom(request, "next"), under(edited.document), cluster, report);
  }

  /** Posts findings that nobody asked for. Does nothing the second time. */
  async tell(id: string, place: Placement, cluster: string, report: Report): Promise<void> {
    const look = newLook(undefined, [{ cluster, state: "waiting" }]);
    const card = newCard(id, place, look, Date.now());
    this.fill(card, cluster, report);
    if (await this.services.cards.create(card)) await this.courier.attend(card);
  }

  /** Moves the groups that were held back onto a new message. */
  async nextPage(card: Card): Promise<void> {
    const { cards } = this.services;
    if (card.body.kind !== "look" || card.body.held.length === 0) return this.courier.attend(card);
    const { query, parts, page, held, passedOn } = card.body;
    const asked = parts.map(({ cluster, visible }): Part => ({ cluster, visible, state: "answered" }));
    const look: Look = { ...newLook(query, asked), page: page + 1 };
    const next = newCard(idFrom(card.id, "page", passedOn), card, look, Date.now());
    addGroups(next, look, held, this.courier.platform.limits);
    const isNew = await cards.create(next);

    const moved = new Set(held.map(({ id }) => id));
    const edited = await cards.edit(card.id, ({ body }) => {
      if (body.kind !== "look" || body.passedOn !== passedOn) return;
      body.held = body.held.filter(({ id }) => !moved.has(id));
      body.passedOn += moved.size;
    });
    if (edited) await this.courier.attend(edited.document);
    if (isNew) await this.show(next);
  }

  private async takeReport(id: string, cluster: string, report: Report): Promise<void> {
    const { cards } = this.services;
    const fileId = idFrom(id, cluster, "list");
    const isLong = report.findings.length > NAMED_PER_GROUP;
    if (isLong) await cards.putFile(fileId, listFile(report.findings));
    const edited = await cards.edit(id, (card) => {
      const needsFile = this.fill(card, cluster, report);
      if (needsFile) card.followUps.push({ id: fileId, fileName: `stuck-${cluster.replace(/[^\w.-]/g, "_")}.txt` });
      return needsFile;
    });
    if (isLong && !edited?.document.followUps.some((followUp) => followUp.id === fileId))
      await cards.removeFile(fileId);
    if (edited) await this.show(edited.document);
  }

  /** Returns whether some objects go unnamed in the message. */
  private fill(card: Card, cluster: string, report: Report): boolean {
    const { body } = card;
    const part = body.kind === "look" ? body.parts.find((candidate) => candidate.cluster === cluster) : undefined;
    if (body.kind !== "look" || !part || part.state === "answered") return false;
    const { summary, groups } = digestReport(report, cluster, this.services.config.policy, Date.now());
    Object.assign(part, { state: "answered", summary });
    addGroups(card, body, groups, this.courier.platform.limits);
    return groups.length > MAX_GROUPS || groups.some(({ count }) => count > NAMED_PER_GROUP);
  }

  private show(card: Card): Promise<void> {
    const { body } = card;
    const continues = body.kind === "look" && body.page < FREE_PAGES && !isWaiting(body);
    return continues ? this.nextPage(card) : this.courier.attend(card);
  }
}

/** Where a reply to this card goes. */
export function under({ chat, languages, replyTo, sent }: Card): Placement {
  return { chat, languages, replyTo: replyTo ?? sent.messageId };
}
