import { allEventsPath, claimsPath, eventsPath, namespacesPath, nodesPath, podsPath } from "./paths.js";

/** A kind of object that can be listed and watched. */
export interface Resource {
  /** As RBAC names it. */
  name: string;
  /** Without a namespace: across the cluster. Throws for an invalid one. */
  path(namespace?: string): string;
}

export const PODS: Resource = { name: "pods", path: podsPath };
export const NODES: Resource = { name: "nodes", path: nodesPath };
export const NAMESPACES: Resource = { name: "namespaces", path: namespacesPath };
export const EVENTS: Resource = {
  name: "events",
  path: (namespace) => (namespace === undefined ? allEventsPath() : eventsPath(namespace)),
};
export const CLAIMS: Resource = {
  name: "persistentvolumeclaims",
  path: (namespace) => (namespace === undefined ? "/api/v1/persistentvolumeclaims" : claimsPath(namespace)),
};
