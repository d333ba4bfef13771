import type { ApiClient } from "./api.js";
import { uniqueName } from "./manifests.js";
import { waitFor } from "./wait.js";

export interface Rule {
  /** Default: the core group. */
  apiGroups?: string[];
  resources: string[];
  verbs: string[];
  resourceNames?: string[];
}

const RBAC = "/apis/rbac.authorization.k8s.io/v1";
const HOME = "kube-system";

/** Creates a ServiceAccount, and resolves once the authorizer knows of its rights. */
export async function serviceAccountWith(api: ApiClient, given: Rule[], namespaces?: string[]) {
  const name = uniqueName("limited");
  const user = `system:serviceaccount:${HOME}:${name}`;
  const metadata = { name };
  const rules = given.map((rule) => ({ apiGroups: [""], ...rule }));
  await api.create(`/api/v1/namespaces/${HOME}/serviceaccounts`, { metadata });
  await api.create(`${RBAC}/clusterroles`, { metadata, rules });

  for (const namespace of namespaces ?? [undefined]) {
    await api.create(namespace ? `${RBAC}/namespaces/${namespace}/rolebindings` : `${RBAC}/clusterrolebindings`, {
      metadata,
      roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name },
      subjects: [{ kind: "ServiceAccount", namespace: HOME, name }],
    });
    const [rule] = rules;
    if (!rule) continue;
    const [resource, subresource] = rule.resources[0]?.split("/") ?? [];
    const target = { namespace, group: rule.apiGroups[0], resource, subresource, name: rule.resourceNames?.[0] };
    const review = { spec: { user, resourceAttributes: { ...target, verb: rule.verbs[0] } } };
    await waitFor(
      `the rights of ${user}`,
      async () => (await api.create("/apis/authorization.k8s.io/v1/subjectaccessreviews", review)).status.allowed,
    );
  }

  const request = { spec: { expirationSeconds: 86_400 } };
  const { status } = await api.create(`/api/v1/namespaces/${HOME}/serviceaccounts/${name}/token`, request);
  return { name, token: status.token as string };
}
