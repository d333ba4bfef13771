import { ClusterWrites } from "../../cluster/writes.js";
import type { PodFacts } from "../../diagnose/facts.js";
import type { Treatment } from "../treatment.js";
import { podRemoval, type TreatmentParts } from "./pods.js";

export function removeFinalizer(parts: TreatmentParts): Treatment<PodFacts> {
  return {
    ...podRemoval(parts),
    needs: () => ({ verb: "patch", resource: "pods" }),
    write: ({ subject }, { order }) =>
      new ClusterWrites(parts.api).removeFinalizer(subject, order.remedy.finalizer ?? ""),
  };
}
