# Lazily unmounts what lies under one pod's folder, with the node's own umount.
# Arguments: the node's /proc, the latest time to start, the kubelet's root, the pod's UID.
proc=$1 not_after=$2 root=$3 uid=$4
[ "$(date +%s)" -le "$not_after" ] || { echo "started too late"; exit 1; }
case $uid in "" | *[!0-9a-f-]*) echo "not a pod UID"; exit 1 ;; esac
export LC_ALL=C

# As mountinfo escapes it. The last slash keeps out a longer UID that starts with this one.
folder=$(printf '%s\n' "$root/pods/$uid/" | sed 's/\\/\\134/g; s/ /\\040/g')

# Unmounting inside a shared mount also unmounts inside its peers, which may lie outside the pod's folder.
points=$(FOLDER=$folder awk '
  { group = $7 ~ /^shared:/ ? $7 : "" }
  index($5, ENVIRON["FOLDER"]) != 1 { outside[group] = 1; next }
  { point[$1] = $5; parent[$1] = $2; peers[$1] = group }
  END {
    for (id in point) if ((parent[id] in point) && peers[parent[id]] != "" && (peers[parent[id]] in outside)) exit 1
    for (id in point) print point[id]
  }' "$proc/1/mountinfo") || { echo "the unmount could spread beyond the pod's folder"; exit 1; }

# Deepest first. printf reads an octal escape as \0ddd, and the dot keeps a name's last newline.
printf '%s\n' "$points" | sed '/^$/d; s/\\/\\0/g' | sort -r | {
  failed=0
  while IFS= read -r point; do
    path=$(printf '%b.' "$point")
    # -c leaves the path unresolved, because resolving it hangs on a dead NFS server.
    nsenter -m"$proc/1/ns/mnt" -- umount -l -c "${path%.}" </dev/null || failed=1
  done
  exit "$failed"
}
