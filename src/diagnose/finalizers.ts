export interface FinalizerInfo {
  /** The controller that should remove it. */
  owner?: string;
  /** `bookkeeping` guards only a record in the API; `storage` guards data; `other` guards some other clean-up. */
  kind: "bookkeeping" | "storage" | "other" | "unknown";
}

type Row = readonly [name: string, owner: string, kind: FinalizerInfo["kind"]];

/** Each name is from its controller's source. A name that ends in `/` stands for all that begin with it. */
const ROWS: readonly Row[] = [
  // On any object
  ["foregroundDeletion", "garbage-collector-controller", "bookkeeping"],
  ["orphan", "garbage-collector-controller", "bookkeeping"],
  ["argocd.argoproj.io/hook-finalizer", "argocd-application-controller", "bookkeeping"],

  // On pods
  ["batch.kubernetes.io/job-tracking", "job-controller", "bookkeeping"],
  ["kueue.x-k8s.io/managed", "kueue-controller-manager", "bookkeeping"],
  ["workflows.argoproj.io/status", "workflow-controller", "bookkeeping"],
  ["prow.x-k8s.io/gcsk8sreporter", "crier", "bookkeeping"],
  ["flyte/flytek8s", "flytepropeller", "bookkeeping"],
  ["flyte.org/finalizer-k8s", "flytepropeller", "bookkeeping"],
  ["actions.summerwind.dev/runner-pod", "actions-runner-controller", "other"],
  ["actions.summerwind.dev/linked-resources", "actions-runner-controller", "other"],
  ["pod.database.arangodb.com/delay", "kube-arangodb", "other"],
  ["database.arangodb.com/graceful-shutdown", "kube-arangodb", "storage"],
  ["dbserver.database.arangodb.com/drain", "kube-arangodb", "storage"],
  ["agent.database.arangodb.com/agency-serving", "kube-arangodb", "storage"],

  // On claims, volumes and snapshots
  ["kubernetes.io/pvc-protection", "persistentvolumeclaim-protection-controller", "storage"],
  ["kubernetes.io/pv-protection", "persistentvolume-protection-controller", "storage"],
  ["kubernetes.io/pv-controller", "persistentvolume-binder-controller", "storage"],
  ["external-provisioner.volume.kubernetes.io/finalizer", "csi-provisioner", "storage"],
  ["provisioner.storage.kubernetes.io/", "csi-provisioner", "storage"],
  ["external-attacher/", "csi-attacher", "storage"],
  ["snapshot.storage.kubernetes.io/", "snapshot-controller", "storage"],
  ["pvc.database.arangodb.com/member-exists", "kube-arangodb", "storage"],

  // On what else holds a namespace
  ["service.kubernetes.io/load-balancer-cleanup", "service-lb-controller", "other"],
  ["service.k8s.aws/resources", "aws-load-balancer-controller", "other"],
  ["ingress.k8s.aws/resources", "aws-load-balancer-controller", "other"],
  ["group.ingress.k8s.aws/", "aws-load-balancer-controller", "other"],
  ["elbv2.k8s.aws/resources", "aws-load-balancer-controller", "other"],
  ["resources-finalizer.argocd.argoproj.io", "argocd-application-controller", "other"],
  ["resources-finalizer.argocd.argoproj.io/", "argocd-application-controller", "other"],
  ["workflows.argoproj.io/artifact-gc", "workflow-controller", "other"],
  ["finalizers.fluxcd.io", "Flux", "other"],
  ["finalizer.acme.cert-manager.io", "cert-manager", "other"],
  ["acme.cert-manager.io/finalizer", "cert-manager", "other"],
  ["kueue.x-k8s.io/resource-in-use", "kueue-controller-manager", "other"],
  ["chains.tekton.dev", "tekton-chains-controller", "other"],
  ["chains.tekton.dev/", "tekton-chains-controller", "other"],
  ["customresourcecleanup.apiextensions.k8s.io", "kube-apiserver", "other"],
];

const KNOWN = new Map<string, FinalizerInfo>(ROWS.map(([name, owner, kind]) => [name, { owner, kind }]));

/** Long enough to mean storage wherever they stand in a name. */
const STORAGE_STEMS = /storage|volume|snapshot|backup|longhorn|openebs|portworx|linstor|topolvm|gluster|iscsi/i;
/** Too short for that: `pv` is in `ipv6`, and `rook` in `brooklyn`. */
const STORAGE_WORDS = /(?<![a-z])(?:pvc?s?|csi|disks?|(?:un)?mounts?|nfs|ebs|efs|rbd|lvm|zfs|ceph|rook)(?![a-z])/i;

export function finalizerInfo(name: string): FinalizerInfo {
  const known = KNOWN.get(name) ?? KNOWN.get(name.slice(0, name.indexOf("/") + 1));
  return known ?? { kind: STORAGE_STEMS.test(name) || STORAGE_WORDS.test(name) ? "storage" : "unknown" };
}
