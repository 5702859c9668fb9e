package verbs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/printer"
)

func (p *plugin) filesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "files NAME --to DIR",
		Short: "Save the files that the runner left in spec.files.path",
		Long: `Save the files that the run's last runner left in spec.files.path: from its pod, or
else from the run's record, also for an engine that is gone. Files of the same name are
replaced. The exit code is 125 if there are none, or if one cannot be written.

With spec.workers, each worker's go to a folder of their own, such as worker-0.`,
		Example: "  kubectl runengine files load --run 12 --to out/",
	}
	target := cmd.Flags().String("to", "", "The folder to write to, which is created if need be")
	utilruntime.Must(cmd.MarkFlagDirname("to"))
	var worker *int32
	addWorkerFlag(cmd, &worker, "Save only this worker's files, counted from 0, with no folder of their own")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *target == "" {
			return errors.New("say where the files go with --to DIR")
		}
		return nil
	}
	return p.withRun(cmd, func(ctx context.Context, c *cluster.Client, run cluster.NamedRun) error {
		found, err := c.ReadFiles(ctx, run, cluster.FilesWanted{Worker: worker, Alike: true})
		if err != nil {
			return err
		}
		return p.saveFiles(found, *target)
	})
}

func (p *plugin) saveFiles(runners []cluster.RunFiles, target string) error {
	if len(runners) == 0 {
		return errors.New("there are no files")
	}
	if runners[0].Folder != "" {
		return p.saveFilesByWorker(runners, target)
	}
	found := runners[0]
	if len(found.Archive) == 0 {
		return cmp.Or(found.Err, errors.New(cmp.Or(found.Problem, found.Source+" has no files")))
	}
	written, err := files.Unpack(bytes.NewReader(found.Archive), target, ".")
	p.console.Note(fmt.Sprintf("Saved %s from %s to %s.", describe.Count(len(written), "file"), found.Source, target))
	if found.Problem != "" {
		p.console.Warn(found.Problem)
	}
	return err
}

// saveFilesByWorker goes on past a worker whose files cannot be had. It says each problem once, with the workers that have it.
func (p *plugin) saveFilesByWorker(runners []cluster.RunFiles, target string) error {
	var (
		saved, withFiles  int
		sources, problems []string
		failed            []int32
		workersWith       = map[string][]int32{}
	)
	for _, r := range runners {
		written, err := files.Unpack(bytes.NewReader(r.Archive), target, r.Folder)
		saved += len(written)
		if len(written) > 0 {
			withFiles, sources = withFiles+1, append(sources, r.Source)
		}
		problem := r.Problem
		if err = cmp.Or(r.Err, err); err != nil {
			failed, problem = append(failed, r.Worker), text.Paragraph(problem, describe.Error(err))
		}
		workersWith[problem] = append(workersWith[problem], r.Worker)
		if problem != "" && !slices.Contains(problems, problem) {
			problems = append(problems, problem)
		}
	}
	slices.Sort(sources)
	if saved > 0 {
		p.console.Note(fmt.Sprintf("Saved %s of %s from %s to %s, in a folder for each.",
			describe.Count(saved, "file"), describe.Count(withFiles, "worker"), strings.Join(slices.Compact(sources), " and "), target))
	}
	var unnamed []int32
	for i, problem := range problems {
		if i < printer.MaxRows {
			p.console.Warn(fmt.Sprintf("Of %s: %s", nameWorkers(workersWith[problem]), problem))
		} else {
			unnamed = append(unnamed, workersWith[problem]...)
		}
	}
	slices.Sort(unnamed)
	if len(unnamed) > 0 {
		p.console.Warn(fmt.Sprintf("Files of %s are missing too. With --worker N, the cause is named.", nameWorkers(unnamed)))
	}
	switch {
	case len(failed) > 0:
		return fmt.Errorf("files of %s could not be saved", nameWorkers(failed))
	case saved == 0:
		return errors.New("no worker has files")
	}
	return nil
}

func nameWorkers(indexes []int32) string {
	if len(indexes) == 1 {
		return "worker " + describe.Ranges(indexes)
	}
	return "workers " + describe.Ranges(indexes)
}

// saveFilesOrWarn only warns, since the exit code is the run's. A signal gives the files up.
func (p *plugin) saveFilesOrWarn(ctx context.Context, o *followOptions, signals <-chan os.Signal, read func(ctx context.Context, only *int32) ([]cluster.RunFiles, error)) {
	if o.filesTo == "" {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-signals:
			cancel()
		case <-ctx.Done():
		}
	}()
	found, err := read(ctx, o.worker)
	if err == nil {
		err = p.saveFiles(found, o.filesTo)
	}
	if err != nil {
		p.console.Warn(text.Paragraph("--files-to: " + describe.Error(err)))
	}
}

// collectFiles reads them while the run goes on, if they are to be saved.
func (f *consoleFollower) collectFiles(ctx context.Context, o *followOptions) {
	if o.filesTo != "" {
		f.files = follow.NewFilesLog(ctx, f.cluster.Pods, o.worker)
		f.OnPod = f.files.Observe
	}
}

func (f *consoleFollower) readOwnFiles(ctx context.Context, only *int32) ([]cluster.RunFiles, error) {
	run := cluster.NamedRun{Number: f.Outcome.Run, Engine: f.Engine}
	if run.Number == 0 {
		return nil, errors.New("the run never began")
	}
	texts, attempt := f.files.Await(ctx, run.Number)
	followed := map[int32]cluster.KeptFiles{}
	// The pods can be seen later than the run's end.
	if last := cluster.LastStartedAttempt(&f.RunStatus); last == nil || last.Number <= attempt {
		for worker, sealed := range texts {
			if attempt == enginestate.LatestAttempt(&f.RunStatus).Number && sealed.Retry < describe.ListedWorker(&f.RunStatus, worker).Retry {
				continue
			}
			if archive, problem, err := files.FromLog(bytes.NewReader(sealed.Log), sealed.Key, files.MaxArchiveBytes); err == nil {
				followed[worker] = cluster.KeptFiles{Source: fmt.Sprintf("attempt %d", attempt), Archive: archive, Problem: problem}
			}
		}
	}
	runners, err := cluster.RunnersOf(&f.RunStatus, attempt, only)
	for i := range runners {
		runners[i].KeptFiles = followed[runners[i].Worker]
	}
	if err == nil && !slices.ContainsFunc(runners, func(r cluster.RunFiles) bool { return r.Source == "" }) {
		return runners, nil
	}
	// The engine may have gone on to the next run, and then only the record has the others.
	others, err := f.cluster.ReadFiles(ctx, run, cluster.FilesWanted{Worker: only, Followed: followed, Alike: true})
	if len(followed) == 0 || err == nil && run.IsPresent() {
		return others, err
	}
	for i, own := range runners {
		if j := slices.IndexFunc(others, func(r cluster.RunFiles) bool { return r.Worker == own.Worker }); own.Source == "" && j >= 0 {
			runners[i] = others[j]
		} else if own.Source == "" {
			runners[i].Err = cmp.Or(err, errors.New("its files were not kept"))
		}
	}
	return runners, nil
}
