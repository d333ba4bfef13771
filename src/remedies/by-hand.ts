/** Commands for the remedies that act on something other than a finding's own pod. */
import type { ObjectRef } from "../diagnose/finding.js";

/** Names can come from a file. */
function quoted(word: string): string {
  const line = word.replace(/\p{C}/gu, "");
  return /^\w[\w./:=@-]*$/.test(line) ? line : `'${line.replaceAll("'", "'\\''")}'`;
}

function objectWords({ kind, apiVersion = "", resource, namespace, name }: ObjectRef): string {
  const group = apiVersion.includes("/") ? `.${apiVersion.split("/")[0]}` : "";
  const where = namespace ? ` -n ${quoted(namespace)}` : "";
  return `${quoted((resource ?? kind.toLowerCase()) + group)} ${quoted(name)}${where}`;
}

export function deleteCommand(object: ObjectRef): string {
  return `kubectl delete ${objectWords(object)}`;
}

/** A JSON Patch, because custom resources take no strategic merge patch. */
export function finalizerCommand(object: ObjectRef, finalizers: readonly string[], finalizer: string): string {
  const path = `/metadata/finalizers/${finalizers.indexOf(finalizer)}`;
  const patch = [
    { op: "test", path, value: finalizer },
    { op: "remove", path },
  ];
  return `kubectl patch ${objectWords(object)} --type json -p ${quoted(JSON.stringify(patch))}`;
}

export function debugCommand(pod: ObjectRef, image: string, target: string | undefined, script: string): string {
  const words = [`--image=${quoted(image)}`, ...(target ? [`--target=${quoted(target)}`] : [])].join(" ");
  return `kubectl debug ${quoted(pod.name)} -n ${quoted(pod.namespace)} ${words} -- sh -c ${quoted(script)}`;
}
