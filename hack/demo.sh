#!/usr/bin/env bash
# Takes the sample engines through run, restart and stop, and fails if an outcome is wrong.
source "$(dirname "$0")/lib.sh"

export KUBECONFIG=${E2E_KUBECONFIG:?run this with make demo}
cd "$ROOT"

heading() { printf '\n\n# %s\n' "$*"; }

# Prints a command as one would type it, and runs it.
show() {
  local word line=\$
  for word in "$@"; do
    if [[ $word == *[\ \{\"]* ]]; then line+=" '$word'"; else line+=" $word"; fi
  done
  printf '\n%s\n' "$line"
  "$@"
}

# expect ENGINE PHASE RUN
expect() {
  local got
  got=$(kubectl get re "$1" -o 'jsonpath={.status.phase} at run {.status.run}')
  [[ $got == "$2 at run $3" ]] || die "$1 should be $2 at run $3, but is $got: $(kubectl get re "$1" -o 'jsonpath={.status.message}')"
}

heading "Run a container to completion"
show kubectl apply -f config/samples/hello.yaml
show kubectl wait --for=condition=Ready re/hello --timeout=2m
show kubectl get re
show kubectl logs -l runengine.dev/engine=hello
expect hello Completed 1
[[ -n $(kubectl logs -l runengine.dev/engine=hello) ]] || die "hello left no log"

heading "Run it again with one patch"
show kubectl patch re hello --type=merge -p '{"spec":{"engineState":"restart"}}'
show kubectl wait --for=condition=Ready re/hello --timeout=2m
show kubectl get re
show kubectl logs -l runengine.dev/engine=hello
expect hello Completed 2

heading "Stop a run that would not end by itself"
show kubectl apply -f config/samples/long-run.yaml
show kubectl wait '--for=jsonpath={.status.phase}=Running' re/long-run --timeout=2m
show kubectl get re
show kubectl patch re long-run --type=merge -p '{"spec":{"engineState":"stop"}}'
show kubectl wait --for=condition=Finished re/long-run --timeout=2m
show kubectl get re
show kubectl get pods -l runengine.dev/engine=long-run
expect long-run Stopped 1
[[ -z $(kubectl get pods -l runengine.dev/engine=long-run -o name) ]] || die "long-run is Stopped but left a pod"

heading "To try more, 'make cluster-up' starts a cluster that stays"
