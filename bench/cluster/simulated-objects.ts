/** A fleet's objects with what an API server would add, made when asked for and never kept. */
import type { Json } from "../../test/support/cluster/standalone.js";
import type { Fleet, PodPlan } from "./fleet.js";
import {
  deploymentObject,
  eventsOf,
  graceSecondsOf,
  nodeObject,
  podObject,
  started,
  strandedStatus,
  uidOf,
} from "./objects.js";

export interface Collection {
  size: number;
  at(index: number): Json;
}

const timeAt = (ms: number): string => `${new Date(ms).toISOString().slice(0, 19)}Z`;

const DELETED_AT = Date.now() - 600_000;
const STARTED = timeAt(DELETED_AT - 86_400_000);

const CONTAINER_DEFAULTS = {
  terminationMessagePath: "/dev/termination-log",
  terminationMessagePolicy: "File",
  imagePullPolicy: "IfNotPresent",
};
const POD_DEFAULTS = {
  restartPolicy: "Always",
  terminationGracePeriodSeconds: 30,
  dnsPolicy: "ClusterFirst",
  serviceAccountName: "default",
  serviceAccount: "default",
  securityContext: {},
  schedulerName: "default-scheduler",
  tolerations: ["not-ready", "unreachable"].map((state) => ({
    key: `node.kubernetes.io/${state}`,
    operator: "Exists",
    effect: "NoExecute",
    tolerationSeconds: 300,
  })),
  priority: 0,
  enableServiceLinks: true,
  preemptionPolicy: "PreemptLowerPriority",
};

/** The shape of `fieldsV1`: every key, with no values. */
function fieldsOf(value: Json): Json {
  if (typeof value !== "object") return {};
  if (!Array.isArray(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [`f:${key}`, fieldsOf(inner)]));
  }
  const keyed = value.filter((item) => item.name ?? item.type);
  return Object.fromEntries(
    keyed.map((item) => [`k:${JSON.stringify({ name: item.name, type: item.type })}`, fieldsOf(item)]),
  );
}

function stored(object: Json): Json {
  const added = { uid: uidOf(object.metadata.name), resourceVersion: "1", creationTimestamp: STARTED };
  return { ...object, metadata: { ...object.metadata, ...added } };
}

export class SimulatedObjects {
  private readonly managedFields: Json[] = [];
  private readonly events: Json[];

  constructor(private readonly fleet: Fleet) {
    const plan = fleet.pod(fleet.size - 1);
    const entry = { operation: "Update", apiVersion: "v1", time: STARTED, fieldsType: "FieldsV1" };
    this.managedFields = [
      { manager: "kube-controller-manager", ...entry, fieldsV1: fieldsOf(podObject(plan)) },
      { manager: "kubelet", ...entry, fieldsV1: fieldsOf({ status: this.pod(plan).status }), subresource: "status" },
    ];
    this.events = fleet.troubled.flatMap((one) => eventsOf(this.pod(one), one)).map(stored);
  }

  pod(plan: PodPlan): Json {
    const pod = started(stored({ ...podObject(plan), status: { qosClass: "Burstable" } }));
    pod.status.containerStatuses[0].state.running.startedAt = STARTED;
    Object.assign(pod.spec, POD_DEFAULTS);
    Object.assign(pod.spec.containers[0], CONTAINER_DEFAULTS);
    pod.metadata.managedFields = this.managedFields;
    if (plan.trouble) {
      const seconds = graceSecondsOf(plan);
      pod.metadata.deletionGracePeriodSeconds = seconds;
      pod.metadata.deletionTimestamp = timeAt(DELETED_AT + seconds * 1000);
    }
    return { ...pod, status: strandedStatus(pod, plan) };
  }

  /** Any other resource is empty. */
  collection(resource: string, namespace?: string): Collection {
    const { fleet } = this;
    const of = <T>(items: T[], make: (item: T) => Json): Collection => ({
      size: items.length,
      at: (index) => make(items[index] as T),
    });
    const isHere = (item: { namespace: string }): boolean => (namespace ?? item.namespace) === item.namespace;
    switch (resource) {
      case "pods":
        return of(fleet.numbers(namespace), (number) => this.pod(fleet.pod(number)));
      case "nodes":
        return of(fleet.nodes, (name) => stored(nodeObject(name)));
      case "namespaces":
        return of(fleet.namespaces, (name) => stored({ metadata: { name }, status: { phase: "Active" } }));
      case "deployments":
        return of(fleet.workloads().filter(isHere), (plan) => stored(deploymentObject(plan)));
      case "events":
        return of(
          this.events.filter(({ metadata }) => isHere(metadata)),
          (event) => event,
        );
      default:
        return of([], () => undefined);
    }
  }
}
