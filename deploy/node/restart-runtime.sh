# Runs one of the node's own programs. Arguments: the node's /proc, the latest time to start, the command.
proc=$1 not_after=$2
shift 2
[ "$(date +%s)" -le "$not_after" ] || { echo "started too late"; exit 1; }
[ $# -gt 0 ] || exit 1
nsenter -m"$proc/1/ns/mnt" -- "$@"
