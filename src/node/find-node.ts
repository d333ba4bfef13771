import { type ApiClient, gapOf, isObjectName } from "../cluster/api/index.js";
import { readNode, readNodeNames } from "../cluster/probe/nodes.js";
import type { Gap } from "../cluster/source.js";
import type { NodeFacts } from "../diagnose/facts.js";
import { nearest } from "../scope/nearest.js";

const MAX_SIMILAR = 10;

export type NodeSearch = { node: NodeFacts } | { similar: string[] } | { gap: Gap };

/** By its name, or by a prefix that only it has. */
export async function findNode(api: ApiClient, typed: string): Promise<NodeSearch> {
  const text = typed.toLowerCase().replace(/^(?:nodes?|no)\//, "");
  const exact = isObjectName(text) ? await byName(api, text) : undefined;
  if (exact) return exact;
  const { items, error } = await readNodeNames(api);
  if (error) return { gap: gapOf(error, "list", "nodes") };
  const [first, ...others] = items.filter((name) => text !== "" && name.startsWith(text));
  if (!first) return { similar: nearest(text, items) };
  if (others.length > 0) return { similar: [first, ...others].slice(0, MAX_SIMILAR) };
  return (await byName(api, first)) ?? { similar: [] };
}

async function byName(api: ApiClient, name: string): Promise<NodeSearch | undefined> {
  const { items, error } = await readNode(api, name);
  if (error) return { gap: gapOf(error, "list", "nodes") };
  return items[0] && { node: items[0] };
}
