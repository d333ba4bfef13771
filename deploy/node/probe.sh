# Prints raw facts about a node's pods. Argument: the node's /proc.
# It reads links and never follows them, so a dead NFS mount cannot hang it. It reads no environ and no cmdline.
# Workloads choose their own process and file names: grep prefixes each line with its file, and ls prints a newline
# as "?", so no name can forge a line.
cd "$1" || exit 1
[ -r 1/mountinfo ] || { echo "cannot read $1/1/mountinfo"; exit 1; }
export LC_ALL=C
exec 2>/dev/null

of_each_process() {
  for pid in [0-9]*; do echo "$pid/$1"; done
}

echo "== uptime"
cat uptime

echo "== stat"
of_each_process stat | xargs grep -H ''

echo "== cgroup"
of_each_process cgroup | xargs grep -H -m1 -E 'pod[0-9a-f]{8}|[0-9a-f]{64}'

echo "== mounts"
grep -F /pods/ 1/mountinfo

echo "== cwd"
of_each_process cwd | xargs ls -ldn | grep -E '/pods/|/[0-9a-f]{64}'

echo "== files"
# ls prints a heading only when it is given several folders.
of_each_process fd | xargs ls -ln 1/fd | grep -E '^[0-9]+/fd:$|/pods/'

echo "== namespaces"
namespaces=$(of_each_process ns/mnt | xargs ls -ldn | awk '$(NF-1) == "->" { print $(NF-2), $NF }' | sort -n | awk '!seen[$2]++')
echo "$namespaces"

# A copy with no propagation field ("-" comes seventh) stays mounted when the node unmounts the original.
echo "== copies"
echo "$namespaces" | sed -n '/^1\//!s|/ns/mnt .*|/mountinfo|p' | xargs -r grep -H -F /pods/ |
  awk '$7 == "-" && index($5, "/pods/") { print $1, $5 }'

# The one read outside /proc. These folders are named NAMESPACE_POD_UID.
echo "== logs"
timeout -s KILL 3 ls -ln 1/root/var/log/pods/

echo "== end"
