import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { Json } from "./cluster/api.js";
import { uniqueName } from "./cluster/manifests.js";
import type { TestCluster } from "./cluster/test-cluster.js";

/** A loopback admission webhook for pod updates in one namespace. It borrows the API server's certificate. */
export async function serveWebhook(
  cluster: TestCluster,
  namespace: string,
  type: "validating" | "mutating",
  verdict: Json,
) {
  const [cert, key] = ["crt", "key"].map((end) =>
    readFileSync(join(cluster.access.folder, "certs", `apiserver.${end}`)),
  );
  const server = createServer({ cert, key }, async (request, response) => {
    const review: Json = await json(request);
    const answer = {
      apiVersion: review.apiVersion,
      kind: review.kind,
      response: { uid: review.request.uid, ...verdict },
    };
    response.setHeader("content-type", "application/json").end(JSON.stringify(answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const configuration = uniqueName("guard");
  const name = `${configuration}.example.com`;
  const path = `/apis/admissionregistration.k8s.io/v1/${type}webhookconfigurations`;
  const webhook = {
    name,
    clientConfig: {
      url: `https://127.0.0.1:${(server.address() as AddressInfo).port}/`,
      caBundle: cert.toString("base64"),
    },
    rules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["UPDATE"], resources: ["pods"] }],
    namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
    sideEffects: "None",
    admissionReviewVersions: ["v1"],
  };
  await cluster.create(path, { metadata: { name: configuration }, webhooks: [webhook] });
  onTestFinished(async () => {
    await cluster.delete(`${path}/${configuration}`);
    server.close().closeAllConnections();
  });
  return { name, configuration };
}
