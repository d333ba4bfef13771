import type { SidecarConfig } from "../diagnose/config.js";
import type { Container } from "./facts.js";
import { imageName } from "./quorum.js";

const KNOWN =
  /(?:^|-)(?:sidecar|istio-proxy|proxyv2|linkerd-proxy|envoy|cloud-?sql-proxy|gce-proxy|fluent-?bit|fluentd|filebeat|promtail|vector|log-shipper|vault-agent|daprd)(?:-|$)/;

/** The names of those that serve the others. If all look like sidecars, one of them is the work. */
export function sidecarsAmong(containers: readonly Container[], config?: SidecarConfig): string[] {
  const isSidecar = ({ name, image }: Container): boolean =>
    KNOWN.test(name) ||
    KNOWN.test(imageName(image)) ||
    (config?.known ?? []).some((known) => known.name === name || known.images.includes(imageName(image)));
  const sidecars = containers.filter(isSidecar);
  return sidecars.length < containers.length ? sidecars.map(({ name }) => name) : [];
}
