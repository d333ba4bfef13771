import { readFileSync } from "node:fs";
import { Agent, createServer, request, type Server } from "node:https";
import { pipeline } from "node:stream";
import { caFile } from "../../test/support/cluster/control-plane/flags.js";
import type { ClusterAccess } from "../../test/support/cluster/standalone.js";

/** Passes requests on unchanged, under the certificate that the benchmark's own API server made. */
export function proxyTo({ server, ca, folder }: ClusterAccess): Server {
  const agent = new Agent({ keepAlive: true, ca });
  const key = readFileSync(caFile(folder).replace(/\.crt$/, ".key"));
  // The API server keeps idle connections for longer than Node's 5 s.
  const proxy = createServer({ cert: ca, key, keepAliveTimeout: 90_000 }, (incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    const upstream = request(server, { method, path, headers, agent }, (answer) => {
      outgoing.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      pipeline(answer, outgoing, () => {});
    });
    incoming.pipe(upstream.on("error", () => outgoing.destroy()));
  });
  return proxy.on("close", () => agent.destroy());
}
