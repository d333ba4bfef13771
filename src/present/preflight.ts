import type { Section } from "../chat/message.js";
import type { MessageLimits } from "../chat/platform.js";
import type { PreflightReport } from "../upgrade/report.js";
import { noted } from "./text.js";
import type { Words } from "./words.js";

export interface PresentedPreflight {
  sections: Section[];
  fullText?: string;
}

export function presentPreflight(
  words: Words,
  report: PreflightReport,
  cluster: string,
  _limits: MessageLimits,
): PresentedPreflight {
  return words.message(cluster, ...report.gaps.map((gap) => noted("gap", gap)));
}
