export interface FinalizerInfo {
  /** The controller that should remove it. */
  owner?: string;
  /** `bookkeeping` guards only a record in the API; `storage` guards data; `other` guards some other clean-up. */
  kind: "bookkeeping" | "storage" | "other" | "unknown";
}

const KNOWN = new Map<string, FinalizerInfo>([
  ["batch.kubernetes.io/job-tracking", { owner: "job-controller", kind: "bookkeeping" }],
  ["foregroundDeletion", { owner: "garbage-collector-controller", kind: "bookkeeping" }],
  ["orphan", { owner: "garbage-collector-controller", kind: "bookkeeping" }],
]);

/** Long enough to mean storage wherever they stand in a name. */
const STORAGE_STEMS = /storage|volume|snapshot|backup|longhorn|openebs|portworx|linstor|topolvm|gluster|iscsi/i;
/** Too short for that: `pv` is in `ipv6`, and `rook` in `brooklyn`. */
const STORAGE_WORDS = /(?<![a-z])(?:pvc?s?|csi|disks?|(?:un)?mounts?|nfs|ebs|efs|rbd|lvm|zfs|ceph|rook)(?![a-z])/i;

export function finalizerInfo(name: string): FinalizerInfo {
  return KNOWN.get(name) ?? { kind: STORAGE_STEMS.test(name) || STORAGE_WORDS.test(name) ? "storage" : "unknown" };
}
