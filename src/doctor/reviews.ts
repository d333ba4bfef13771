import pLimit from "p-limit";
import type { ApiClient } from "../cluster/api/index.js";
import { object } from "../cluster/objects/raw.js";
import type { Right } from "../cluster/rights.js";

const REVIEWS = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews";
const PARALLEL_REQUESTS = 8;

/** A right in one namespace, or without one across the cluster. */
export interface Placed extends Omit<Right, "place"> {
  namespace?: string;
}

/** Asks the API server what this identity may do. Anyone may ask that, and it changes nothing. */
export class Reviews {
  private readonly answers = new Map<string, Promise<boolean>>();
  private readonly limit = pLimit(PARALLEL_REQUESTS);

  constructor(private readonly api: ApiClient) {}

  /** Those whose answer is `isAllowed`. Rejects with an `ApiError`. */
  async select(rights: readonly Placed[], isAllowed: boolean): Promise<Placed[]> {
    const answers = await Promise.all(rights.map((right) => this.allows(right)));
    return rights.filter((_, index) => answers[index] === isAllowed);
  }

  private allows({ group, resource: path, verb, namespace }: Placed): Promise<boolean> {
    const [resource, subresource] = path.split("/");
    const spec = path.startsWith("/")
      ? { nonResourceAttributes: { path, verb } }
      : { resourceAttributes: { group, resource, subresource, verb, namespace } };
    const question = JSON.stringify(spec);
    const answer = this.answers.get(question) ?? this.limit(() => this.ask(spec));
    this.answers.set(question, answer);
    return answer;
  }

  private async ask(spec: object): Promise<boolean> {
    const body = { apiVersion: "authorization.k8s.io/v1", kind: "SelfSubjectAccessReview", spec };
    return object(object(await this.api.request({ method: "POST", path: REVIEWS, body })).status).allowed === true;
  }
}
