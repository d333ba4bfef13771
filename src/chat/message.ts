/** The platform-neutral message. Every string in it is literal text: renderers escape all of it. */

export type Span =
  | { kind: "text"; text: string }
  | { kind: "bold"; text: string }
  /** Holds whatever came from a user or a cluster, because platforms make no links or mentions inside code. */
  | { kind: "code"; text: string }
  /** A person, by display name. Only the platform that knows the id may turn it into a mention. */
  | { kind: "person"; text: string; platform: string; id: string };

export type Block = { kind: "line"; spans: Span[] } | { kind: "commands"; text: string };

export interface Button {
  /** Random, at most 32 URL-safe characters: all that travels to the platform and back. */
  id: string;
  label: string;
  /** What it does, for platforms that colour buttons or let people type them. */
  role: "approve" | "confirm" | "cancel" | "deny" | "details" | "more" | "again" | "snooze" | "check" | "stop";
}

/** A paragraph and the buttons that belong to it. */
export interface Section {
  blocks: Block[];
  buttons: Button[];
}

export interface Message {
  sections: Section[];
  /** An edit will follow by itself, as for "looking…". */
  busy?: boolean;
  /** A reply that the whole chat must notice, and not only those who follow its thread. */
  broadcast?: boolean;
}

export interface Attachment {
  name: string;
  content: string;
}

/** For a message that was stored ready-made: only the presenter may put a label on a button. */
export function withoutButtons(message: Message): Message {
  return { ...message, sections: message.sections.map(({ blocks }) => ({ blocks, buttons: [] })) };
}

export function plainText(block: Block): string {
  return block.kind === "commands" ? block.text : block.spans.map((span) => span.text).join("");
}
