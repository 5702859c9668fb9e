name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  make:
    name: ${{ matrix.targets }}
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        targets:
        - verify lint
        - test-unit test-integration
        - demo test-e2e
        - test-install
    env:
      CLUSTER_DRIVER: docker
    steps:
    - uses: actions/checkout@v5
      with:
        persist-credentials: false
    - uses: actions/setup-go@v6
      with:
        go-version: 1.26.x
        cache-dependency-path: "**/go.sum"
    - if: matrix.targets == 'test-install'
      run: sudo apt-get update && sudo apt-get install -y --no-install-recommends prometheus
    # envtest's programs lack the Job controller, which test/differential compares with.
    - if: matrix.targets == 'test-unit test-integration'
      run: |
        curl -fsSL -o "$RUNNER_TEMP/kube-controller-manager" https://dl.k8s.io/release/v1.34.3/bin/linux/amd64/kube-controller-manager
        chmod +x "$RUNNER_TEMP/kube-controller-manager"
        echo "CONTROLLER_MANAGER=$RUNNER_TEMP/kube-controller-manager" >>"$GITHUB_ENV"
    - run: make ${{ matrix.targets }}
