package jobs

import (
	"context"
	"errors"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

func refusals(t *testing.T, reason string) float64 {
	t.Helper()
	families, err := metrics.Registry.Gather()
	if err != nil {
		t.Fatal(err)
	}
	for _, family := range families {
		for _, series := range family.GetMetric() {
			if family.GetName() == "runengine_job_refusals_total" && series.GetLabel()[0].GetValue() == reason {
				return series.GetCounter().GetValue()
			}
		}
	}
	t.Fatalf("there is no series for %s", reason)
	return 0
}

type forbidding struct {
	client.Client
	why string
}

func (f forbidding) Create(context.Context, client.Object, ...client.CreateOption) error {
	return apierrors.NewForbidden(schema.GroupResource{Resource: "runengines"}, simulated.Name, errors.New(f.why))
}

func TestAJobThatFailsAtOnceIsCountedOnceAndOneThatWaitsAtEachTry(t *testing.T) {
	const passes = 3
	for reason, tc := range map[string]struct {
		when func(*world)
		want float64
	}{
		"InvalidSpec":      {(*world).userEditsAnnotation, 1},
		"NameTaken":        {(*world).userCreatesEngine, 1},
		"UnsupportedField": {func(w *world) { w.editJob(func(job *batchv1.Job) { job.Spec.Completions = new(int32(1e6)) }) }, 1},
		"JobsDisabled":     {func(w *world) { w.reconciler.client = forbidding{w.reconciler.client, "User manager cannot create"} }, passes},
		"EngineRefused":    {func(w *world) { w.reconciler.client = forbidding{w.reconciler.client, "exceeded quota"} }, passes},
	} {
		w, before := newWorld(map[string]int{}), refusals(t, reason)
		w.userCreatesJob()
		tc.when(w)
		for range passes {
			w.managerCatchesUp()
		}
		if job := w.job(); !ended(job) && job.Status.Active == 0 {
			t.Errorf("under %s the Job waits, and looks idle: %+v", reason, job.Status)
		}
		if got := refusals(t, reason) - before; got != tc.want {
			t.Errorf("%s was counted %v times, want %v", reason, got, tc.want)
		}
	}
}
