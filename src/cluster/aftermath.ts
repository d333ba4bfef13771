import type { PodFacts, PodRef } from "../diagnose/facts.js";
import { isKind } from "./api/error.js";
import { type ApiClient, podPath, podsPath } from "./api/index.js";
import { podFacts } from "./objects/index.js";
import { object, objects } from "./objects/raw.js";

const MAX_SIBLINGS = 500;
/** The API server accepts no other label, so none can add a term to a selector. */
const LABEL_TEXT = /^[\w./-]*$/;

/** The light reads that follow a write. They reject with an `ApiError`. */
export class Aftermath {
  constructor(private readonly api: ApiClient) {}

  /** Whichever pod has that name now. */
  async namesake({ namespace, name }: PodRef): Promise<PodFacts | undefined> {
    try {
      return podFacts(await this.api.request({ method: "GET", path: podPath(namespace, name) }));
    } catch (error) {
      if (isKind(error, "not-found")) return undefined;
      throw error;
    }
  }

  /** The pods of the same ReplicaSet that are not Terminating. */
  async siblings({ namespace, labels, owner }: PodFacts): Promise<PodFacts[]> {
    const hash = labels["pod-template-hash"];
    const terms = hash === undefined ? Object.entries(labels) : [["pod-template-hash", hash]];
    const labelSelector = terms
      .filter((term) => term.every((part) => LABEL_TEXT.test(part)))
      .map((term) => term.join("="))
      .join(",");
    const query = { labelSelector, limit: MAX_SIBLINGS };
    const list = await this.api.request({ method: "GET", path: podsPath(namespace), query });
    return objects(object(list).items)
      .map(podFacts)
      .filter((pod) => pod.owner?.uid === owner?.uid && pod.deadline === undefined);
  }
}
