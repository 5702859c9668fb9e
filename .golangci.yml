version: "2"

run:
  build-tags: [e2e]
  # Waits for a run in another checkout, in place of failing.
  allow-serial-runners: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/runengine/runengine]

linters:
  default: standard
  enable:
  - bodyclose
  - copyloopvar
  - depguard
  - durationcheck
  - errorlint
  - forbidigo
  - gocritic
  - gocyclo
  - godox
  - intrange
  - loggercheck
  - misspell
  - modernize
  - nilerr
  - nolintlint
  - revive
  - unconvert
  - unparam
  - usestdlibvars
  - wastedassign
  exclusions:
    presets: [std-error-handling]
    rules:
    - linters: [forbidigo]
      path-except: (lifecycle/internal/(attempt|features|hold|machine|snapshot|storing|sweep|timing)|internal/model|pkg/runner)/
    - linters: [forbidigo]
      path: /(effects\w*|setup)\.go|features/\w+/\w+/
    - linters: [forbidigo]
      path: _test\.go
    # The comment is on the effect's type.
    - linters: [revive]
      text: exported method \w+\.Apply should have comment
      path: lifecycle/internal/effect/
  settings:
    # Only in the pure packages; see the exclusions.
    forbidigo:
      analyze-types: true
      forbid:
      - {pattern: '^time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker)$', msg: "this package is pure: pass it the time"}
      - {pattern: '^v1\.Now(Micro)?$', msg: "this package is pure: pass it the time"}
      - {pattern: '^(fmt\.Print.*|print|println)$', msg: "this package is pure: say it in the status"}
      - {pattern: '\.Apply$', msg: "this package is pure: name the effect, and the reconciler applies it"}
    gocyclo:
      min-complexity: 25
    modernize:
      # In API types the choice of omitempty or omitzero shapes the schema.
      disable: [omitzero]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
      - name: context-as-argument
        arguments: [{allowTypesBefore: "*testing.T,testing.TB"}]
      - name: dot-imports
      - name: error-naming
      - name: error-return
      - name: error-strings
      - name: exported
      - name: indent-error-flow
      - name: package-comments
      - name: receiver-naming
      - name: superfluous-else
      - name: unexported-return
      - name: var-naming
    # Imports point one way: lifecycle → runner, cleanup, diagnose, report → api.
    depguard:
      rules:
        api:
          files: ["**/api/v1*/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, k8s.io/api/, k8s.io/apimachinery/]
        pure:
          files:
          - "**/pkg/lifecycle/internal/{attempt,hold,machine,snapshot,storing,sweep,timing}/**.go"
          # A feature's I/O is in these two kinds of file, or in a package below it.
          - "**/pkg/lifecycle/internal/features/*/*.go"
          - "!**/effects*.go"
          - "!**/setup.go"
          - "**/internal/model/*/*.go"
          - "**/internal/manager/shard/*.go"
          - "**/pkg/runner/*.go"
          - "!$test"
          deny:
          - {pkg: k8s.io/client-go, desc: "this package is pure: pass it the objects"}
          - {pkg: sigs.k8s.io/controller-runtime, desc: "this package is pure: pass it the objects"}
          - {pkg: context, desc: "this package is pure: it makes no request"}
          - {pkg: net, desc: "this package is pure: it makes no request"}
          - {pkg: os, desc: "this package is pure: pass it the settings"}
          - {pkg: math/rand, desc: "every manager must come to the same decision"}
          - {pkg: k8s.io/utils/clock, desc: "this package is pure: pass it the time"}
          - {pkg: log, desc: "this package is pure: say it in the status"}
          - {pkg: k8s.io/klog, desc: "this package is pure: say it in the status"}
          - {pkg: github.com/go-logr, desc: "this package is pure: say it in the status"}
        follow:
          files: ["**/internal/plugin/{cluster,describe,follow,page,predict}/**.go"]
          deny:
          - {pkg: github.com/spf13/cobra, desc: flags and verbs belong in internal/plugin/verbs}
          - {pkg: github.com/spf13/pflag, desc: flags and verbs belong in internal/plugin/verbs}
          - {pkg: k8s.io/cli-runtime, desc: "flags belong in internal/plugin/verbs, and printing in internal/plugin/printer"}
          - {pkg: golang.org/x/term, desc: "this package knows no terminal: tell the Listener"}
          - {pkg: github.com/moby/term, desc: "this package knows no terminal: tell the Listener"}
        printer:
          files: ["**/internal/plugin/{describe,junit,predict,printer}/*.go"]
          deny:
          - {pkg: github.com/spf13, desc: flags and verbs belong in internal/plugin/verbs}
          - {pkg: k8s.io/cli-runtime/pkg/genericclioptions, desc: flags and verbs belong in internal/plugin/verbs}
          - {pkg: k8s.io/cli-runtime/pkg/resource, desc: "printing makes no API call: pass it what was read"}
          - {pkg: k8s.io/client-go, desc: "printing makes no API call: pass it what was read"}
          - {pkg: sigs.k8s.io/controller-runtime, desc: "printing makes no API call: pass it what was read"}
          - {pkg: context, desc: "printing makes no API call: pass it what was read"}
          - {pkg: net/http, desc: "printing makes no API call: pass it what was read"}
          - {pkg: github.com/runengine/runengine/internal/plugin/cluster, desc: "printing makes no API call: pass it what was read"}
          - {pkg: github.com/runengine/runengine/internal/plugin/follow, desc: "printing makes no API call: pass it what was read"}
        # Only the list and the reconciler import features. One with packages below it has a rule of its own.
        features:
          files: ["**/pkg/lifecycle/internal/**.go", "!**/features/*.go", "!**/scenetest/*.go", "!**/features/{lock,notify,record,request}/**.go", "!$test"]
          deny: &no-feature
          - {pkg: github.com/runengine/runengine/pkg/lifecycle/internal/features, desc: "speak at one of decide.Points, or read the status through enginestate"}
        lock: {files: ["**/features/lock/**.go", "!$test"], list-mode: lax, allow: [github.com/runengine/runengine/pkg/lifecycle/internal/features/lock/], deny: *no-feature}
        notify: {files: ["**/features/notify/**.go", "!$test"], list-mode: lax, allow: [github.com/runengine/runengine/pkg/lifecycle/internal/features/notify/], deny: *no-feature}
        record: {files: ["**/features/record/**.go", "!**/recordtest/*.go", "!$test"], list-mode: lax, allow: [github.com/runengine/runengine/pkg/lifecycle/internal/features/record/], deny: *no-feature}
        request: {files: ["**/features/request/**.go", "!$test"], list-mode: lax, allow: [github.com/runengine/runengine/pkg/lifecycle/internal/features/request/], deny: *no-feature}
        # The tools run in users' pods. The manager and the plugin know nothing of them, nor they of those.
        outside-tools:
          files: [$all, "!**/cmd/tools/*.go", "!**/internal/tools/**.go"]
          deny:
          - {pkg: github.com/runengine/runengine/internal/tools, desc: "only cmd/tools imports the tools: run the program"}
        tools:
          files: ["**/cmd/tools/*.go", "**/internal/tools/**.go"]
          deny:
          - {pkg: github.com/runengine/runengine/pkg/lifecycle, desc: the tools know the manager only by its variables}
          - {pkg: github.com/runengine/runengine/internal/manager, desc: the tools know the manager only by its variables}
          - {pkg: sigs.k8s.io/controller-runtime, desc: "the program stays small: use internal/tools/kube"}
          - {pkg: k8s.io/client-go/kubernetes, desc: "the program stays small: use internal/tools/kube"}
        relay:
          files: ["**/internal/relay/**.go", "**/cmd/manager/relay.go"]
          deny:
          - {pkg: k8s.io/client-go/tools/clientcmd, desc: "the relay has no credentials: pass on the caller's token"}
          - {pkg: sigs.k8s.io/controller-runtime/pkg/client, desc: "the relay has no credentials: pass on the caller's token"}
          - {pkg: github.com/runengine/runengine/pkg/lifecycle, desc: the relay knows the manager only by its requests}
        below-lifecycle:
          files:
          - "**/pkg/runner/*.go"
          - "**/pkg/cleanup/*.go"
          - "**/pkg/report/*.go"
          - "**/internal/model/*/*.go"
          deny:
          - {pkg: github.com/runengine/runengine/pkg/lifecycle, desc: lifecycle imports this package}
