package jobrules

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

func notPaused(v decide.View) decide.Result {
	if rulesOf(v).Paused {
		return decide.WaitAs(v1alpha1.ReasonPaused, "No pod starts while the Job's parallelism is 0.")
	}
	return decide.Result{}
}

func emptied(v decide.View) decide.Result {
	if rulesOf(v).Empty {
		return decide.EndAs(v1alpha1.ReasonAlreadyDone, "Nothing is left to run, because the Job's completions is 0.")
	}
	return decide.Result{}
}

// mayCutShort is false where the work could not be repeated afterwards, or only on top of what it has changed.
func mayCutShort(v decide.View) bool {
	return !v.RunSettings().Once && !v.Status.Inputs.Teardown
}

// pausedRunner is for an attempt that is only ever repeated whole.
func pausedRunner(v decide.View) decide.Result {
	if rulesOf(v).Paused && attempt.Launched(v) && !attempt.RetriesEachWorker(v) && mayCutShort(v) {
		return decide.EndAs(v1alpha1.ReasonScaledDown, "The Job's parallelism was set to 0.")
	}
	return decide.Result{}
}

// sized is for an attempt that has no pod yet.
func sized(v decide.View) decide.Result {
	if !applies(v) || enginestate.QueueOfRun(v.Status) == nil {
		return decide.Result{}
	}
	d := v.Draft()
	queue := d.Status.Queue
	queue.RetriesAll = v.Status.Inputs.Workers.StartTogether
	enginestate.SetEnded(queue, indexes.Parse(queue.SucceededIndexes), indexes.Parse(before(v).FailedIndexes))
	resize(d)
	return decide.Result{}.From(d)
}

func resize(d *decide.Draft) {
	rules, queue, workers := d.Spec.Job, d.Status.Queue, ptr.Deref(d.Spec.Workers, v1alpha1.WorkersSpec{})
	total := cmp.Or(workers.Count, queue.Total)
	if rules.UntilFirstSuccess {
		// The one that has succeeded must stay.
		total = max(total, queue.Total)
	}
	if total != queue.Total {
		attempt.Resize(d, total)
	}
	if queue.Failure != nil && queue.Failure.Worker >= total {
		queue.Failure = nil
	}
	if rules.Paused {
		queue.Parallelism = 0
	}
	if rules.UntilFirstSuccess && queue.Succeeded > 0 {
		queue.Draining, queue.Tolerated = true, queue.Total
	}
}

// scale follows edits of the counts. Of the pods that are too many, those go first that have done the least.
func scale(d *decide.Draft) {
	if !applies(d.View) || enginestate.QueueOfRun(d.Status) == nil {
		return
	}
	resize(d)
	queue := d.Status.Queue
	active := slices.DeleteFunc(attempt.Workers(d.View), func(worker v1alpha1.WorkerStatus) bool { return worker.Reason != "" })
	slices.SortStableFunc(active, func(a, b v1alpha1.WorkerStatus) int {
		return cmp.Or(cmp.Compare(progress(b), progress(a)), cmp.Or(a.StartTime, d.Timestamp()).Compare(cmp.Or(b.StartTime, d.Timestamp()).Time))
	})
	// After the first success of a Job without completions, its other pods finish what they have taken on.
	finishing := d.Spec.Job.UntilFirstSuccess && queue.Succeeded > 0
	kept := int32(0)
	for _, worker := range active {
		switch surplus := worker.Index >= queue.Total || kept >= queue.Parallelism && !finishing; {
		case !surplus, !attempt.RetriesEachWorker(d.View) && worker.Index < queue.Total:
			kept++
		case mayCutShort(d.View) || worker.PodUID == "" || worker.Index >= queue.Total:
			attempt.EndWorker(d, worker.Index, attempt.Verdict(v1alpha1.ReasonScaledDown, "The Job was scaled down."))
			forgetFailures(d, worker.Index)
		}
	}
}

// forgetFailures gives an index all its retries again. Kubernetes keeps that count only on the pod that it has removed.
func forgetFailures(d *decide.Draft, index int32) {
	i := slices.IndexFunc(d.Status.Workers, func(worker v1alpha1.WorkerStatus) bool { return worker.Index == index })
	if d.Status.Queue.OnFailure == v1alpha1.OnFailureContinue && d.Status.Workers[i].PodUID != "" {
		d.Status.Workers[i].Retries = v1alpha1.RetryStatus{}
	}
}

func progress(worker v1alpha1.WorkerStatus) int {
	switch {
	case worker.PodUID == "":
		return 0
	case !worker.MayHaveStarted:
		return 1
	case worker.NotReady:
		return 2
	case worker.ExitCode == nil:
		return 3
	}
	return 4
}
