# Paths stay relative, so that the checkout's own path may hold spaces.
BIN := .cache/bin

# One setting for every build, so that the Go cache holds the Kubernetes libraries once.
export CGO_ENABLED := 0

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
ARCH ?= $(shell go env GOARCH)
ARCHES ?= amd64,arm64
IMG ?= localhost/runengine/manager:dev
DIST ?= dist
CLUSTER ?= play
FUZZTIME ?= 3m
CONTROLLER_MANAGER ?= .cache/programs/conda/bin/kube-controller-manager

LDFLAGS = -s -w -X main.version=$(VERSION)
# The first is the entrypoint.
IMAGE_PROGRAMS = ./cmd/manager ./cmd/tools
PACK_MANAGER = go run ./hack/image -name '$(IMG)' -user 65532:65532 -ldflags '$(LDFLAGS)'
PACKAGE = IMG='$(IMG)' VERSION='$(VERSION)' DIST='$(DIST)' hack/package.sh

# Each tool is a module of its own, so that its dependencies move neither ours nor another tool's.
CONTROLLER_GEN = go tool -modfile=hack/tools/controller-gen/go.mod controller-gen
GOLANGCI_LINT = go tool -modfile=hack/tools/golangci-lint/go.mod golangci-lint

# Every other folder of test/ belongs to test-unit, so that a new one runs without being listed.
NEED_API_SERVER = test/schema test/admission test/gitops test/integration test/differential test/tools
# Managed Jobs follow one version's Job controller, so no other is their measure.
ON_THIS_KUBERNETES = $(filter-out $(if $(TEST_KUBERNETES),test/differential),$(NEED_API_SERVER))
NEED_CLUSTER = test/e2e test/soak test/install
NEED_NEITHER = $(filter-out $(NEED_API_SERVER) $(NEED_CLUSTER),$(patsubst %/.,%,$(wildcard test/*/.)))

# make verify vets everything.
GO_TEST = go test -vet=off
# Go's test cache does not see the files that other programs read for a test.
UNCACHED = $(GO_TEST) -count=1
# One package at a time, as each disturbs the cluster.
E2E = hack/helm.sh $(UNCACHED) -tags e2e -p 1 -parallel 8 -timeout 30m

# Trades memory for time in the compiler, the linter, the tests and their servers. The benchmark must not get it.
verify lint test test-unit test-integration test-e2e test-install mutate simulate: export GOGC ?= 300

.DEFAULT_GOAL := help

# make test sets WHOLE, and nothing else runs targets side by side.
THROWAWAY = hack/cluster.sh throwaway $(if $(WHOLE),--optional)
ifndef WHOLE
.NOTPARALLEL:
endif

##@ Try it

.PHONY: demo
demo: ## Run, restart and stop real containers on a throwaway cluster
	@hack/cluster.sh throwaway --manager-only hack/demo.sh

.PHONY: cluster-up
cluster-up: ## Start a cluster to keep, with the manager deployed
	@hack/cluster.sh up '$(CLUSTER)'

.PHONY: deploy
deploy: ## Rebuild the images and restart the manager in that cluster
	@hack/cluster.sh deploy '$(CLUSTER)'

.PHONY: cluster-down
cluster-down: ## Remove that cluster
	@hack/cluster.sh down '$(CLUSTER)'

##@ Test

.PHONY: test
test: ## Run the four suites below
	@# Compiles without linking. Otherwise the suites would each compile the same packages, all at once.
	go list -export -deps -test -tags e2e ./... >/dev/null
	@$(MAKE) --no-print-directory WHOLE=true -j3 test-e2e test-install test-without-cluster

# The suites on clusters mostly wait, so they run beside these two, which keep the processors busy and take turns.
.PHONY: test-without-cluster
test-without-cluster:
	@$(MAKE) --no-print-directory test-integration
	@$(MAKE) --no-print-directory test-unit

.PHONY: test-unit
test-unit: test-packages test-checkout ## Test the code that needs no API server

# Under make test these two run side by side, since the simulation keeps only one processor busy.
.PHONY: test-packages test-checkout
test-packages:
	$(GO_TEST) ./pkg/... ./api/... ./internal/... ./cmd/... ./hack/... $(TESTFLAGS)
test-checkout:
	hack/helm.sh $(UNCACHED) $(NEED_NEITHER:%=./%/...) -skip EachMutantBreaksItsPromise $(TESTFLAGS)

.PHONY: test-integration
test-integration: ## Test against an API server with no kubelet
	hack/envtest.sh hack/helm.sh hack/prometheus.sh hack/alertmanager.sh $(UNCACHED) -timeout 30m $(ON_THIS_KUBERNETES:%=./%/...) $(TESTFLAGS)

.PHONY: test-e2e
test-e2e: ## Test the deployed manager on a throwaway cluster
	@$(THROWAWAY) $(E2E) ./test/e2e $(TESTFLAGS)

.PHONY: test-e2e-kept
test-e2e-kept: deploy ## The same and a short soak, on the cluster of cluster-up
	@hack/cluster.sh run '$(CLUSTER)' $(E2E) ./test/e2e ./test/soak $(TESTFLAGS)

.PHONY: test-install
test-install: ## A short soak, then install, upgrade and uninstall as the docs say, on a throwaway cluster
	@$(THROWAWAY) --manager-only hack/prometheus.sh $(E2E) ./test/soak ./test/install $(TESTFLAGS)

.PHONY: mutate
mutate: ## Check that the simulation notices each safeguard that is taken out
	$(UNCACHED) -timeout 0 ./test/mutation $(TESTFLAGS)

.PHONY: simulate
simulate: ## Check the promises in 500,000 simulated histories, from random seeds
	@# A batch uses one processor. One that fails does not stop the others.
	printf './%s\n' internal/jobs internal/jobs $(foreach batch,1 2 3 4 5 6 7 8 9 10,pkg/lifecycle) | xargs -P "$$(getconf _NPROCESSORS_ONLN)" -I {} \
		$(UNCACHED) -timeout 0 -run 'PromisesHold|Predicts' {} -histories 50000 -seed 0 $(TESTFLAGS)

.PHONY: fuzz
fuzz: ## Give each fuzz test FUZZTIME, in at most 4 GiB for each process
	set -e; ulimit -d 4194304; grep -ro --include='*_test.go' '^func Fuzz[A-Za-z]*' internal pkg | while IFS=': ' read -r file _ name; do \
		$(GO_TEST) -run '^$$' -fuzz "^$$name$$" -fuzztime '$(FUZZTIME)' -fuzzminimizetime 5s "./$${file%/*}"; \
	done

.PHONY: differ
differ: ## Play 1,000 random Jobs under the manager and under Kubernetes' Job controller
	hack/envtest.sh $(UNCACHED) -timeout 0 ./test/differential -games 1000 -seed 0 $(TESTFLAGS)

.PHONY: soak
soak: ## Check them in 300 real runs under faults, on a throwaway cluster
	@hack/cluster.sh throwaway --manager-only $(UNCACHED) -tags e2e -v -timeout 0 ./test/soak -runs 300 -seed 0 $(TESTFLAGS)

.PHONY: bench
bench: build $(BIN)/etcd ## Compare the manager's speed with the Job controller's
	@# Beside Debian's etcd, the API server answers no consistent list from its cache, as it does in a real cluster.
	TEST_ASSET_ETCD="$$PWD/$(BIN)/etcd" hack/envtest.sh go run ./test/bench -manager $(DIST)/manager -controller-manager '$(CONTROLLER_MANAGER)' $(TESTFLAGS)

.PHONY: bench-ui
bench-ui: ## Time the plugin's page with 5,000 engines, 10,000 workers, 20,000 records and a log of 100,000 lines
	hack/envtest.sh $(GO_TEST) ./test/uibench -bench 'FirstScreen|WideQueue|History' -benchtime 5x $(TESTFLAGS)
	@hack/cluster.sh throwaway --manager-only $(GO_TEST) ./test/uibench -bench LongLog -benchtime 5x $(TESTFLAGS)

##@ Develop

.PHONY: generate
generate: ## Regenerate the deep copies, the CRDs, the ClusterRole and what derives from them
	@mkdir -p $(DIST)
	$(CONTROLLER_GEN) object paths=./api/...
	@# In steps, so that a failure leaves the CRD as it was.
	$(CONTROLLER_GEN) crd:generateEmbeddedObjectMeta=true paths=./api/... output:crd:dir=$(DIST)/crd
	go run ./hack/crdgen <$(DIST)/crd/runengine.dev_runengines.yaml >$(DIST)/crd.yaml
	mv $(DIST)/crd.yaml config/crd/runengine.dev_runengines.yaml
	mv $(patsubst %,$(DIST)/crd/runengine.dev_%.yaml,runrecords runlocks runmarkers) config/crd
	set -e; for kind in runrequests runfreezes; do \
		go run ./hack/crdgen <$(DIST)/crd/runengine.dev_$$kind.yaml >$(DIST)/crd.yaml; mv $(DIST)/crd.yaml config/crd/runengine.dev_$$kind.yaml; \
	done
	$(CONTROLLER_GEN) rbac:roleName=runengine-manager paths=./pkg/... output:rbac:dir=config/rbac
	go run ./hack/manifest config/default config/install.yaml
	hack/sync-chart.sh
	cp config/crd/runengine.dev_run[flmr]*.yaml $(DIST)/crd
	go run ./hack/crdgen -described <$(DIST)/crd/runengine.dev_runengines.yaml >$(DIST)/crd.yaml
	mv $(DIST)/crd.yaml $(DIST)/crd/runengine.dev_runengines.yaml
	go run ./hack/apidocs $(DIST)/crd
	go run ./hack/kustomizeschema

.PHONY: verify
verify: ## Check that generated files, the chart and go.mod are current, and vet
	hack/verify-generated.sh
	hack/helm.sh $(UNCACHED) ./test/chart/... -run MatchesConfig
	go mod tidy -diff
	go vet -tags e2e ./...

.PHONY: lint
lint: ## Lint all code and tests
	$(GOLANGCI_LINT) run

.PHONY: fmt
fmt: ## Format all code and tests
	$(GOLANGCI_LINT) fmt

.PHONY: image-e2e-runner
image-e2e-runner: ## Pack the e2e suite's runner as dist/e2e-runner.tar
	go run ./hack/image -name localhost/runengine/e2e-runner:dev -arch $(ARCH) -ldflags '-s -w' -o $(DIST)/e2e-runner.tar ./test/e2e/runner

##@ Package

.PHONY: build
build: ## Build the programs into dist/
	go build -ldflags '$(LDFLAGS)' -o $(DIST)/ ./cmd/...

.PHONY: image
image: ## Pack the manager and the tools as dist/manager.tar, with no container engine
	$(PACK_MANAGER) -arch $(ARCH) -o $(DIST)/manager.tar $(IMAGE_PROGRAMS)

.PHONY: image-push
image-push: ## Push that image to IMG, for each of ARCHES
	$(PACK_MANAGER) -arch '$(ARCHES)' -push $(IMAGE_PROGRAMS)

.PHONY: chart
chart: ## Package the chart as dist/runengine.tgz, with IMG as its image
	$(PACKAGE) chart

.PHONY: manifest
manifest: ## Write dist/runengine.yaml, with IMG as its image
	$(PACKAGE) manifest

.PHONY: dist
dist: ## Build the plugins, images, chart, manifests and checksums into dist/release
	LDFLAGS='$(LDFLAGS)' ARCHES='$(ARCHES)' $(PACKAGE) release

.PHONY: help
help: ## Show this list
	@awk -F ':.*## ' '/^##@ / { printf "\n%s\n", substr($$0, 5) } \
		/^##  / { print substr($$0, 3) } \
		/^[a-z0-9-]+:.*## / { printf "  %-18s %s\n", $$1, $$2 }' Makefile

# The tools that scripts need as files. Two suites may build one at once, so it appears whole or not at all.
$(BIN)/%: hack/tools/%/go.mod hack/tools/%/go.sum
	go build -C hack/tools/$* -o ../../../$@.$$$$ tool && mv $@.$$$$ $@

##@ Variables
##  TESTFLAGS          More flags for go test, such as '-v -run TestStop'
##  CLUSTER            Name of the kept cluster (play); several can run at once
##  CLUSTER_DRIVER     docker or podman for kind, or kubelet (the first that works)
##  KIND_NODE_IMAGE    Node image for kind (pinned in hack/cluster/kind.yaml)
##  TEST_KUBERNETES    Another Kubernetes for test-integration and the kubelet driver, such as 1.31.4
##  TEST_HELM          Another Helm from conda-forge, such as 3.19.0
##  PRELOAD_IMAGES     Image archives to load into a new cluster, for a node that cannot pull
##  KUBEBUILDER_ASSETS Folder with etcd, kube-apiserver and kubectl for test-integration (fetched)
##  CONTROLLER_MANAGER kube-controller-manager, for test-integration, differ and bench (fetched where micromamba exists)
##  IMG                The manager's image, with its registry and tag
##  ARCH, ARCHES       Its architecture for make image, and those for image-push and dist (amd64,arm64)
##  VERSION            What the programs report; the chart's version too, if it is like v1.2.3 (git describe)
