package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/pkg/runner"
)

// podsAtOnce is how many workers' files are read at one time.
const podsAtOnce = 8

// KeptFiles are what one place has of a runner's files.
type KeptFiles struct {
	// Source is a pod, a record or an attempt. It is empty until one has given them.
	Source  string
	Archive []byte
	Problem string
}

// Runner is a worker of a step. Either may be the only one.
type Runner struct {
	Step   string
	Worker int32
}

// RunFiles are those of one runner, or err says why they cannot be had.
type RunFiles struct {
	KeptFiles
	Runner
	Retry int32
	// Folder is within the target. It is empty unless there can be other steps' or workers' files beside it.
	Folder string
	// AmongWorkers is true if those of other workers can be.
	AmongWorkers bool
	Err          error
}

// FilesWanted says whose files to read.
type FilesWanted struct {
	// Step is empty for all, and Worker is nil for all.
	Step   string
	Worker *int32
	// Followed are those that were read while the run went on.
	Followed map[Runner]KeptFiles
	// Alike keeps the names of pods out of sources and errors, so that the same words can be said once for all.
	Alike bool
}

// RunnersOf lists those of an attempt that are wanted, and may have started. Only the latest attempt's workers say which have.
func RunnersOf(status *v1alpha1.RunEngineStatus, step string, attempt int32, only *int32) (runners []RunFiles, _ error) {
	total := describe.WorkersOfStep(status, step)
	if err := CheckWorker(only, total); err != nil {
		return nil, err
	}
	if total == 0 && (step != status.Step || status.Queue == nil) {
		return []RunFiles{{Runner: Runner{Step: step}}}, nil
	}
	workers := status.Workers
	if step != status.Step || attempt != enginestate.LatestAttempt(status).Number {
		workers = nil
		for index := range int32(min(total, enginestate.ShortQueue)) {
			workers = append(workers, v1alpha1.WorkerStatus{Index: index, MayHaveStarted: true})
		}
	}
	for _, worker := range workers {
		switch {
		case !worker.MayHaveStarted:
		case only == nil:
			runners = append(runners, RunFiles{Runner: Runner{step, worker.Index}, Retry: worker.Retry, Folder: follow.WorkerName(worker.Index), AmongWorkers: true})
		case *only == worker.Index:
			runners = append(runners, RunFiles{Runner: Runner{step, worker.Index}, Retry: worker.Retry})
		}
	}
	if len(runners) == 0 {
		return nil, errors.New("there are no files, because no such worker has started")
	}
	return runners, nil
}

// filesReader reads the files of one run, and its record only once if that has all it will.
type filesReader struct {
	*Client
	run    NamedRun
	wanted FilesWanted
	// status is the engine's, or for a past run the record's.
	status *v1alpha1.RunEngineStatus
	warned bool
}

// ReadFiles prefers what has been followed, and then the pod, which can hold more than a record.
func (c *Client) ReadFiles(ctx context.Context, run NamedRun, wanted FilesWanted) ([]RunFiles, error) {
	r := &filesReader{Client: c, run: run, wanted: wanted}
	if run.IsPresent() {
		r.status = &run.Engine.Status
	} else {
		found, err := c.RequireRecord(ctx, run)
		if err != nil {
			return nil, err
		}
		r.run.record, r.status = found, describe.StatusInRecord(found)
	}
	all, err := filesOfSteps(r.status, wanted, func(step string) ([]RunFiles, error) {
		runners, err := r.readStep(ctx, step)
		return r.withoutAbsentWorkers(runners), err
	})
	if err == nil && wanted.Step == "" {
		r.noteStepsLeftOut()
	}
	return all, err
}

func (r *filesReader) readStep(ctx context.Context, step string) (runners []RunFiles, err error) {
	if r.run.IsPresent() {
		runners, err = r.readPods(ctx, step)
		if err != nil {
			return nil, err
		}
		if r.status.Record == nil || !slices.ContainsFunc(runners, func(r RunFiles) bool { return r.Err != nil }) {
			return runners, nil
		}
	}
	found, err := r.awaitRecord(ctx, step, runners)
	var kept []v1alpha1.RecordedFiles
	var recorded *v1alpha1.RunEngineStatus
	if err == nil {
		r.keepRecord(found)
		recorded = describe.StatusInRecord(found)
		kept = slices.DeleteFunc(record.Files(found), func(kept v1alpha1.RecordedFiles) bool { return kept.Step != step })
		if len(kept) == 0 {
			err = fmt.Errorf("record %s has no files%s", found.Name, text.OnlyIf(step != "", " of this step"))
		}
	}
	if err != nil && runners == nil {
		return nil, err
	}
	if runners == nil {
		runners, err = RunnersOf(recorded, step, kept[0].Attempt, r.wanted.Worker)
		if err != nil {
			return nil, err
		}
	}
	if len(kept) > 0 && !r.mayUse(kept[0], recorded, runners) {
		kept = nil
	}
	for i := range runners {
		runners[i].fallBackOn(found, kept, err)
	}
	return runners, nil
}

func (r *filesReader) keepRecord(found *v1alpha1.RunRecord) {
	if !r.warned {
		r.WarnOfRecord(found)
	}
	r.run.record, r.warned = found, true
}

// mayUse is false if the files of two attempts would pass for one result. It warns of those that are all of an earlier one.
func (r *filesReader) mayUse(kept v1alpha1.RecordedFiles, recorded *v1alpha1.RunEngineStatus, runners []RunFiles) bool {
	last := lastStartedAttempt(recorded, kept.Step)
	switch {
	case last == nil || last.Number <= kept.Attempt:
		return true
	case slices.ContainsFunc(runners, func(r RunFiles) bool { return r.Source != "" }):
		return false
	}
	number := describe.NumberInStep(recorded, *last)
	r.listener.Warn(fmt.Sprintf("These are the files of attempt %d%s. Those of attempt %d were not kept.",
		number-(last.Number-kept.Attempt), text.OnlyIf(kept.Step != "", " of step "+kept.Step), number))
	return true
}

// isIn is false for the files of an earlier pod of the worker, which would pass for its result.
func (r *RunFiles) isIn(kept v1alpha1.RecordedFiles) bool {
	// One entry stands for all workers of a step whose files were dropped.
	ofWholeStep := kept.Step != "" && kept.Worker == nil
	return kept.Step == r.Step && (ofWholeStep || ptr.Deref(kept.Worker, 0) == r.Worker && kept.Retry >= r.Retry)
}

func (r *RunFiles) fallBackOn(found *v1alpha1.RunRecord, kept []v1alpha1.RecordedFiles, recordErr error) {
	switch i := slices.IndexFunc(kept, r.isIn); {
	case r.Source != "":
	case recordErr != nil:
		r.Err = afterPodErr(r.Err, recordErr)
	case i < 0:
		r.Err = afterPodErr(r.Err, fmt.Errorf("record %s has no files of this worker", found.Name))
	default:
		r.KeptFiles, r.Err = KeptFiles{"record " + found.Name, kept[i].Data, kept[i].Problem}, nil
	}
}

func hasFilesOf(found *v1alpha1.RunRecord, attempt int32, wanted []RunFiles) bool {
	kept := slices.DeleteFunc(record.Files(found), func(kept v1alpha1.RecordedFiles) bool { return kept.Attempt < attempt })
	return !slices.ContainsFunc(wanted, func(r RunFiles) bool { return r.Err != nil && !slices.ContainsFunc(kept, r.isIn) })
}

func (r *filesReader) readPods(ctx context.Context, step string) ([]RunFiles, error) {
	engine, run := r.run.Engine, r.run.Number
	attempt := lastStartedAttempt(r.status, step)
	switch {
	case attempt == nil:
		return nil, fmt.Errorf("run %d has no files, because its runner has not started", run)
	case attempt.FinishTime == nil && !r.status.Phase.Final():
		return nil, fmt.Errorf("the pod of run %d has not ended, and its files come only then. To wait for it: %s", run, describe.CommandFor("wait", engine))
	}
	runners, err := RunnersOf(r.status, step, attempt.Number, r.wanted.Worker)
	if err != nil {
		return nil, err
	}
	retries, listErr := r.retriesOfEarlierStep(ctx, attempt)
	workqueue.ParallelizeUntil(context.WithoutCancel(ctx), podsAtOnce, len(runners), func(i int) {
		own := &runners[i]
		own.Retry = max(own.Retry, retries[own.Worker])
		pod := runner.Slot{Engine: types.NamespacedName{Name: engine.Name}, UID: engine.UID, Run: run, Attempt: attempt.Number, Worker: own.Worker, Retry: own.Retry}.PodName()
		own.KeptFiles = r.wanted.Followed[own.Runner]
		switch {
		case own.Source != "":
		case listErr != nil:
			own.Err = listErr
		default:
			own.KeptFiles, own.Err = r.readFilesOfPod(ctx, engine, pod, r.wanted.Alike && (own.AmongWorkers || step != r.wanted.Step))
		}
	})
	return runners, nil
}

func afterPodErr(podErr, recordErr error) error {
	if podErr == nil {
		return recordErr
	}
	return fmt.Errorf("%w, and %w", podErr, recordErr)
}

// awaitRecord gives the manager time to save the files of a pod that has just gone.
func (r *filesReader) awaitRecord(ctx context.Context, step string, wanted []RunFiles) (found *v1alpha1.RunRecord, err error) {
	run := r.run
	found, err = r.RequireRecord(ctx, run)
	// A step's are saved before the next begins.
	if !run.IsPresent() || !follow.RecordIsBeingWritten(r.status) || step != r.status.Step {
		return found, err
	}
	read, attempt := r.RecordsOf(run.Engine), lastStartedAttempt(r.status, step).Number
	// If this fails or times out, the first answer stands.
	_ = wait.PollUntilContextTimeout(ctx, follow.RecordPollPeriod, follow.RecordTimeout, true, func(ctx context.Context) (bool, error) {
		if found != nil && (found.Sealed || hasFilesOf(found, attempt, wanted)) {
			return true, nil
		}
		again, readErr := read(ctx, run.Number)
		if again != nil {
			found, err = again, nil
		}
		return false, readErr
	})
	return found, err
}

// lastStartedAttempt is nil if no runner of the step may have started.
func lastStartedAttempt(status *v1alpha1.RunEngineStatus, step string) *v1alpha1.Attempt {
	for _, attempt := range slices.Backward(status.Attempts) {
		if attempt.Step == step && attempt.MayHaveStarted && attempt.PodName != "" {
			return &attempt
		}
	}
	// The status lists only the last few.
	if attempts, reached := describe.AttemptsByStep(status)[step]; reached && step != status.Step {
		return &v1alpha1.Attempt{Number: attempts.Last, Step: step, FinishTime: cmp.Or(enginestate.StatusOfStep(status.Steps, step).FinishTime, &metav1.Time{})}
	}
	return nil
}
