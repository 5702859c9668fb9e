#!/usr/bin/env bash
# The driver of hack/cluster.sh for machines with no container engine: one node with a real kubelet and containerd.
# The node has its own network, mount, PID and cgroup namespaces, so it has no route out and changes no setting of
# the host. It has no DNS and no Service but `kubernetes`. Needs root on Linux.
source "$(dirname "$0")/../lib.sh"

: "${CLUSTER_DIR:?}" "${CLUSTER_ID:?}"
DEBIAN=$PROGRAMS/debian
export PATH=$PROGRAMS/conda/bin:$DEBIAN/usr/bin:$DEBIAN/usr/sbin:$DEBIAN/bin:$PATH

# pid_of NAME: a pid file can outlive its process; ours are known by their working directory.
pid_of() {
  local pid
  pid=$(cat "$CLUSTER_DIR/$1.pid" 2>/dev/null) && [[ /proc/$pid/cwd -ef $CLUSTER_DIR ]] && echo "$pid"
}

init_pid() {
  local pid
  pid=$(pid_of node) && pgrep -P "$pid"
}

on_node() {
  local pid
  pid=$(init_pid) || die "the node of $CLUSTER_DIR is not running"
  nsenter --target "$pid" --net --mount --pid --cgroup --uts --ipc "$@"
}

load() { on_node ctr --namespace k8s.io images import - <"$1" >/dev/null; }

# spawn NAME COMMAND...: in its own session, so that it outlives the terminal.
spawn() {
  LD_LIBRARY_PATH=$DEBIAN/usr/lib/$(uname -m)-linux-gnu setsid "${@:2}" </dev/null >"$1.log" 2>&1 &
  echo $! >"$1.pid"
}

write_credentials() {
  openssl genrsa -out sa.key 2048 2>/dev/null
  openssl req -x509 -newkey rsa:2048 -nodes -days 365 -subj /CN=kubernetes -keyout api.key -out api.crt \
    -addext subjectAltName=IP:127.0.0.1,IP:10.96.0.1,DNS:kubernetes.default.svc 2>/dev/null
  echo "$(openssl rand -hex 16),admin,admin,system:masters" >tokens.csv
}

# print_kubeconfig PORT
print_kubeconfig() {
  cat <<YAML
apiVersion: v1
kind: Config
current-context: $CLUSTER_ID
contexts:
- {name: $CLUSTER_ID, context: {cluster: local, user: admin}}
clusters:
- {name: local, cluster: {server: "https://127.0.0.1:$1", certificate-authority-data: $(base64 -w0 api.crt)}}
users:
- {name: admin, user: {token: "$(cut -d, -f1 tokens.csv)"}}
YAML
}

# The node gets cgroups to itself, so that removing them cannot disturb another cluster.
print_cgroups() {
  local controllers path
  if [[ $(stat -fc %T /sys/fs/cgroup) == cgroup2fs ]]; then
    # Beside the caller's: a version 2 group that holds processes cannot pass controllers on.
    path=$(sed -n 's/^0:://p' /proc/self/cgroup)
    echo "/sys/fs/cgroup${path%/*}/$CLUSTER_ID"
    return
  fi
  while IFS=: read -r _ controllers path; do
    [[ -z $controllers || $controllers == name=* ]] || echo "/sys/fs/cgroup/$controllers${path%/}/$CLUSTER_ID"
  done <<<"$(</proc/self/cgroup)"
}

launch() {
  local group file
  while read -r group; do
    mkdir -p "$group"
    if [[ $group == /sys/fs/cgroup/cpuset/* ]]; then
      for file in cpuset.{cpus,mems}; do cat "$group/../$file" >"$group/$file"; done
    fi
    echo $$ >"$group/cgroup.procs"
  done <cgroups
  exec unshare --net --mount --pid --cgroup --uts --ipc --fork --kill-child --mount-proc "$ROOT/hack/cluster/node/init.sh"
}

relay_port() { sed -n 's/.* listening on .*:\([0-9]*\)$/\1/p' relay.log | head -1 | grep .; }
booted() { [[ -e booted ]] || ! pid_of node; }

up() {
  local program
  for program in openssl pgrep unshare nsenter setsid flock; do
    have $program || die "$program is missing: run 'apt-get install openssl procps util-linux'"
  done
  "$ROOT/hack/fetch-programs.sh"

  cd "$CLUSTER_DIR"
  write_credentials
  print_kubeconfig 443 >kubeconfig.node
  print_cgroups >cgroups
  spawn node "$ROOT/hack/cluster/kubelet.sh" launch
  # A socket file crosses network namespaces. Its name is relative because a socket's path is limited to 108 bytes.
  spawn relay socat -d -d TCP-LISTEN:0,bind=127.0.0.1,backlog=128,fork,nodelay UNIX:api.sock
  if ! (retry relay_port && retry booted && [[ -e booted ]]); then
    tail -n 15 ./*.log >&2
    die "the node did not start"
  fi
  print_kubeconfig "$(relay_port)" >kubeconfig
  load "$PROGRAMS/pause.tar"
  load "$PROGRAMS/busybox.tar"
  load "$PROGRAMS/kubectl.tar"
  local postgres
  postgres=$("$ROOT/hack/postgres-image.sh")
  load "$postgres"
}

remove_cgroup() { [[ ! -d $1 ]] || find "$1" -depth -type d -exec rmdir {} +; }

down() {
  local name pid group
  # The node's first process takes every process and mount of the node along.
  for name in relay node; do
    # One that was spawned a moment ago leads no process group yet.
    if pid=$(pid_of $name); then kill -KILL -- "-$pid" 2>/dev/null || kill -KILL "$pid"; fi
  done
  [[ -e $CLUSTER_DIR/cgroups ]] || return 0
  # A cgroup goes only when it is empty, so this also waits for those processes.
  while read -r group; do retry remove_cgroup "$group"; done <"$CLUSTER_DIR/cgroups"
}

case $1 in
  up | down | load | launch) "$@" ;;
  exec) on_node "${@:2}" ;;
esac
