# Kills what is left of one pod. Arguments: the node's /proc, the latest time to start, the pod's UID, and for each
# process KIND:PID:START_TIME:CONTAINER_ID, where KIND is "process" or "shim".
proc=$1 not_after=$2 uid=$3
shift 3
[ "$(date +%s)" -le "$not_after" ] || { echo "started too late"; exit 1; }
[ -n "$uid" ] || exit 1
# The systemd cgroup driver writes a UID with underscores.
in_pod="[/-]pod$(echo "$uid" | sed 's/-/[-_]/g')(\.slice)?[/:]"

# A pid can be reused, but not with the same start time.
is_unchanged() {
  stat=$(cat "$proc/$pid/stat") || return 1
  set -- ${stat##*) }
  [ "${20}" = "$started" ] || return 1
  [ "${#container}" = 64 ] || return 1
  if [ "$kind" = process ]; then
    grep -qE "$in_pod(.*[-:])?$container" "$proc/$pid/cgroup"
  else
    grep -qF "crio-conmon-$container" "$proc/$pid/cgroup" || readlink "$proc/$pid/cwd" | grep -qF "/$container"
  fi
}

failed=0
for turn in process shim; do
  for target in "$@"; do
    kind=${target%%:*} rest=${target#*:}
    pid=${rest%%:*} rest=${rest#*:}
    started=${rest%%:*} container=${rest#*:}
    [ "$kind" = "$turn" ] || continue
    if ! { [ "$pid" -gt 1 ] && is_unchanged; } 2>/dev/null; then
      echo "skipped $pid"
    elif kill -KILL "$pid"; then
      echo "killed $pid"
    elif [ -d "$proc/$pid" ]; then
      failed=1
    fi
  done
  # A shim that still works reports the exits and leaves by itself.
  [ "$turn" = shim ] || sleep 1
done
exit "$failed"
