import { setTimeout as sleep } from "node:timers/promises";
import {
  ApiClient,
  ApiError,
  type ClusterAccess,
  type Json,
  podPath,
  podsPath,
  tolerate,
  waitFor,
} from "../../test/support/cluster/standalone.js";

export interface StuckPod {
  namespace: string;
  name: string;
  uid: string;
  finalizers: string[];
}

/** The finalizer whose removal is decided, and one that must stay. */
export const FINALIZER = "example.com/cleanup";
export const BYSTANDER = "example.com/other";

/** Every pod has this name, so a write that strays to another namespace would find one. */
const NAME = "web-0";
/** The grace period, the bot's threshold, and a second that timestamps round away. */
const RIPE_AFTER_MS = 3000;
const STARTING_UP = [401, 403, 429, 500, 503, 504];

/** Makes stuck pods as a user that the audit log leaves out. Each step waits for an API server that is restarting. */
export class Pods {
  private readonly api: ApiClient;

  constructor(access: ClusterAccess) {
    this.api = new ApiClient(access);
  }

  /** With no finalizers, it is stuck because its node does not exist. */
  async stick(namespace: string, finalizers: string[]): Promise<StuckPod> {
    await this.create("/api/v1/namespaces", { metadata: { name: namespace } });
    await this.create(`/api/v1/namespaces/${namespace}/serviceaccounts`, { metadata: { name: "default" } });
    const spec = { nodeName: "lost", containers: [{ name: "app", image: "registry.example/app:1.0" }] };
    await this.create(podsPath(namespace), { metadata: { name: NAME, finalizers }, spec });
    const path = podPath({ namespace, name: NAME });
    const gracePeriodSeconds = finalizers.length > 0 ? 0 : 1;
    const { metadata } = await this.patiently(() => this.api.delete(path, { gracePeriodSeconds }));
    return { namespace, name: NAME, uid: metadata.uid, finalizers };
  }

  ripen(): Promise<void> {
    return sleep(RIPE_AFTER_MS);
  }

  /** Removes it, and makes a namesake that is stuck in the same way, so that only the UID tells them apart. */
  async replace(pod: StuckPod): Promise<StuckPod> {
    const path = podPath(pod);
    await this.patiently(() => this.api.patch(path, { metadata: { finalizers: null } }).catch(tolerate(404)));
    await this.patiently(() => this.api.delete(path, { gracePeriodSeconds: 0 }).catch(tolerate(404)));
    return this.stick(pod.namespace, pod.finalizers);
  }

  /** The finalizers of every pod that exists, by UID. */
  async survivors(): Promise<Map<string, string[]>> {
    const { items } = await this.patiently(() => this.api.get("/api/v1/pods"));
    return new Map(items.map(({ metadata }: Json) => [metadata.uid, metadata.finalizers ?? []]));
  }

  async stop(): Promise<void> {
    this.api.close();
  }

  private create(path: string, body: Json): Promise<Json> {
    return this.patiently(() => this.api.create(path, body).catch(tolerate(409)));
  }

  private async patiently(call: () => Promise<Json>): Promise<Json> {
    const unlessLasting = (error: unknown): undefined =>
      error instanceof ApiError ? tolerate(...STARTING_UP)(error) : undefined;
    const attempt = (): Promise<{ answer: Json } | undefined> => call().then((answer) => ({ answer }), unlessLasting);
    return (await waitFor("the API server", attempt, 180_000)).answer;
  }
}
