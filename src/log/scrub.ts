const HIDDEN = "[hidden]";
const SHORTEST_SECRET = 6;

const TOKEN_SHAPES: readonly RegExp[] = [
  /\bx(?:ox[a-z]|app)-[\w-]{8,}/g,
  /(?<!\d)\d{5,12}(?::|%3A)[\w-]{30,}/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g,
  /(?<=\bBearer )[\w.~+/=-]{12,}/gi,
  /(?<=:\/\/[^\s:/@"]{0,128}:)[^\s/@"]{1,256}(?=@)/g,
];

/** Hides the given secrets, and anything shaped like a Slack, Telegram or bearer token or a URL's password. */
export function scrub(text: string, secrets: readonly string[] = []): string {
  let clean = text;
  for (const secret of secrets) {
    if (secret.length >= SHORTEST_SECRET) clean = clean.replaceAll(secret, HIDDEN);
  }
  for (const shape of TOKEN_SHAPES) clean = clean.replace(shape, HIDDEN);
  return clean;
}
