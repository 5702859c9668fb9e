package reportmerge

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/report"
)

func batchOf(reports ...report.Report) *Batch {
	batch := NewBatch("shop")
	for _, r := range reports {
		batch.Add(r, Final, "", nil)
	}
	return batch
}

func targets(prefix string, n int, state v1alpha1.TargetState) (r report.Report) {
	for i := range n {
		r.SetTarget(v1alpha1.TargetStatus{Kind: "Pod", Name: fmt.Sprint(prefix, i), State: state})
	}
	return r
}

func count(status *v1alpha1.RunEngineStatus, state v1alpha1.TargetState) int {
	return len(slices.DeleteFunc(slices.Clone(status.Targets), func(t v1alpha1.TargetStatus) bool { return t.State != state }))
}

func TestReportsMergeByNameAndLateOnesOnlyAdd(t *testing.T) {
	var status v1alpha1.RunEngineStatus
	Reset(&status, []v1alpha1.Step{{Name: "a"}, {Name: "b"}}, []v1alpha1.Target{{Kind: "Pod", Names: []string{"p0", "p1"}}}, "shop")

	first, second, late := targets("p", 1, v1alpha1.TargetChanged), targets("p", 1, v1alpha1.TargetReverted), targets("p", 2, v1alpha1.TargetChanged)
	first.SetStep("a", v1alpha1.StepRunning, "")
	first.SetStep("extra", v1alpha1.StepRunning, "")
	first.SetOutput("x", "1")
	second.SetStep("a", v1alpha1.StepPassed, "two\nlines")
	late.SetStep("a", v1alpha1.StepFailed, "")
	late.SetOutput("x", "late")
	late.SetOutput("y", "late")
	batchOf(first, second).MergeInto(&status)
	batchOf(late).AddTo(&status)
	Close(&status)

	want := v1alpha1.RunEngineStatus{
		Steps: []v1alpha1.StepStatus{{Name: "a", State: "Passed", Message: "two lines"}, {Name: "b", State: "Aborted"}, {Name: "extra", State: "Aborted"}},
		Targets: []v1alpha1.TargetStatus{
			{Kind: "Pod", Namespace: "shop", Name: "p0", State: "Reverted"}, {Kind: "Pod", Namespace: "shop", Name: "p1", State: "Changed"},
		},
		Outputs: map[string]string{"x": "1", "y": "late"},
	}
	if diff := cmp.Diff(want, status); diff != "" {
		t.Error(diff)
	}
}

func TestAChangedTargetIsDroppedLastAndNeverSilently(t *testing.T) {
	var status v1alpha1.RunEngineStatus
	batch := batchOf(targets("t", 1000, v1alpha1.TargetTargeted), targets("c", 100, v1alpha1.TargetChanged))
	batch.MergeInto(&status)
	if count(&status, v1alpha1.TargetChanged) != 100 || status.Report.ChangesLost || len(status.Report.Problems) != 1 {
		t.Errorf("%d Changed, %+v", count(&status, v1alpha1.TargetChanged), status.Report)
	}
	before := status.DeepCopy()
	batch.MergeInto(&status)
	if !cmp.Equal(before, &status) {
		t.Error("the same reports changed the status again")
	}

	batchOf(targets("c", 1000, v1alpha1.TargetChanged)).MergeInto(&status)
	if !status.Report.ChangesLost || TargetBytes(status.Targets...) > maxTargetBytes {
		t.Errorf("%d bytes, %+v", TargetBytes(status.Targets...), status.Report)
	}
}

func TestAFailedStepPastTheLimitStillShows(t *testing.T) {
	var r report.Report
	for i := range 100 {
		r.SetStep(fmt.Sprint(i), v1alpha1.StepPassed, "")
		r.SetOutput(fmt.Sprint(i), "")
	}
	r.SetStep("77", v1alpha1.StepFailed, "")
	var status v1alpha1.RunEngineStatus
	batchOf(r).MergeInto(&status)
	if len(status.Steps) != maxSteps || status.Steps[maxSteps-1].Name != "77" || len(status.Outputs) != maxOutputs || len(status.Report.Problems) != 2 {
		t.Errorf("got %+v", status)
	}
}

func TestOnePodDoesNotHideAnothersFailureOrChange(t *testing.T) {
	for _, tc := range []struct {
		weight    Weight
		step      v1alpha1.StepState
		target    v1alpha1.TargetState
		overrules bool
	}{
		{Peer, v1alpha1.StepPassed, v1alpha1.TargetReverted, false},
		{Lead, v1alpha1.StepRunning, v1alpha1.TargetTargeted, false},
		{Lead, v1alpha1.StepPassed, v1alpha1.TargetReverted, true},
		{Final, v1alpha1.StepRunning, v1alpha1.TargetTargeted, true},
	} {
		first, second := targets("p", 1, v1alpha1.TargetChanged), targets("p", 1, tc.target)
		first.SetStep("load", v1alpha1.StepFailed, "")
		second.SetStep("load", tc.step, "")
		batch := batchOf(first)
		batch.Add(second, tc.weight, "", nil)
		var status v1alpha1.RunEngineStatus
		batch.MergeInto(&status)
		if (status.Steps[0].State == tc.step) != tc.overrules || (status.Targets[0].State == tc.target) != tc.overrules {
			t.Errorf("%+v: got %+v, %+v", tc, status.Steps, status.Targets)
		}
	}
}
