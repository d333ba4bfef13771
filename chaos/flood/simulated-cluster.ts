import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { rawNode, rawPod, stuckPod } from "../../test/support/api-objects.js";
import type { Json } from "../../test/support/cluster/api.js";

const COLLECTION = /^\/(?:api|apis\/[^/]+)\/v1(?:\/namespaces\/([^/]+))?\/([^/]+)$/;
const HEALTHY_PODS = 200;

export const NAMESPACE = "shop";

/** An API server on loopback that lists and watches a cluster where nothing changes. Its stuck pods' node is gone. */
export class SimulatedCluster {
  private readonly http = createServer((request, response) => this.serve(request, response));
  private readonly objects: Record<string, Json[]>;

  constructor(
    readonly name: string,
    readonly stuck: number,
  ) {
    const some = (count: number, make: (name: string) => Json): Json[] =>
      Array.from({ length: count }, (_, index) => make(`${name}-${index}`));
    this.objects = {
      namespaces: [{ metadata: { name: NAMESPACE, uid: NAMESPACE }, status: { phase: "Active" } }],
      nodes: [rawNode("worker")],
      pods: [
        ...some(HEALTHY_PODS, (pod) => rawPod(`web-${pod}`)),
        ...some(stuck, (pod) => stuckPod(`lost-${pod}`, {}, { nodeName: "lost" })),
      ],
    };
  }

  /** Resolves with its URL. */
  async listen(): Promise<string> {
    await once(this.http.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.http.address() as AddressInfo).port}`;
  }

  async stop(): Promise<void> {
    this.http.close().closeAllConnections();
  }

  private serve({ method, url = "" }: IncomingMessage, response: ServerResponse): void {
    const { pathname, searchParams: query } = new URL(url, "http://127.0.0.1");
    const [, namespace, resource] = COLLECTION.exec(pathname) ?? [];
    if (method !== "GET" || !resource) {
      response.writeHead(404).end(JSON.stringify({ kind: "Status", code: 404, reason: "NotFound" }));
    } else if (query.has("watch")) {
      response.flushHeaders();
      const bookmark = JSON.stringify({ type: "BOOKMARK", object: { metadata: { resourceVersion: "1" } } });
      const ending = setTimeout(() => response.end(`${bookmark}\n`), Number(query.get("timeoutSeconds") ?? 60) * 1000);
      response.once("close", () => clearTimeout(ending));
    } else {
      const terms = [
        ...(query.get("fieldSelector")?.split(",") ?? []),
        ...(namespace ? [`metadata.namespace=${namespace}`] : []),
      ];
      const items = (this.objects[resource] ?? []).filter((object) => terms.every((term) => holds(term, object)));
      response.end(JSON.stringify({ metadata: { resourceVersion: "1" }, items }));
    }
  }
}

function holds(term: string, object: Json): boolean {
  const [, path = "", not, value] = /^(.*?)(!?)==?(.*)$/.exec(term) ?? [];
  return (path.split(".").reduce((inner, key) => inner?.[key], object) === value) !== (not === "!");
}
