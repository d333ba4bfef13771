import type { PodFacts, PodRef } from "../diagnose/facts.js";
import { type ApiClient, ApiError, podPath } from "./api/index.js";

/** An undefined UID would go out as `preconditions: {}`, which guards nothing. */
function uidOf({ uid }: PodRef): string {
  if (typeof uid !== "string" || uid === "") throw new ApiError("invalid", "a write needs the object's UID");
  return uid;
}

/** Every request that changes a cluster. Only the gate calls these, and none is ever retried. */
export class ClusterWrites {
  constructor(private readonly api: ApiClient) {}

  /**
   * All options are in the body, because the API server ignores the query when there is one. There is no
   * propagation policy: `Background` would strip a `foregroundDeletion` finalizer.
   */
  async forceDelete(pod: PodRef): Promise<void> {
    const body = { apiVersion: "v1", kind: "DeleteOptions", gracePeriodSeconds: 0, preconditions: { uid: uidOf(pod) } };
    await this.api.request({ method: "DELETE", path: podPath(pod.namespace, pod.name), body });
  }

  async removeFinalizer(pod: PodFacts, finalizer: string): Promise<void> {
    await this.api.request({
      method: "PATCH",
      path: podPath(pod.namespace, pod.name),
      contentType: "application/json-patch+json",
      body: [
        { op: "test", path: "/metadata/uid", value: uidOf(pod) },
        { op: "test", path: "/metadata/finalizers", value: pod.finalizers },
        { op: "replace", path: "/metadata/finalizers", value: pod.finalizers.filter((name) => name !== finalizer) },
      ],
    });
  }
}
