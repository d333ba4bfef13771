import { ClusterWrites } from "../../cluster/writes.js";
import type { PodFacts } from "../../diagnose/facts.js";
import type { Treatment } from "../treatment.js";
import { podRemoval, type TreatmentParts } from "./pods.js";

export function forceDelete(parts: TreatmentParts): Treatment<PodFacts> {
  return {
    ...podRemoval(parts),
    needs: () => ({ verb: "delete", resource: "pods" }),
    write: ({ subject }) => new ClusterWrites(parts.api).forceDelete(subject),
  };
}
