package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/internal/follow"
	"github.com/runengine/runengine/internal/record"
	"github.com/runengine/runengine/pkg/runner"
)

// podsAtOnce is how many workers' files are read at one time.
const podsAtOnce = 8

// keptFiles are what one place has of a runner's files.
type keptFiles struct {
	// source is a pod, a record or an attempt. It is empty until one has given them.
	source  string
	archive []byte
	problem string
}

// runFiles are those of one runner, or err says why they cannot be had.
type runFiles struct {
	keptFiles
	worker int32
	// folder is within the target. It is empty unless there can be other workers' files beside it.
	folder string
	pod    string
	err    error
}

// runnersOf lists those of an attempt that are wanted, and may have started. Only the latest attempt's workers say which have.
func runnersOf(status *v1alpha1.RunEngineStatus, attempt int32, only *workerFlag) (runners []runFiles, _ error) {
	if err := only.checkAgainst(len(status.Workers)); err != nil {
		return nil, err
	}
	if len(status.Workers) == 0 {
		return []runFiles{{}}, nil
	}
	for _, worker := range status.Workers {
		switch {
		case !worker.MayHaveStarted && attempt == enginestate.LatestAttempt(status).Number:
		case only.index == nil:
			runners = append(runners, runFiles{worker: worker.Index, folder: follow.WorkerName(worker.Index)})
		case *only.index == worker.Index:
			runners = append(runners, runFiles{worker: worker.Index})
		}
	}
	if len(runners) == 0 {
		return nil, errors.New("there are no files, because no such worker has started")
	}
	return runners, nil
}

// readFiles prefers what has been followed, and then the pod, which can hold more than a record.
func (p *plugin) readFiles(ctx context.Context, c *cluster, run namedRun, only *workerFlag, followed map[int32]keptFiles) (runners []runFiles, err error) {
	if run.isPresent() {
		if runners, err = c.readFilesOfPods(ctx, run, only, followed); err != nil {
			return nil, err
		}
		if run.engine.Status.Record == nil || !slices.ContainsFunc(runners, func(r runFiles) bool { return r.err != nil }) {
			return runners, nil
		}
	}
	found, err := c.awaitRecord(ctx, run, runners)
	var kept []v1alpha1.RecordedFiles
	if err == nil {
		p.console.warnOfRecord(found)
		if kept = record.Files(found); len(kept) == 0 {
			err = fmt.Errorf("record %s has no files", found.Name)
		}
	}
	if err != nil && runners == nil {
		return nil, err
	}
	if runners == nil {
		if runners, err = runnersWithoutPods(found, only); err != nil {
			return nil, err
		}
	}
	// Files of two attempts would pass for one result.
	anyOfLast := slices.ContainsFunc(runners, func(r runFiles) bool { return r.source != "" })
	if len(kept) > 0 {
		if last := lastStartedAttempt(&v1alpha1.RunEngineStatus{Attempts: found.Status.Attempts}); last != nil && last.Number > kept[0].Attempt && anyOfLast {
			kept = nil
		} else if last != nil && last.Number > kept[0].Attempt {
			p.console.Warn(fmt.Sprintf("These are the files of attempt %d. Those of attempt %d were not kept.", kept[0].Attempt, last.Number))
		}
	}
	for i := range runners {
		runners[i].fallBackOn(found, kept, err)
	}
	return runners, nil
}

func runnersWithoutPods(found *v1alpha1.RunRecord, only *workerFlag) ([]runFiles, error) {
	return runnersOf(&v1alpha1.RunEngineStatus{Attempts: found.Status.Attempts, Workers: found.Status.Workers}, record.Files(found)[0].Attempt, only)
}

func (r *runFiles) isIn(kept v1alpha1.RecordedFiles) bool {
	return ptr.Deref(kept.Worker, 0) == r.worker
}

func (r *runFiles) fallBackOn(found *v1alpha1.RunRecord, kept []v1alpha1.RecordedFiles, recordErr error) {
	switch i := slices.IndexFunc(kept, r.isIn); {
	case r.source != "":
	case recordErr != nil:
		r.err = afterPodErr(r.err, recordErr)
	case i < 0:
		r.err = afterPodErr(r.err, fmt.Errorf("record %s has no files of this worker", found.Name))
	default:
		r.keptFiles, r.err = keptFiles{"record " + found.Name, kept[i].Data, kept[i].Problem}, nil
	}
}

func hasFilesOf(found *v1alpha1.RunRecord, attempt int32, wanted []runFiles) bool {
	kept := slices.DeleteFunc(record.Files(found), func(kept v1alpha1.RecordedFiles) bool { return kept.Attempt < attempt })
	return !slices.ContainsFunc(wanted, func(r runFiles) bool { return r.err != nil && !slices.ContainsFunc(kept, r.isIn) })
}

func (c *cluster) readFilesOfPods(ctx context.Context, run namedRun, only *workerFlag, followed map[int32]keptFiles) ([]runFiles, error) {
	engine := run.engine
	attempt := lastStartedAttempt(&engine.Status)
	switch {
	case attempt == nil:
		return nil, fmt.Errorf("run %d has no files, because its runner has not started", run.number)
	case attempt.FinishTime == nil && !engine.Status.Phase.Final():
		return nil, fmt.Errorf("the pod of run %d has not ended, and its files come only then. To wait for it: %s", run.number, commandFor("wait", engine))
	}
	runners, err := runnersOf(&engine.Status, attempt.Number, only)
	origin := runner.Origin{Engine: types.NamespacedName{Name: engine.Name}, UID: engine.UID, Run: run.number, Attempt: attempt.Number}
	var reads errgroup.Group
	reads.SetLimit(podsAtOnce)
	for i := range runners {
		r := &runners[i]
		origin.Worker = r.worker
		if r.pod, r.keptFiles = origin.PodName(), followed[r.worker]; r.source == "" {
			reads.Go(func() error {
				r.keptFiles, r.err = c.readFilesOfPod(ctx, engine, r.pod)
				return nil
			})
		}
	}
	return runners, errors.Join(err, reads.Wait())
}

func afterPodErr(podErr, recordErr error) error {
	if podErr == nil {
		return recordErr
	}
	return fmt.Errorf("%w, and %w", podErr, recordErr)
}

// awaitRecord gives the manager time to save the files of a pod that has just gone.
func (c *cluster) awaitRecord(ctx context.Context, run namedRun, wanted []runFiles) (found *v1alpha1.RunRecord, err error) {
	found, err = c.requireRecord(ctx, run)
	if !run.isPresent() || !follow.RecordIsBeingWritten(&run.engine.Status) {
		return found, err
	}
	read, attempt := c.recordsOf(run.engine), lastStartedAttempt(&run.engine.Status).Number
	// If this fails or times out, the first answer stands.
	_ = wait.PollUntilContextTimeout(ctx, follow.RecordPollPeriod, follow.RecordTimeout, true, func(ctx context.Context) (bool, error) {
		if found != nil && (found.Sealed || hasFilesOf(found, attempt, wanted)) {
			return true, nil
		}
		again, readErr := read(ctx, run.number)
		if again != nil {
			found, err = again, nil
		}
		return false, readErr
	})
	return found, err
}

func lastStartedAttempt(status *v1alpha1.RunEngineStatus) *v1alpha1.Attempt {
	for _, attempt := range slices.Backward(status.Attempts) {
		if attempt.MayHaveStarted && attempt.PodName != "" {
			return &attempt
		}
	}
	return nil
}

func (c *cluster) readFilesOfPod(ctx context.Context, engine *v1alpha1.RunEngine, pod string) (keptFiles, error) {
	ctx, cancel := context.WithTimeout(ctx, follow.RecordTimeout)
	defer cancel()
	log, err := c.pods.GetLogs(pod, &corev1.PodLogOptions{Container: v1alpha1.FilesContainer}).Stream(ctx)
	switch {
	case err != nil && engine.Spec.Files == nil:
		return keptFiles{}, fmt.Errorf("engine %s keeps no files: set spec.files.path", engine.Name)
	case apierrors.IsNotFound(err) && engine.Status.Record == nil:
		return keptFiles{}, fmt.Errorf("pod %s is gone, and its files with it. With spec.records they outlast the pod", pod)
	case apierrors.IsNotFound(err):
		return keptFiles{}, fmt.Errorf("pod %s is gone", pod)
	case err != nil:
		return keptFiles{}, fmt.Errorf("the files of pod %s cannot be read: %s", pod, explain(err))
	}
	defer log.Close()
	archive, problem, err := files.FromLog(log, files.MaxArchiveBytes)
	if err != nil {
		return keptFiles{}, fmt.Errorf("the files of pod %s cannot be read: %w", pod, err)
	}
	return keptFiles{source: "pod " + pod, archive: archive, problem: problem}, nil
}

func (p *plugin) readFilesOfOwnRun(ctx context.Context, f *consoleFollower, log *follow.FilesLog, only *workerFlag) ([]runFiles, error) {
	run := namedRun{number: f.Outcome.Run, engine: f.Engine}
	if run.number == 0 {
		return nil, errors.New("the run never began")
	}
	texts, attempt := log.Await(ctx, run.number)
	followed := map[int32]keptFiles{}
	// The pods can be seen later than the run's end.
	if last := lastStartedAttempt(&f.RunStatus); last == nil || last.Number <= attempt {
		for worker, text := range texts {
			if archive, problem, err := files.FromLog(bytes.NewReader(text), files.MaxArchiveBytes); err == nil {
				followed[worker] = keptFiles{fmt.Sprintf("attempt %d", attempt), archive, problem}
			}
		}
	}
	runners, err := runnersOf(&f.RunStatus, attempt, only)
	for i := range runners {
		runners[i].keptFiles = followed[runners[i].worker]
	}
	if err == nil && !slices.ContainsFunc(runners, func(r runFiles) bool { return r.source == "" }) {
		return runners, nil
	}
	// The engine may have gone on to the next run, and then only the record has the others.
	others, err := p.readFiles(ctx, f.cluster, run, only, followed)
	if len(followed) == 0 || err == nil && run.isPresent() {
		return others, err
	}
	for i, own := range runners {
		if j := slices.IndexFunc(others, func(r runFiles) bool { return r.worker == own.worker }); own.source == "" && j >= 0 {
			runners[i] = others[j]
		} else if own.source == "" {
			runners[i].err = cmp.Or(err, errors.New("its files were not kept"))
		}
	}
	return runners, nil
}
