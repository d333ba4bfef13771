import { mergeGaps } from "../cluster/api/index.js";
import type { Gap } from "../cluster/source.js";
import type { Finding } from "../diagnose/finding.js";
import { lookByHand, runtimeName } from "./commands.js";
import type { NodeChecksConfig } from "./config.js";
import type { Visit } from "./findings.js";

export interface NodeReport {
  /** Its full name, or what was typed if no one node matches. */
  node: string;
  /** `not-checked`: the probe did not run, and a gap says why. */
  state: "checked" | "not-checked" | "no-node";
  /** With `no-node`: the nodes that start with the text, else the nearest names. */
  similar: string[];
  now: number;
  /** The node's stuck pods, and its ghosts. */
  findings: Finding[];
  gaps: Gap[];
  /** With `not-checked`: what to run on the node instead. */
  commands: string[];
}

export function reportOf(
  { node, sighting, gaps }: Visit,
  findings: Finding[],
  moreGaps: readonly Gap[],
  now: number,
  config: NodeChecksConfig,
): NodeReport {
  return {
    node: node.name,
    state: sighting ? "checked" : "not-checked",
    similar: [],
    now,
    findings,
    gaps: mergeGaps([...gaps, ...moreGaps]),
    commands: sighting ? [] : lookByHand(config, runtimeName(node.runtime)),
  };
}
