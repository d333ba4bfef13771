import type { NodeFacts, PodFacts } from "../../diagnose/facts.js";
import type { ApiClient } from "../api/index.js";
import { type Listing, list } from "../api/list.js";
import { NODES, PODS } from "../api/resources.js";
import { nodeFacts, podFacts } from "../objects/index.js";
import { metadataOf, nameOf, object, text } from "../objects/raw.js";
import { TASK_LABEL } from "./manifest.js";

export interface Resident extends PodFacts {
  /** For a mirror pod: the UID that its static pod has on the node. */
  staticUid?: string;
  /** One of the bot's own short-lived pods. */
  isTask: boolean;
}

/** No items and no error: there is no such node. */
export function readNode(api: ApiClient, name: string): Promise<Listing<NodeFacts>> {
  return list(api, { resource: NODES, fields: { "metadata.name": name } }, nodeFacts);
}

export function readNodeNames(api: ApiClient): Promise<Listing<string>> {
  return list(api, { resource: NODES, metadataOnly: true }, nameOf);
}

/** The pods that the API server has on a node, in every namespace. */
export function readResidents(api: ApiClient, node: string): Promise<Listing<Resident>> {
  return list(api, { resource: PODS, fields: { "spec.nodeName": node } }, (raw) => {
    const pod = podFacts(raw);
    const staticUid = text(object(metadataOf(raw).annotations)["kubernetes.io/config.mirror"]);
    return { ...pod, staticUid, isTask: TASK_LABEL in pod.labels };
  });
}
