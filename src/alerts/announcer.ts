import { type Alert, aged, applyEntry, type EntryUpdate } from "../cards/alert.js";
import { type Card, idFrom, newCard, type Placement } from "../cards/card.js";
import { cardGroup } from "../cards/group.js";
import type { Courier } from "../gateway/courier.js";
import { entrySection } from "../present/alert.js";
import { sizeOf } from "../present/card.js";
import { digestTexts, noticeText, sightTexts } from "../present/notices.js";
import type { Text } from "../present/text.js";
import { Words } from "../present/words.js";
import type { Services } from "../services.js";
import { countSends, type Item } from "./agenda.js";
import { markTold } from "./blindness.js";
import { digestOf } from "./digest.js";
import type { Ledger, Thread } from "./ledger.js";
import type { Outlook } from "./outlook.js";
import { open } from "./threads.js";
import { namesOf, type Trouble } from "./troubles.js";

/** A merged card leaves room for its groups to grow and be decided. */
const MERGED_FILL = 0.5;

export interface Occasion {
  ledger: Ledger;
  place: Placement;
  outlook: Outlook;
  troubles: ReadonlyMap<string, Trouble>;
  now: number;
}

/** Carries out one item of a chat's agenda on its cards, and notes it in the ledger. Repeating a step says nothing twice. */
export class Announcer {
  constructor(
    private readonly services: Services,
    private readonly courier: Courier,
  ) {}

  async carryOut(item: Item, occasion: Occasion): Promise<void> {
    const { ledger, now } = occasion;
    ledger.messages++;
    countSends(ledger, item.kind === "update" && item.threads.some(({ notice }) => notice) ? 2 : 1, now);
    switch (item.kind) {
      case "post":
        return this.post(item.threads, occasion);
      case "update":
        return this.update(item.card, item.threads, occasion);
      case "notices":
        return this.say(takeNotices(item.threads, now), occasion);
      case "sight":
        await this.say(sightTexts(item.changes, now), occasion);
        return markTold(ledger, item.changes);
      case "digest":
        ledger.digestDay = item.day;
        return this.say(digestTexts(digestOf(ledger, now)), occasion);
    }
  }

  private async post(threads: readonly Thread[], occasion: Occasion): Promise<void> {
    const { ledger, place, now } = occasion;
    const { limits } = this.courier.platform;
    const words = new Words(place.languages);
    const alert: Alert = { kind: "alert", entries: [], step: ledger.messages };
    const card = newCard(idFrom(ledger.seed, ledger.messages, "alert"), place, alert, now);
    for (const thread of threads.slice(0, limits.sections - 1)) {
      const sections = alert.entries.map((entry) => entrySection(words, card, entry, "least"));
      if (sizeOf(sections) > limits.characters * MERGED_FILL) break;
      applyEntry(card, alert, this.drawn({ ...thread, state: "open" }, occasion));
    }
    const isNew = await this.services.cards.create(card);
    // After a crash the card may be there already, with other causes on it. The rest are then posted next.
    const stored = isNew ? card : await this.services.cards.get(card.id);
    const onCard = new Set(stored?.body.kind === "alert" ? stored.body.entries.map(({ id }) => id) : []);
    for (const thread of threads.filter(({ id }) => onCard.has(id))) {
      open(ledger, thread, this.services.config.alerts, now);
      const shown = [thread.id, "open", occasion.troubles.get(thread.id)?.signature].join();
      Object.assign(thread, { card: card.id, shownId: thread.id, shown: isNew ? shown : undefined, editedAt: now });
    }
    if (stored) await this.courier.attend(stored);
  }

  private async update(id: string, threads: readonly Thread[], occasion: Occasion): Promise<void> {
    const { ledger, place, now } = occasion;
    const changed = threads.filter(({ shown, wanted, notice }) => shown !== wanted || notice === "reminder");
    const updates = changed.map((thread) => this.drawn(thread, occasion));
    const notices = takeNotices(threads, now);
    const edited = await this.services.cards.edit(id, (card) => {
      if (card.body.kind !== "alert") return;
      card.languages = place.languages;
      for (const update of updates) applyEntry(card, card.body, update);
      if (notices.length > 0 && card.body.step < ledger.messages) {
        card.followUps.push({
          id: idFrom(id, ledger.messages),
          message: new Words(place.languages).message(...notices),
        });
      }
      card.body.step = ledger.messages;
    });
    for (const thread of changed) Object.assign(thread, { shownId: thread.id, shown: thread.wanted, editedAt: now });
    if (edited) return this.courier.attend(edited.document);
    // The card has expired, so what is still open starts afresh.
    ledger.threads = ledger.threads.filter(({ card }) => card !== id);
  }

  private async say(texts: readonly Text[], { ledger, place, now }: Occasion): Promise<void> {
    const message = new Words(place.languages).message(...texts);
    const card: Card = newCard(idFrom(ledger.seed, ledger.messages, "note"), place, { kind: "note", message }, now);
    if (await this.services.cards.create(card)) await this.courier.attend(card);
  }

  private drawn(thread: Thread, { outlook, troubles, now }: Occasion): EntryUpdate {
    const { id, cluster, since, endedAt = now, shownId: was } = thread;
    const state = thread.state === "waiting" ? "open" : thread.state;
    const trouble = state === "open" ? troubles.get(id) : undefined;
    const entry = {
      id,
      cluster,
      state,
      since,
      asOf: endedAt,
      sources: namesOf(trouble?.external ?? []),
      unexplained: trouble?.unexplained,
    };
    const snapshot = outlook.seen.get(cluster)?.snapshot;
    if (!trouble?.group || !snapshot) return { was, entry };
    const group = cardGroup(trouble.group, { cluster, seenAt: snapshot.now, policy: this.services.config.policy }, now);
    return { was, entry, group: aged(group, Math.max(0, now - snapshot.publishedAt)) };
  }
}

function takeNotices(threads: readonly Thread[], now: number): Text[] {
  const noticed = threads.filter(({ notice }) => notice);
  const texts = noticed.map((thread) => noticeText(thread, now));
  for (const thread of noticed) {
    // A reminder comes with fresh buttons, even when it is merged into another message.
    if (thread.notice === "reminder") thread.shown = undefined;
    thread.notice = undefined;
  }
  return texts;
}
