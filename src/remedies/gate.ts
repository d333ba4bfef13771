import { qualified } from "../chat/platform.js";
import type { Aftermath } from "../cluster/aftermath.js";
import { ApiError, gapOf } from "../cluster/api/index.js";
import type { Source } from "../cluster/source.js";
import type { ClusterWrites } from "../cluster/writes.js";
import type { Policy } from "../config/schema.js";
import type { PodFacts } from "../diagnose/facts.js";
import type { Finding } from "../diagnose/finding.js";
import { DEFAULT_LANGUAGE } from "../i18n/languages.js";
import { translatorFor } from "../i18n/translator.js";
import type { Logger } from "../log/logger.js";
import { messageOf } from "../problem.js";
import type { Allowance } from "../store/allowance.js";
import { untilStored } from "../store/retry.js";
import type { Runs } from "../store/runs.js";
import { objectionTo, objectionToTarget } from "./admit.js";
import type { Target } from "./offers.js";
import { bareOutcome, type Order, type Outcome, type TargetResult } from "./order.js";
import { recheck } from "./recheck.js";
import { awaitReplacements, hasReplacement } from "./replacements.js";
import { verify, type Written } from "./verify.js";

/** Small, so that each write follows its re-check within moments. */
const BATCH = 20;

export interface GateParts {
  cluster: string;
  policy: Policy;
  stuckAfterMs: number;
  source: Pick<Source, "examine">;
  writes: ClusterWrites;
  aftermath: Aftermath;
  runs: Runs;
  /** Writes per cluster per hour. */
  hourly: Allowance;
  logger: Logger;
  /** Aborts when the process is ending: no further write starts, and waits are cut short. */
  stopping: AbortSignal;
}

interface Tally {
  results: TargetResult[];
  written: Written[];
  next: Finding[];
}

/** The one way to change a cluster: approval, fresh re-check, UID precondition, caps, audit. */
export class Gate {
  constructor(private readonly parts: GateParts) {}

  /** Safe to call any number of times for one order. `tell` hears how it is going, and must not reject. */
  async run(order: Order, tell: (outcome: Outcome) => Promise<void>): Promise<Outcome> {
    const { cluster, policy, runs, aftermath, stopping } = this.parts;
    if (!(await runs.claim(order))) return this.afterEarlierRun(order);
    const objection = objectionTo(order, cluster, policy, Date.now());
    if (objection) return this.finish(order, bareOutcome("refused", objection));

    const tally: Tally = { results: [], written: [], next: [] };
    for (let first = 0; first < order.targets.length; first += BATCH) {
      await tell(bareOutcome("running"));
      await this.runBatch(order, order.targets.slice(first, first + BATCH), tally);
    }
    const verified = await verify(tally.written, this.parts);
    const gone = verified.gone.filter(hasReplacement);
    const outcome = await this.finish(order, {
      ...bareOutcome(gone.length > 0 ? "watching" : "finished"),
      results: [...verified.results, ...tally.results],
      next: [...verified.next, ...tally.next],
    });
    if (outcome.state === "finished") return outcome;
    await tell(outcome);
    const notes = await awaitReplacements(gone, aftermath, stopping);
    return { ...outcome, state: "finished", at: Date.now(), notes };
  }

  /** The earlier run may have written anything or nothing, so this one writes nothing. */
  private async afterEarlierRun(order: Order): Promise<Outcome> {
    const earlier = await this.parts.runs.outcomeOf(order);
    if (!earlier) return this.finish(order, bareOutcome("interrupted", { id: "worker-died" }));
    return earlier.state === "watching" ? { ...earlier, state: "finished" } : earlier;
  }

  private async finish(order: Order, outcome: Outcome): Promise<Outcome> {
    await untilStored(() => this.parts.runs.finish(order, outcome), this.parts.stopping);
    return outcome;
  }

  private async runBatch(order: Order, targets: readonly Target[], tally: Tally): Promise<void> {
    const { cluster, policy, source, hourly, stopping, stuckAfterMs } = this.parts;
    const allowed = targets.filter((target) => {
      const result = stopping.aborted ? "stopped" : objectionToTarget(order, target, policy);
      if (result) tally.results.push({ target, result });
      return !result;
    });
    if (allowed.length === 0) return;

    const fresh = await source.examine(allowed);
    const cleared: Written[] = [];
    for (const rechecked of allowed.map((target) => recheck(order, target, fresh, stuckAfterMs))) {
      if ("cleared" in rechecked) {
        cleared.push({ target: rechecked.target, pod: rechecked.cleared.pod });
      } else {
        tally.results.push(rechecked.refusal);
        if (rechecked.finding?.stuck) tally.next.push(rechecked.finding);
      }
    }
    const granted = cleared.length > 0 ? await hourly.take(cluster, cleared.length) : 0;
    for (const { target } of cleared.slice(granted)) tally.results.push({ target, result: "capped" });
    await Promise.all(cleared.slice(0, granted).map((item) => this.write(order, item, tally)));
  }

  private async write(order: Order, { target, pod }: Written, tally: Tally): Promise<void> {
    const { writes } = this.parts;
    const { id, finalizer } = order.remedy;
    try {
      if (id === "force-delete") await writes.forceDelete(pod);
      else if (id === "remove-finalizer" && finalizer) await writes.removeFinalizer(pod, finalizer);
      else throw new ApiError("invalid", `${id} is not carried out by the bot`, 400);
    } catch (error) {
      tally.results.push(failureOf(error, id === "force-delete" ? "delete" : "patch", target));
      return;
    }
    tally.written.push({ target, pod });
    await this.leaveEvent(order, pod);
  }

  /** A Terminating namespace takes no events, and the audit has it all, so a failure is only logged. */
  private async leaveEvent({ id, remedy, cause, approvers }: Order, pod: PodFacts): Promise<void> {
    const message = translatorFor(DEFAULT_LANGUAGE).text("kubernetes-event", {
      remedy: [remedy.id, remedy.finalizer].filter(Boolean).join(" "),
      cause,
      approvers: approvers.map((approver) => `${approver.name} (${qualified(approver)})`).join(", "),
      request: id,
    });
    await this.parts.writes.recordEvent(pod, "StuckbotRemedy", message).catch((error: unknown) => {
      this.parts.logger.warn({ namespace: pod.namespace, reason: messageOf(error) }, "the Event was not recorded");
    });
  }
}

function failureOf(error: unknown, verb: string, target: Target): TargetResult {
  if (!(error instanceof ApiError) || error.status === undefined || error.kind === "timeout") {
    return { target, result: "uncertain", gap: gapOf(error, verb, "pods", target.namespace) };
  }
  if (error.kind === "not-found") return { target, result: "already-gone" };
  if (error.kind === "conflict" && /UID/.test(error.reason)) return { target, result: "recreated" };
  // Admission also refuses with 403, and then no RBAC verb is missing.
  if (error.kind === "forbidden" && error.reason.includes(`cannot ${verb} resource`)) {
    return { target, result: "failed", gap: gapOf(error, verb, "pods", target.namespace) };
  }
  return { target, result: "failed", reason: error.reason };
}
