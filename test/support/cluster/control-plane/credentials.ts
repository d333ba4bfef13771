import { generateKeyPairSync, randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Credentials } from "../api.js";

/** All have full rights. They differ so that the audit log can leave out the test cluster's own writes. */
export const INTERNAL_USERS = ["staging", "kubelet", "controllers"] as const;
const USERS = ["admin", ...INTERNAL_USERS] as const;

export type Tokens = Record<(typeof USERS)[number], string>;

export function writeSecrets(folder: string) {
  const tokens = Object.fromEntries(USERS.map((user) => [user, randomBytes(24).toString("hex")])) as Tokens;
  const tokenFile = join(folder, "tokens.csv");
  writeFileSync(tokenFile, USERS.map((user) => `${tokens[user]},${user},${user},system:masters\n`).join(""));
  const signingKeyFile = join(folder, "service-accounts.key");
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  writeFileSync(signingKeyFile, privateKey.export({ type: "sec1", format: "pem" }));
  return { tokens, tokenFile, signingKeyFile };
}

export function writeKubeconfig(file: string, { server, ca, token }: Credentials, context: string): string {
  const config = {
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name: context, cluster: { server, "certificate-authority-data": btoa(ca) } }],
    users: [{ name: context, user: { token } }],
    contexts: [{ name: context, context: { cluster: context, user: context } }],
    "current-context": context,
  };
  writeFileSync(file, JSON.stringify(config, null, 2), { mode: 0o600 });
  return file;
}
