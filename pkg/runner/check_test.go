package runner

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

func inputsFrom(t *testing.T, manifest string) (in Inputs) {
	t.Helper()
	if err := yaml.UnmarshalStrict([]byte(manifest), &in); err != nil {
		t.Fatal(err)
	}
	return in
}

// expectRefusal takes an empty says for no refusal.
func expectRefusal(t *testing.T, name string, err error, says string) {
	t.Helper()
	if (err == nil) != (says == "") || !strings.Contains(fmt.Sprint(err), says) {
		t.Errorf("%s: got %v, want %q", name, err, says)
	}
}

func TestSeveralContainersMustSayWhichDecide(t *testing.T) {
	const two = "template: {spec: {containers: [{name: first}, {name: second}]}}\n"
	for manifest, says := range map[string]string{
		two:                                   "containers first, second, and does not say which decide: set runnerContainer",
		two + "runnerContainer: second":       "",
		two + "workContainers: [second]":      "",
		two + "guards: [{container: first}]":  "",
		two + "guards: [{container: second}]": "",
		"template: {spec: {containers: [{name: a}, {name: runner}]}}":                                     "",
		"template: {spec: {containers: [{name: a}], initContainers: [{name: b, restartPolicy: Always}]}}": "",
		"template: {spec: {containers: [{name: a}, {name: b}, {name: c}]}}\nguards: [{container: b}]":     "containers a, c, and",
	} {
		expectRefusal(t, manifest, Check(inputsFrom(t, manifest), false), says)
	}
}

func TestALoneContainerBehindAGuardIsTheRunner(t *testing.T) {
	opts := options()
	opts.Inputs = inputsFrom(t, "template: {spec: {containers: [{name: watch, image: i}, {name: work, image: i}]}}\nguards: [{container: watch}]")
	if runner := ContainerOf(mustBuild(t, opts)); runner != "work" {
		t.Errorf("the runner is %s", runner)
	}
}

func TestATeardownRepeatsNoInitContainerUnasked(t *testing.T) {
	const pod = "template: {spec: {containers: [{name: main}], initContainers: [{name: a}, {name: proxy, restartPolicy: Always}, {name: b}]}}\n"
	for manifest, says := range map[string]string{
		pod:                              "",
		pod + "teardown: {args: [undo]}": "add a, b to cleanup.teardown.skipContainers, or set retry.repeatInit",
		pod + "teardown: {args: [undo], skipContainers: [a]}":    "add b to",
		pod + "teardown: {args: [undo], skipContainers: [a, b]}": "",
	} {
		expectRefusal(t, manifest, Check(inputsFrom(t, manifest), false), says)
		expectRefusal(t, manifest+" with repeatInit", Check(inputsFrom(t, manifest), true), "")
	}
}

func TestARequestersTextIsNeverPastedIntoACommand(t *testing.T) {
	const parameters = `
parameters: [{name: TENANT}, {name: NOTE, type: String}, {name: COUNT, type: Integer}, {name: DRY, type: Boolean}, {name: ZONE, enum: [a]}, {name: ID, pattern: "[a-z]+"}]
`
	const pasted = `has $(TENANT) in a command, where Kubernetes would paste whatever a requester gives as TENANT: write "$TENANT"`
	for _, tc := range []struct{ runner, pod, rest, says string }{
		{runner: `command: [sh, -c, "echo $(TENANT)"]`, says: `container "runner" ` + pasted},
		{runner: `args: ["--note=$(NOTE)"]`, says: "$(NOTE)"},
		{runner: `args: ["$$$(TENANT)"]`, says: pasted},
		{runner: `args: ["$$(TENANT) $TENANT ${TENANT} $(TENANT $"]`},
		{runner: `args: ["$(COUNT) $(DRY) $(ZONE) $(ID) $(date)"]`},
		{runner: `env: [{name: URL, value: "x/$(TENANT)"}], args: ["$URL"]`},
		{runner: `env: [{name: A, value: "$(TENANT)"}, {name: B, value: "-$(A)"}], args: ["$(B)"]`, says: "$(B) in a command, where Kubernetes would paste whatever a requester gives as TENANT"},
		{runner: `env: [{name: B, value: "$(A)"}, {name: A, value: "$(TENANT)"}], args: ["$(B)"]`},
		{runner: `env: [{name: A, value: "$(TENANT)"}, {name: A, value: fixed}], args: ["$(A)"]`},
		{runner: `env: [{name: TENANT, value: overruled}], args: ["$(TENANT)"]`, says: pasted},
		{runner: `args: ["$(A)"]`, rest: `env: [{name: A, value: "$(TENANT)"}]`, says: "$(A)"},
		{runner: `livenessProbe: {exec: {command: ["$(TENANT)"]}}`, says: pasted},
		{runner: `lifecycle: {preStop: {exec: {command: ["$(TENANT)"]}}}`},
		{pod: `initContainers: [{name: first, args: ["$(TENANT)"]}]`, says: `container "first" ` + pasted},
		{rest: `teardown: {args: ["$(TENANT)"]}`, says: `the teardown's container "runner" ` + pasted},
		{runner: `command: [run, "$(A)"]`, rest: `teardown: {args: [undo], env: [{name: A, value: "$(TENANT)"}]}`, says: `the teardown's container "runner" has $(A)`},
		{rest: `teardown: {args: ["$(RUNENGINE_OUTPUTS)"]}`, says: `write "$RUNENGINE_OUTPUTS"`},
		{rest: `teardown: {args: ["$(RUNENGINE_OUTCOME) $(RUNENGINE_REQUEST)"]}`},
	} {
		manifest := fmt.Sprintf("template: {spec: {containers: [{name: runner, %s}], %s}}\n%s", tc.runner, tc.pod, tc.rest)
		expectRefusal(t, manifest, Check(inputsFrom(t, manifest+parameters), false), tc.says)
		expectRefusal(t, manifest+" with no parameter", Check(inputsFrom(t, manifest), false), "")
	}
}

func TestReferencesAreReadAsTheKubeletReadsThem(t *testing.T) {
	for text, want := range map[string][]string{
		"$(A)$(B) $ $x $$(C) $$$(D)": {"A", "B", "D"},
		"$((1+$(A))) $(B":            {"(1+$(A"},
		"$":                          nil,
	} {
		if got := slices.Collect(references(text)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
