package verbs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/internal/files"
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

Each step with a pod of its own has a folder, and so has each worker, as in
migrate/worker-0. The one that --step or --worker chooses has none.`,
		Example: "  kubectl runengine files load --run 12 --to out/",
	}
	target := cmd.Flags().String("to", "", "The folder to write to, which is created if need be")
	utilruntime.Must(cmd.MarkFlagDirname("to"))
	var worker *int32
	addWorkerFlag(cmd, &worker, "Save only this worker's files, counted from 0, with no folder of their own")
	var step string
	p.addStepFlag(cmd, &step, "Save only this step's files, with no folder of their own")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *target == "" {
			return errors.New("say where the files go with --to DIR")
		}
		return nil
	}
	return p.withRun(cmd, func(ctx context.Context, c *cluster.Client, run cluster.NamedRun) error {
		found, err := c.ReadFiles(ctx, run, cluster.FilesWanted{Step: step, Worker: worker, Alike: true})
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
		return p.saveFilesInFolders(runners, target)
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

// saveFilesInFolders goes on past a runner whose files cannot be had. It says each problem once, with the runners that have it.
func (p *plugin) saveFilesInFolders(runners []cluster.RunFiles, target string) error {
	var (
		saved             int
		sources, problems []string
		failed            []cluster.RunFiles
		runnersWith       = map[string][]cluster.RunFiles{}
		withFiles         = sets.New[string]()
	)
	// Files are counted by their outermost folders.
	noun := "worker"
	if first := runners[0]; !first.AmongWorkers || path.Dir(first.Folder) != "." {
		noun = "step"
	}
	for _, r := range runners {
		written, err := files.Unpack(bytes.NewReader(r.Archive), target, r.Folder)
		saved += len(written)
		if outermost, _, _ := strings.Cut(r.Folder, "/"); len(written) > 0 {
			withFiles, sources = withFiles.Insert(outermost), append(sources, r.Source)
		}
		problem := r.Problem
		if err = cmp.Or(r.Err, err); err != nil {
			failed, problem = append(failed, r), text.Paragraph(problem, describe.Error(err))
		}
		runnersWith[problem] = append(runnersWith[problem], r)
		if problem != "" && !slices.Contains(problems, problem) {
			problems = append(problems, problem)
		}
	}
	slices.Sort(sources)
	if saved > 0 {
		p.console.Note(fmt.Sprintf("Saved %s of %s from %s to %s, in a folder for each.",
			describe.Count(saved, "file"), describe.Count(withFiles.Len(), noun), strings.Join(slices.Compact(sources), " and "), target))
	}
	p.warnOfFiles(problems, runnersWith)
	switch {
	case len(failed) > 0:
		return fmt.Errorf("files of %s could not be saved", nameRunners(failed))
	case saved == 0:
		return fmt.Errorf("no %s has files", noun)
	}
	return nil
}

func (p *plugin) warnOfFiles(problems []string, runnersWith map[string][]cluster.RunFiles) {
	var unnamed []cluster.RunFiles
	for i, problem := range problems {
		if i < printer.MaxRows {
			p.console.Warn(fmt.Sprintf("Of %s: %s", nameRunners(runnersWith[problem]), problem))
		} else {
			unnamed = append(unnamed, runnersWith[problem]...)
		}
	}
	if len(unnamed) > 0 {
		p.console.Warn(fmt.Sprintf("Files of %s are missing too. With %s--worker N, the cause is named.", nameRunners(unnamed), text.OnlyIf(unnamed[0].Step != "", "--step NAME and ")))
	}
}

// nameRunners is as in "workers 0-3", or "step backup and worker 2 of step migrate".
func nameRunners(runners []cluster.RunFiles) string {
	var whole, withWorkers, names []string
	workers := map[string][]int32{}
	for _, r := range runners {
		switch {
		case !r.AmongWorkers:
			whole = append(whole, r.Step)
			continue
		case workers[r.Step] == nil:
			withWorkers = append(withWorkers, r.Step)
		}
		workers[r.Step] = append(workers[r.Step], r.Worker)
	}
	if len(whole) > 0 {
		names = append(names, describe.NameSteps(whole))
	}
	for _, step := range withWorkers {
		slices.Sort(workers[step])
		names = append(names, nameWorkers(workers[step])+text.OnlyIf(step != "", " of step "+step))
	}
	return strings.Join(names, " and ")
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
	return f.cluster.ReadFollowedFiles(ctx, run, &f.RunStatus, f.files.Await(ctx, run.Number), only)
}
