import { identityOf } from "../../diagnose/group.js";
import { grouped } from "../collections.js";
import { type Batch, keyOf } from "../facts.js";
import { sidecarsAmong } from "../sidecars.js";
import { type Check, found } from "./check.js";

/** Native sidecars are on by default from this minor version. */
const NATIVE_FROM = 29;

export const sidecarNotNative: Check = ({ layout, isInScope, target, sidecars }) => {
  if (target.minor < NATIVE_FROM) return [];
  const { pods, batches } = layout.snapshot;
  const podsByJob = grouped(pods, ({ namespace, owner }) =>
    owner?.kind === "Job" ? keyOf({ namespace, name: owner.name }) : undefined,
  );
  const home = (batch: Batch): Batch => ({ ...batch, ...batch.cronJob });
  return [...grouped(batches.filter(isInScope), (batch) => identityOf(home(batch))).values()].flatMap((family) => {
    // An injected proxy shows only in the pods.
    const running = family.flatMap(
      (batch) => (batch.kind === "Job" && podsByJob.get(keyOf(batch))?.[0].containers) || [],
    );
    const template = (family.find(({ kind }) => kind === "CronJob") ?? family[0]).containers;
    const containers = sidecarsAmong(
      [...new Map([...template, ...running].map((one) => [one.name, one])).values()],
      sidecars,
    );
    if (containers.length === 0) return [];
    return [
      found(
        "sidecar-not-native",
        home(family[0]),
        "warning",
        [{ id: "old-style-sidecars", containers: containers.slice(0, 5) }],
        "likely",
      ),
    ];
  });
};
