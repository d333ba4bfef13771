import { join } from "node:path";

export interface Layout {
  folder: string;
  tokenFile: string;
  signingKeyFile: string;
}

export const loopback = (scheme: "http" | "https", port: number) => `${scheme}://127.0.0.1:${port}`;
export const caFile = (folder: string) => join(folder, "certs", "apiserver.crt");

export function etcdFlags(folder: string, port: number, peerPort: number): string[] {
  return [
    `--data-dir=${join(folder, `etcd-${port}`)}`,
    `--listen-client-urls=${loopback("http", port)}`,
    `--advertise-client-urls=${loopback("http", port)}`,
    `--listen-peer-urls=${loopback("http", peerPort)}`,
    `--initial-advertise-peer-urls=${loopback("http", peerPort)}`,
    `--initial-cluster=default=${loopback("http", peerPort)}`,
    "--unsafe-no-fsync",
    // A lone member still waits out an election before it serves.
    "--heartbeat-interval=20",
    "--election-timeout=100",
  ];
}

export function apiServerFlags(layout: Layout, port: number, etcdPort: number): string[] {
  return [
    `--etcd-servers=${loopback("http", etcdPort)}`,
    `--cert-dir=${join(layout.folder, "certs")}`,
    "--bind-address=127.0.0.1",
    `--secure-port=${port}`,
    "--advertise-address=127.0.0.1",
    "--endpoint-reconciler-type=none",
    `--token-auth-file=${layout.tokenFile}`,
    "--authorization-mode=RBAC",
    `--service-account-key-file=${layout.signingKeyFile}`,
    `--service-account-signing-key-file=${layout.signingKeyFile}`,
    "--service-account-issuer=https://kubernetes.default.svc",
    "--service-cluster-ip-range=10.96.0.0/16",
    "--allow-privileged",
    "--profiling=false",
  ];
}

export function schedulerFlags(kubeconfig: string): string[] {
  return [
    `--kubeconfig=${kubeconfig}`,
    "--leader-elect=false",
    "--secure-port=0",
    // At the default rate, marking a dead node's 1,000 pods takes most of a minute.
    "--kube-api-qps=2000",
    "--kube-api-burst=4000",
  ];
}

export function controllerFlags(layout: Layout, kubeconfig: string, graceSeconds: number, podGc: boolean): string[] {
  return [
    ...schedulerFlags(kubeconfig),
    `--controllers=${podGc ? "*" : "*,-podgc"}`,
    `--service-account-private-key-file=${layout.signingKeyFile}`,
    `--root-ca-file=${caFile(layout.folder)}`,
    `--flex-volume-plugin-dir=${join(layout.folder, "flex")}`,
    `--node-monitor-grace-period=${graceSeconds}s`,
    "--node-monitor-period=500ms",
    // Taint dead nodes at once, however many other tests have stopped theirs.
    "--node-eviction-rate=100",
    "--unhealthy-zone-threshold=1",
  ];
}
