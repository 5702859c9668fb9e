package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/record"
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

// RunFiles are those of one runner, or err says why they cannot be had.
type RunFiles struct {
	KeptFiles
	Worker, Retry int32
	// Folder is within the target. It is empty unless there can be other workers' files beside it.
	Folder string
	Err    error
}

// FilesWanted says whose files to read.
type FilesWanted struct {
	// Worker is nil for all.
	Worker *int32
	// Followed are those that were read while the run went on, by worker.
	Followed map[int32]KeptFiles
	// Alike keeps the names of workers' pods out of sources and errors, so that the same words can be said once for all.
	Alike bool
}

// RunnersOf lists those of an attempt that are wanted, and may have started. Only the latest attempt's workers say which have.
func RunnersOf(status *v1alpha1.RunEngineStatus, attempt int32, only *int32) (runners []RunFiles, _ error) {
	total := enginestate.TotalWorkers(status)
	if err := CheckWorker(only, total); err != nil {
		return nil, err
	}
	if enginestate.QueueOf(status) == nil {
		return []RunFiles{{}}, nil
	}
	workers := status.Workers
	if attempt != enginestate.LatestAttempt(status).Number {
		workers = nil
		for index := range int32(min(total, enginestate.ShortQueue)) {
			workers = append(workers, v1alpha1.WorkerStatus{Index: index, MayHaveStarted: true})
		}
	}
	for _, worker := range workers {
		switch {
		case !worker.MayHaveStarted:
		case only == nil:
			runners = append(runners, RunFiles{Worker: worker.Index, Retry: worker.Retry, Folder: follow.WorkerName(worker.Index)})
		case *only == worker.Index:
			runners = append(runners, RunFiles{Worker: worker.Index, Retry: worker.Retry})
		}
	}
	if len(runners) == 0 {
		return nil, errors.New("there are no files, because no such worker has started")
	}
	return runners, nil
}

// ReadFiles prefers what has been followed, and then the pod, which can hold more than a record.
func (c *Client) ReadFiles(ctx context.Context, run NamedRun, wanted FilesWanted) (runners []RunFiles, err error) {
	if run.IsPresent() {
		runners, err = c.readFilesOfPods(ctx, run, wanted)
		if err != nil {
			return nil, err
		}
		if run.Engine.Status.Record == nil || !slices.ContainsFunc(runners, func(r RunFiles) bool { return r.Err != nil }) {
			return runners, nil
		}
	}
	found, err := c.awaitRecord(ctx, run, runners)
	var kept []v1alpha1.RecordedFiles
	var recorded *v1alpha1.RunEngineStatus
	if err == nil {
		c.WarnOfRecord(found)
		recorded = describe.StatusInRecord(found)
		kept = record.Files(found)
		if len(kept) == 0 {
			err = fmt.Errorf("record %s has no files", found.Name)
		}
	}
	if err != nil && runners == nil {
		return nil, err
	}
	if runners == nil {
		runners, err = RunnersOf(recorded, kept[0].Attempt, wanted.Worker)
		if err != nil {
			return nil, err
		}
	}
	// Files of two attempts would pass for one result.
	anyOfLast := slices.ContainsFunc(runners, func(r RunFiles) bool { return r.Source != "" })
	if len(kept) > 0 {
		if last := LastStartedAttempt(recorded); last != nil && last.Number > kept[0].Attempt && anyOfLast {
			kept = nil
		} else if last != nil && last.Number > kept[0].Attempt {
			c.listener.Warn(fmt.Sprintf("These are the files of attempt %d. Those of attempt %d were not kept.", kept[0].Attempt, last.Number))
		}
	}
	for i := range runners {
		runners[i].fallBackOn(found, kept, err)
	}
	return runners, nil
}

// isIn is false for the files of an earlier pod of the worker, which would pass for its result.
func (r *RunFiles) isIn(kept v1alpha1.RecordedFiles) bool {
	return ptr.Deref(kept.Worker, 0) == r.Worker && kept.Retry >= r.Retry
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

func (c *Client) readFilesOfPods(ctx context.Context, run NamedRun, wanted FilesWanted) ([]RunFiles, error) {
	engine := run.Engine
	attempt := LastStartedAttempt(&engine.Status)
	switch {
	case attempt == nil:
		return nil, fmt.Errorf("run %d has no files, because its runner has not started", run.Number)
	case attempt.FinishTime == nil && !engine.Status.Phase.Final():
		return nil, fmt.Errorf("the pod of run %d has not ended, and its files come only then. To wait for it: %s", run.Number, describe.CommandFor("wait", engine))
	}
	runners, err := RunnersOf(&engine.Status, attempt.Number, wanted.Worker)
	workqueue.ParallelizeUntil(context.WithoutCancel(ctx), podsAtOnce, len(runners), func(i int) {
		r := &runners[i]
		pod := runner.Slot{Engine: types.NamespacedName{Name: engine.Name}, UID: engine.UID, Run: run.Number, Attempt: attempt.Number, Worker: r.Worker, Retry: r.Retry}.PodName()
		r.KeptFiles = wanted.Followed[r.Worker]
		if r.Source == "" {
			r.KeptFiles, r.Err = c.readFilesOfPod(ctx, engine, pod, wanted.Alike && r.Folder != "")
		}
	})
	return runners, err
}

func afterPodErr(podErr, recordErr error) error {
	if podErr == nil {
		return recordErr
	}
	return fmt.Errorf("%w, and %w", podErr, recordErr)
}

// awaitRecord gives the manager time to save the files of a pod that has just gone.
func (c *Client) awaitRecord(ctx context.Context, run NamedRun, wanted []RunFiles) (found *v1alpha1.RunRecord, err error) {
	found, err = c.RequireRecord(ctx, run)
	if !run.IsPresent() || !follow.RecordIsBeingWritten(&run.Engine.Status) {
		return found, err
	}
	read, attempt := c.RecordsOf(run.Engine), LastStartedAttempt(&run.Engine.Status).Number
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

// LastStartedAttempt is nil if no runner may have started.
func LastStartedAttempt(status *v1alpha1.RunEngineStatus) *v1alpha1.Attempt {
	for _, attempt := range slices.Backward(status.Attempts) {
		if attempt.MayHaveStarted && attempt.PodName != "" {
			return &attempt
		}
	}
	return nil
}

func (c *Client) readFilesOfPod(ctx context.Context, engine *v1alpha1.RunEngine, name string, alike bool) (KeptFiles, error) {
	ctx, cancel := context.WithTimeout(ctx, follow.RecordTimeout)
	defer cancel()
	source, pod := "pod "+name, "pod "+name
	if alike {
		source, pod = "their pods", "the pod"
	}
	log, key, err := c.openFilesLog(ctx, name)
	switch {
	case err != nil && engine.Spec.Files == nil:
		return KeptFiles{}, fmt.Errorf("engine %s keeps no files: set spec.files.path", engine.Name)
	case apierrors.IsNotFound(err) && engine.Status.Record == nil:
		return KeptFiles{}, fmt.Errorf("%s is gone, and its files with it. With spec.records they outlast the pod", pod)
	case apierrors.IsNotFound(err):
		return KeptFiles{}, fmt.Errorf("%s is gone", pod)
	case err != nil:
		return KeptFiles{}, fmt.Errorf("the files of %s cannot be read: %s", pod, describe.Error(err))
	}
	defer log.Close()
	archive, problem, err := files.FromLog(log, key, files.MaxArchiveBytes)
	if err != nil {
		return KeptFiles{}, fmt.Errorf("the files of %s cannot be read: %w", pod, err)
	}
	return KeptFiles{Source: source, Archive: archive, Problem: problem}, nil
}

func (c *Client) openFilesLog(ctx context.Context, name string) (io.ReadCloser, files.Key, error) {
	pod, err := c.Pods.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, "", err
	}
	log, err := c.Pods.GetLogs(name, &corev1.PodLogOptions{Container: v1alpha1.FilesContainer}).Stream(ctx)
	return log, runner.FilesKey(pod), err
}
