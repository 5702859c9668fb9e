package jobrules

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/featuretest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// test/differential compares whole runs with Kubernetes'. These are the cases that it cannot bring about.

func withRules(t *testing.T, fields string) featuretest.Change {
	t.Helper()
	rules := &v1alpha1.JobRules{}
	if err := yaml.UnmarshalStrict([]byte("{"+fields+"}"), rules); err != nil {
		t.Fatal(err)
	}
	return featuretest.WithSpec(func(spec *v1alpha1.RunEngineSpec) { spec.Job = rules })
}

func withTeardown(v *decide.View) { v.Status.Inputs.Teardown = true }

func TestAFailureIsRuledOnAndCountedOnce(t *testing.T) {
	const on42 = "backoffLimit: 1, failureRules: [{ruling: FailRun, exitCodes: {values: [42]}}]"
	exited := func(container string) *corev1.Pod { return pt.With(&corev1.Pod{}, pt.ExitedAt(container, 42, 10)) }
	failed := func(pod *corev1.Pod, closed bool) decide.Failure {
		return decide.Failure{Reason: v1alpha1.ReasonRunnerFailed, Pod: pod, Closed: closed}
	}
	for name, tc := range map[string]struct {
		rules   string
		failure decide.Failure
		want    string
	}{
		"with no rules, at once":          {"backoffLimit: 1", failed(exited("runner"), false), "Count 1 "},
		"one too many":                    {"backoffLimit: 0", failed(exited("runner"), false), "FailRun 1 BackoffLimitExceeded"},
		"rules wait for the pod's death":  {on42, failed(exited("runner"), false), "Open 0 "},
		"and then decide":                 {on42, failed(exited("runner"), true), "FailRun 1 PodFailurePolicy"},
		"a pod that is gone matches none": {on42, failed(nil, true), "Count 1 "},
		"nor does our sidecar's exit":     {on42, failed(exited(v1alpha1.FilesContainer), true), "Count 1 "},
		"a pod that cannot start":         {"backoffLimit: 1", decide.Failure{Reason: v1alpha1.ReasonPodCheckFailed}, "Count 1 "},
		"a stop is no failure":            {"backoffLimit: 0", decide.Failure{Reason: v1alpha1.ReasonStopRequested}, " 0 "},
		"nor is the Job's own deadline":   {"backoffLimit: 0", decide.Failure{Reason: v1alpha1.ReasonTimedOut, Pod: exited("runner")}, " 0 "},
	} {
		d := featuretest.Running(t, withRules(t, tc.rules)).Draft()
		rule(d, &tc.failure)
		if got := fmt.Sprintf("%s %d %s", tc.failure.Ruling, d.Status.Job.Failed, d.Status.Job.Reason); got != tc.want {
			t.Errorf("%s: the ruling, the count and the reason are %q, want %q", name, got, tc.want)
		}
	}
}

func TestAPauseCutsShortOnlyWhatCanBeRepeated(t *testing.T) {
	paused := withRules(t, "paused: true")
	once := featuretest.WithSpec(func(spec *v1alpha1.RunEngineSpec) { spec.RunID, spec.Once = "a", new(true) })
	featuretest.CheckEndings(t, Register, map[string]featuretest.Ending{
		"plain work":      {When: []featuretest.Change{paused}, Outcome: v1alpha1.ReasonScaledDown, Message: "The Job's parallelism was set to 0."},
		"under once":      {When: []featuretest.Change{paused, once}},
		"with a teardown": {When: []featuretest.Change{paused, withTeardown}},
		"no Job":          {},
	})
}

func TestARestartInPlaceIsRefusedWithATeardown(t *testing.T) {
	inPlace := withRules(t, "restartInPlace: true")
	if got := featuretest.Ask(t, featuretest.Running(t, inPlace), restartsSafe); got.Reason != "" {
		t.Errorf("with none, it gives %q", got.Reason)
	}
	if got := featuretest.Ask(t, featuretest.Running(t, inPlace, withTeardown), restartsSafe); got.Reason != v1alpha1.ReasonInvalidSpec {
		t.Errorf("with one, it gives %q", got.Reason)
	}
}

func TestOnlyTheFirstRunGoesOnFromASuspension(t *testing.T) {
	v := featuretest.Running(t, withRules(t, `before: {failed: 2, succeededIndexes: "0,2"}`), withTeardown)
	if work := beforeSuspension(v); work == nil || work.Succeeded.String() != "0,2" || !work.TornDown || before(v).Failed != 2 {
		t.Errorf("the first run takes over %+v and %+v", work, before(v))
	}
	v.Status.Run = 2
	if work := beforeSuspension(v); work != nil || before(v).Failed != 0 {
		t.Errorf("a restart takes over %+v and %+v", work, before(v))
	}
}

func TestRulesThatAnApprovalHasNotCoveredDoNotApply(t *testing.T) {
	v := featuretest.Running(t, withRules(t, "backoffLimit: 1"), featuretest.WithSpec(func(spec *v1alpha1.RunEngineSpec) { spec.Workers = &v1alpha1.WorkersSpec{Count: 2} }))
	v.Status.Request = &v1alpha1.ServedRequest{Approvals: make([]v1alpha1.Answer, 1)}
	v.Status.Retries.Approved = attempt.RetryDigest(v.Spec)
	if !applies(v) {
		t.Error("those that were approved do not apply")
	}
	for name, edit := range map[string]func(*v1alpha1.RunEngineSpec){
		"more workers": func(spec *v1alpha1.RunEngineSpec) { spec.Workers.Count++ },
		"a new rule": func(spec *v1alpha1.RunEngineSpec) {
			spec.Job.FailureRules = []v1alpha1.FailureRule{{Ruling: v1alpha1.RulingIgnore}}
		},
		"no work": func(spec *v1alpha1.RunEngineSpec) { spec.Job.Empty = true },
	} {
		edited := v
		edited.Spec = v.Spec.DeepCopy()
		edit(edited.Spec)
		if applies(edited) || rulesOf(edited).BackoffLimit != nil {
			t.Errorf("%s: the rules still apply", name)
		}
	}
}
