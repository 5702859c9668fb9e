#!/usr/bin/env bash
# The first process of the node that ../kubelet.sh starts, in the cluster's folder.
source "$(dirname "$0")/../../lib.sh"

(($$ == 1)) || die "this script remounts /run and must have its own namespaces: use 'make cluster-up'"

# Fixed, short paths keep the checkout's location out of configuration files and socket names.
mount_files() {
  local folder
  mkdir -p /var/lib/{cni,containerd,kubelet} /var/log/{containers,pods}
  for folder in /run /var/lib/{cni,containerd,kubelet} /var/log/{containers,pods}; do mount -t tmpfs tmpfs "$folder"; done
  mkdir -p /run/node/cni
  mount --bind "$PROGRAMS/debian/usr/lib/cni" /run/node/cni
  cp -r "$ROOT/hack/cluster/node" /run/node/config
}

# Fresh mounts make the node's own cgroup the root.
mount_cgroups() {
  local controllers
  if [[ $(stat -fc %T /sys/fs/cgroup) == cgroup2fs ]]; then
    umount /sys/fs/cgroup
    mount -t cgroup2 cgroup2 /sys/fs/cgroup
    # The root must hold no process to pass controllers on.
    mkdir /sys/fs/cgroup/init
    echo $$ >/sys/fs/cgroup/init/cgroup.procs
    sed 's/[^ ]\+/+&/g' /sys/fs/cgroup/cgroup.controllers >/sys/fs/cgroup/cgroup.subtree_control
    return
  fi
  umount -R /sys/fs/cgroup
  mount -t tmpfs tmpfs /sys/fs/cgroup
  while read -r controllers; do
    mkdir "/sys/fs/cgroup/$controllers"
    mount -t cgroup -o "$controllers" cgroup "/sys/fs/cgroup/$controllers"
  done < <(cut -d/ -f5 cgroups)
}

# The kubelet rewrites these host-wide tunables when it starts, so it gets copies.
shield_sysctls() {
  local name
  for name in vm/{overcommit_memory,panic_on_oom} kernel/{panic,panic_on_oops,keys/root_maxkeys,keys/root_maxbytes}; do
    [[ -e /proc/sys/$name ]] || continue
    cp "/proc/sys/$name" "/run/node/${name//\//.}"
    mount --bind "/run/node/${name//\//.}" "/proc/sys/$name"
  done
}

create_network() {
  busybox hostname node-1
  busybox ip link set lo up
  # The `kubernetes` Service, without kube-proxy.
  busybox ip addr add 10.96.0.1/32 dev lo
  busybox ip link add cni0 type bridge
  # Otherwise the bridge borrows an address from its ports, and each change cuts running pods off for a minute.
  busybox ip link set cni0 address 02:00:0a:f4:00:01
  busybox ip addr add 10.244.0.1/22 dev cni0
  busybox ip link set cni0 up
}

start() { "$@" >"$1.log" 2>&1 & }

start_programs() {
  # The node's own traffic must not go to a proxy of the host.
  unset {http,https,all}_proxy {HTTP,HTTPS,ALL}_PROXY
  start socat UNIX-LISTEN:api.sock,backlog=128,fork TCP:127.0.0.1:443,nodelay
  start containerd --config /run/node/config/containerd.toml
  start etcd --data-dir /run/etcd --listen-peer-urls http://127.0.0.1:2380 \
    --listen-client-urls http://127.0.0.1:2379 --advertise-client-urls http://127.0.0.1:2379
  # Debian's etcd is too old for this gate, and an API server that lacks the gate refuses its name.
  local gates=()
  [[ $(kube-apiserver --help) != *SizeBasedListCostEstimate* ]] || gates=(--feature-gates SizeBasedListCostEstimate=false)
  # Before Kubernetes 1.32, a Job's managedBy is dropped without this gate.
  local job_gates=()
  [[ $(kube-apiserver --help) != *'JobManagedBy=true|false (ALPHA'* ]] || job_gates=(--feature-gates JobManagedBy=true)
  start kube-apiserver --etcd-servers http://127.0.0.1:2379 --secure-port 443 --advertise-address 10.244.0.1 \
    --tls-cert-file api.crt --tls-private-key-file api.key --token-auth-file tokens.csv \
    --authorization-mode RBAC --service-cluster-ip-range 10.96.0.0/16 --allow-privileged \
    --enable-admission-plugins OwnerReferencesPermissionEnforcement --kubelet-preferred-address-types InternalIP \
    "${gates[@]}" "${job_gates[@]}" --service-account-issuer https://kubernetes.default.svc \
    --service-account-key-file sa.key --service-account-signing-key-file sa.key
  retry kubectl --kubeconfig kubeconfig.node --cache-dir /run/node/kubectl get --raw /readyz
  retry ctr version
  start kube-controller-manager --kubeconfig kubeconfig.node --leader-elect=false --secure-port 0 "${job_gates[@]}" \
    --service-account-private-key-file sa.key --root-ca-file api.crt --flex-volume-plugin-dir /run/node/volumeplugins
  start kube-scheduler --kubeconfig kubeconfig.node --leader-elect=false --secure-port 0
  start kubelet --kubeconfig kubeconfig.node --config /run/node/config/kubelet.yaml --node-ip 10.244.0.1
}

mount_files
mount_cgroups
shield_sysctls
mount --make-rshared /
create_network
start_programs
touch booted

# As PID 1, stay to reap orphans.
while :; do wait -n || sleep 1; done
