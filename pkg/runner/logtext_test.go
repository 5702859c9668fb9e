package runner

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

func TestOnlyTheTemplateAsksForTheLogInAStatus(t *testing.T) {
	opts := options()
	opts.HelperImage, opts.Slot.Try = "manager", 1
	opts.Inputs = inputsFrom(t, `
files: {path: /out}
guards: [{container: guard}]
teardown: {args: [undo]}
template:
  spec:
    initContainers: [{name: init, image: i}, {name: sidecar, image: i, restartPolicy: Always}]
    containers: [{name: runner, image: i}, {name: guard, image: i}, {name: asks, image: i, terminationMessagePolicy: FallbackToLogsOnError}]
`)
	teardown, err := BuildTeardown(opts, Ending{})
	if err != nil {
		t.Fatal(err)
	}
	for _, pod := range []*corev1.Pod{mustBuild(t, opts), teardown} {
		for _, container := range containers(&pod.Spec) {
			if (container.TerminationMessagePolicy != "") != (container.Name == "asks") {
				t.Errorf("container %s has the policy %q", container.Name, container.TerminationMessagePolicy)
			}
		}
		pod.Spec.Containers = append(pod.Spec.Containers, corev1.Container{Name: "injected", TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError})
		if got := UnaskedQuotes(pod); !slices.Equal(got, []string{"injected"}) {
			t.Errorf("unasked: %v", got)
		}
	}
}

func TestAVerdictQuotesWhatPsqlSaidBeforeItsCaret(t *testing.T) {
	const said = "psql:up.sql:3: ERROR:  relation \"ordres\" does not exist\nLINE 1: ALTER TABLE ordres\n                    ^\n"
	pod := pt.With(mustBuild(t, options("runner")), pt.Exited("runner", 3, "Error", said), pt.Phase(corev1.PodFailed, ""))
	got := Judge(Evidence{Pod: pod})
	if got.Reason != v1alpha1.ReasonRunnerFailed || !strings.HasSuffix(got.Message, `ERROR: relation "ordres" does not exist | LINE 1: ALTER TABLE ordres | ^`) {
		t.Errorf("got %+v", got)
	}
}

func TestAPodIsRefusedBeforeItsVariablesMakeItHuge(t *testing.T) {
	opts := options(slices.Repeat([]string{"many"}, 10_000)...)
	_, err := Build(opts)
	expectRefusal(t, "10,000 containers", err, "use fewer containers")
}
