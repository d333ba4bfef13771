export const ELLIPSIS = "…";

/** Text that Telegram accepts and shows in the order it was written. Never longer than the input. */
export function clean(text: string): string {
  return text
    .replace(/[\r\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(/(?!\n)[\p{Cc}\u2028\u2029]/gu, " ")
    .replace(/\p{Cs}/gu, "\ufffd");
}

export function oneLine(text: string): string {
  return clean(text).replace(/\s+/g, " ").trim();
}

/** Telegram refuses a text with nothing to see in it. */
export function isBlank(text: string): boolean {
  return !/[^\s\p{Cf}\p{Cn}\p{M}\u2800\ufffc]/u.test(text);
}

/** At most `max` UTF-16 units, ellipsis included, without splitting a surrogate pair. */
export function cut(text: string, max: number): string {
  return text.length <= max ? text : text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, "") + ELLIPSIS;
}
