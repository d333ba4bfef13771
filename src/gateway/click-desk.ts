import { setTimeout as sleep } from "node:timers/promises";
import type { AuditEntry } from "../approvals/audit-entry.js";
import type { Request } from "../approvals/request.js";
import { type Action, actionOf, requestsOf } from "../cards/buttons.js";
import { type Card, idFrom } from "../cards/card.js";
import { decide } from "../cards/decide.js";
import type { CardGroup } from "../cards/group.js";
import { type IncomingClick, qualified } from "../chat/platform.js";
import { MINUTE, SECOND } from "../config/duration.js";
import type { Query } from "../inquiry/report.js";
import { presentDetails } from "../present/details.js";
import { people, say, type Text } from "../present/text.js";
import { inAnyArea } from "../scope/area.js";
import type { Caller } from "./callers.js";
import type { DeskParts } from "./command-desk.js";
import { failureText } from "./failure.js";

/** A press can beat the record of which card its message shows. */
const LOOKUP_PAUSES_MS = [0, 100, 400];
/** Presses of Look again within this time share one answer. */
const AGAIN_MS = 5 * SECOND;

/** Checks a button press against the stored card and the presser's rights, and carries it out. */
export class ClickDesk {
  constructor(private readonly parts: DeskParts) {}

  async take(click: IncomingClick): Promise<void> {
    const caller = await this.parts.callers.identify(click);
    const reply = await this.handle(click, caller).catch((error: unknown) =>
      failureText(error, "click", this.parts.services.logger),
    );
    if (reply) await click.whisper(caller.words.message(reply));
  }

  /** Resolves with what to tell the presser alone. */
  private async handle(click: IncomingClick, caller: Caller): Promise<Text | undefined> {
    const card = await this.cardOf(click);
    const action = card && actionOf(card, click.buttonId);
    if (!card || !action) return say("click-unknown");
    if ("request" in action || action.kind === "deny") return this.decide(card, action, click, caller);

    const { body } = card;
    const shown = "group" in action ? [action.group] : action.kind === "more" && body.kind === "look" ? body.held : [];
    if (caller.sight.length === 0 || !shown.every((group) => maySee(caller, group))) {
      return say("click-may-not-ask", { user: qualified(caller.person) });
    }
    if ("group" in action) return this.details(card, action.group, caller);
    await (action.kind === "more" ? this.parts.looks.nextPage(card) : this.lookAgain(card, click, caller));
    return undefined;
  }

  /** A button works only on the message, and in the chat, where it was posted. */
  private async cardOf({ chat, messageId }: IncomingClick): Promise<Card | undefined> {
    const { cards } = this.parts.services;
    if (messageId === undefined) return undefined;
    for (const ms of LOOKUP_PAUSES_MS) {
      if (ms > 0) await sleep(ms);
      const id = await cards.idOfMessage(chat, messageId);
      const card = id === undefined ? undefined : await cards.get(id);
      if (card) return card.sent.messageId === messageId && card.chat.id === chat.id ? card : undefined;
    }
    return undefined;
  }

  private async decide(card: Card, action: Action, click: IncomingClick, caller: Caller): Promise<Text | undefined> {
    const { services, callers, courier } = this.parts;
    const user = qualified(caller.person);
    if (caller.approves.length === 0) {
      services.logger.info({ user, chat: qualified(caller.chat) }, "a press by a non-approver was refused");
      return say(callers.access.hasApprovers() ? "click-not-approver" : "click-no-approvers", { user });
    }
    if ("request" in action && action.kind !== "cancel" && action.request.state === "pending") {
      const { cluster } = action.request;
      if (!(await services.workers.roster()).alive.has(cluster)) return say("click-no-worker", { cluster });
    }
    // The card may have changed since it was read, so the button is looked up again inside the atomic step.
    const edited = await services.cards.edit(card.id, (fresh, audit) =>
      this.press(fresh, audit, click.buttonId, caller),
    );
    if (!edited) return say("click-unknown");
    await courier.attend(edited.document);
    return edited.result;
  }

  private press(card: Card, audit: AuditEntry[], buttonId: string, caller: Caller): Text | undefined {
    const action = actionOf(card, buttonId);
    if (!action || !("request" in action || action.kind === "deny")) return say("click-unknown");
    const requests = "request" in action ? [action.request] : "group" in action ? requestsOf(card, action.group) : [];
    const permitted = requests.filter((request) => mayApprove(caller, request));
    const { platform, id, name } = caller.person;
    if (!permitted[0]) return say("click-not-here", { user: qualified(caller.person) });

    const step = "request" in action ? action.kind : "deny";
    const press = { step, by: { platform, id, name }, now: Date.now() } as const;
    const results = permitted.map((request) => decide(card, audit, request, press, this.parts.services.config.policy));
    if (results.includes("recorded")) return undefined;
    const { deniedBy, approvers } = permitted[0];
    if (results[0] !== "decided") return say(`click-${results[0]}`);
    return deniedBy
      ? say("click-denied", { who: people([deniedBy]) })
      : say("click-approved", { who: people(approvers) });
  }

  private async details(card: Card, { id }: CardGroup, { words }: Caller): Promise<Text | undefined> {
    const now = Date.now();
    const edited = await this.parts.services.cards.edit(card.id, ({ groups, followUps }) => {
      const group = groups.find((candidate) => candidate.id === id);
      if (!group || now - (group.detailedAt ?? 0) < MINUTE) return false;
      group.detailedAt = now;
      followUps.push({ id: idFrom(id, now), message: presentDetails(words, group) });
      return true;
    });
    if (!edited?.result) return say("click-details-posted");
    await this.parts.courier.attend(edited.document);
    return undefined;
  }

  private async lookAgain(card: Card, { whisper }: IncomingClick, { languages, sight }: Caller): Promise<void> {
    if (card.body.kind !== "look") return;
    const { query = queryAbout(card.groups), parts, suggestions } = card.body;
    const clusters = parts.length > 0 ? parts.map(({ cluster }) => cluster) : undefined;
    const id = idFrom(card.id, "again", Math.floor(Date.now() / AGAIN_MS));
    const place = { chat: card.chat, replyTo: card.replyTo, languages };
    await this.parts.looks.ask(id, place, { query, sight, clusters, suggestions }, whisper);
  }
}

function maySee({ sight }: Caller, { cluster, namespaces }: CardGroup): boolean {
  return namespaces.every((namespace) => inAnyArea(sight, cluster, namespace || undefined));
}

function mayApprove({ approves }: Caller, { cluster, targets }: Request): boolean {
  return targets.every(({ namespace }) => inAnyArea(approves, cluster, namespace || undefined));
}

function queryAbout(groups: readonly CardGroup[]): Query {
  const namespaces = [...new Set(groups.flatMap((group) => group.namespaces))].filter(Boolean);
  if (namespaces.length === 0) return { kind: "scope", reading: { by: "all", text: "" } };
  return { kind: "scope", reading: { by: "namespace", text: namespaces.join(", "), namespaces } };
}
