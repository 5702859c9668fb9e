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
    - run: make ${{ matrix.targets }}
