import type { Gap } from "../cluster/source.js";
import type { Finding } from "../diagnose/finding.js";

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
