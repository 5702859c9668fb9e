package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/internal/follow"
	"github.com/runengine/runengine/internal/text"
)

func (p *plugin) filesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "files NAME --to DIR",
		Short: "Save the files that the runner left in spec.files.path",
		Long: `Save the files that the run's last runner left in spec.files.path: from its pod, or
else from the run's record, also for an engine that is gone. Files of the same name are
replaced. The exit code is 125 if there are none, or if one cannot be written.`,
		Example: "  kubectl runengine files load --run 12 --to out/",
	}
	target := cmd.Flags().String("to", "", "The folder to write to, which is created if need be")
	utilruntime.Must(cmd.MarkFlagDirname("to"))
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *target == "" {
			return errors.New("say where the files go with --to DIR")
		}
		return nil
	}
	return p.withRun(cmd, func(ctx context.Context, c *cluster, run namedRun) error {
		found, err := p.readFiles(ctx, c, run)
		if err != nil {
			return err
		}
		return p.saveFiles(found, *target)
	})
}

// runFiles are those of one runner.
type runFiles struct {
	// source is a pod, a record or an attempt.
	source  string
	archive []byte
	problem string
}

// readFiles prefers the pod, which can hold more than a record.
func (p *plugin) readFiles(ctx context.Context, c *cluster, run namedRun) (runFiles, error) {
	var podErr error
	if run.isPresent() {
		status := &run.engine.Status
		switch attempt := lastStartedAttempt(status); {
		case attempt == nil:
			return runFiles{}, fmt.Errorf("run %d has no files, because its runner has not started", run.number)
		case attempt.FinishTime == nil && !status.Phase.Final():
			return runFiles{}, fmt.Errorf("the pod of run %d has not ended, and its files come only then. To wait for it: %s", run.number, commandFor("wait", run.engine))
		default:
			var found runFiles
			if found, podErr = c.readFilesOfPod(ctx, run.engine, attempt.PodName); podErr == nil || status.Record == nil {
				return found, podErr
			}
		}
	}
	found, err := c.awaitRecord(ctx, run)
	if err != nil {
		return runFiles{}, afterPodErr(podErr, err)
	}
	p.console.warnOfRecord(found)
	if found.Files == nil {
		return runFiles{}, afterPodErr(podErr, fmt.Errorf("record %s has no files", found.Name))
	}
	if last := lastStartedAttempt(&v1alpha1.RunEngineStatus{Attempts: found.Status.Attempts}); last != nil && last.Number > found.Files.Attempt {
		p.console.Warn(fmt.Sprintf("These are the files of attempt %d. Those of attempt %d were not kept.", found.Files.Attempt, last.Number))
	}
	return runFiles{"record " + found.Name, found.Files.Data, found.Files.Problem}, nil
}

func afterPodErr(podErr, recordErr error) error {
	if podErr == nil {
		return recordErr
	}
	return fmt.Errorf("%w, and %w", podErr, recordErr)
}

// awaitRecord gives the manager time to save the files of a pod that has just gone.
func (c *cluster) awaitRecord(ctx context.Context, run namedRun) (found *v1alpha1.RunRecord, err error) {
	found, err = c.requireRecord(ctx, run)
	if !run.isPresent() || !follow.RecordIsBeingWritten(&run.engine.Status) {
		return found, err
	}
	read, attempt := c.recordsOf(run.engine), lastStartedAttempt(&run.engine.Status).Number
	// If this fails or times out, the first answer stands.
	_ = wait.PollUntilContextTimeout(ctx, follow.RecordPollPeriod, follow.RecordTimeout, true, func(ctx context.Context) (bool, error) {
		if found != nil && (found.Sealed || found.Files != nil && found.Files.Attempt >= attempt) {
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

func (c *cluster) readFilesOfPod(ctx context.Context, engine *v1alpha1.RunEngine, pod string) (runFiles, error) {
	ctx, cancel := context.WithTimeout(ctx, follow.RecordTimeout)
	defer cancel()
	log, err := c.pods.GetLogs(pod, &corev1.PodLogOptions{Container: v1alpha1.FilesContainer}).Stream(ctx)
	switch {
	case err != nil && engine.Spec.Files == nil:
		return runFiles{}, fmt.Errorf("engine %s keeps no files: set spec.files.path", engine.Name)
	case apierrors.IsNotFound(err) && engine.Status.Record == nil:
		return runFiles{}, fmt.Errorf("pod %s is gone, and its files with it. With spec.records they outlast the pod", pod)
	case apierrors.IsNotFound(err):
		return runFiles{}, fmt.Errorf("pod %s is gone", pod)
	case err != nil:
		return runFiles{}, fmt.Errorf("the files of pod %s cannot be read: %s", pod, explain(err))
	}
	defer log.Close()
	archive, problem, err := files.FromLog(log, files.MaxArchiveBytes)
	if err != nil {
		return runFiles{}, fmt.Errorf("the files of pod %s cannot be read: %w", pod, err)
	}
	return runFiles{"pod " + pod, archive, problem}, nil
}

func (p *plugin) saveFiles(found runFiles, target string) error {
	if len(found.archive) == 0 {
		return errors.New(cmp.Or(found.problem, found.source+" has no files"))
	}
	written, err := files.Unpack(bytes.NewReader(found.archive), target)
	p.console.Note(fmt.Sprintf("Saved %s from %s to %s.", count(len(written), "file"), found.source, target))
	if found.problem != "" {
		p.console.Warn(found.problem)
	}
	return err
}

// saveFilesOrWarn only warns, since the exit code is the run's. A signal gives the files up.
func (p *plugin) saveFilesOrWarn(ctx context.Context, target string, signals <-chan os.Signal, read func(context.Context) (runFiles, error)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-signals:
			cancel()
		case <-ctx.Done():
		}
	}()
	found, err := read(ctx)
	if err == nil {
		err = p.saveFiles(found, target)
	}
	if err != nil {
		p.console.Warn(text.Paragraph("--files-to: " + explain(err)))
	}
}

func (p *plugin) readFilesOfOwnRun(ctx context.Context, f *consoleFollower, log *follow.FilesLog) (runFiles, error) {
	run := f.Outcome.Run
	if run == 0 {
		return runFiles{}, errors.New("the run never began")
	}
	followed, attempt := log.Await(ctx, run)
	// The pods can be seen later than the run's end.
	last := lastStartedAttempt(&f.RunStatus)
	if archive, problem, err := files.FromLog(bytes.NewReader(followed), files.MaxArchiveBytes); err == nil && (last == nil || last.Number <= attempt) {
		return runFiles{fmt.Sprintf("attempt %d", attempt), archive, problem}, nil
	}
	return p.readFiles(ctx, f.cluster, namedRun{number: run, engine: f.Engine})
}
