/** Words of a command that a person will copy. They can come from a file, so each is quoted. */
import type { ObjectRef } from "../diagnose/finding.js";
import { tidy } from "./words.js";

/** Longer than any name that Kubernetes allows. */
const MAX_NAME = 320;

/** Never cut: half of a script or a patch would mean something else. */
export function quoted(word: string): string {
  const line = word.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, "");
  return /^[\w./][\w./:=@%+,-]*$/.test(line) ? line : `'${line.replaceAll("'", "'\\''")}'`;
}

export function quotedName(name: string): string {
  return quoted(tidy(name, MAX_NAME));
}

/** What follows `kubectl VERB`. By kind, since the plural of an object from a file is a guess. */
export function objectWords({ kind, apiVersion = "", namespace, name }: Omit<ObjectRef, "uid">): string {
  const group = apiVersion.includes("/") ? `.${apiVersion.split("/")[0]}` : "";
  const where = namespace ? ` -n ${quotedName(namespace)}` : "";
  return `${quotedName(kind.toLowerCase() + group)} ${quotedName(name)}${where}`;
}
