package cli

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
	"github.com/runengine/runengine/internal/text"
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
	worker := addWorkerFlag(cmd, "Save only this worker's files, counted from 0, with no folder of their own")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *target == "" {
			return errors.New("say where the files go with --to DIR")
		}
		return nil
	}
	return p.withRun(cmd, func(ctx context.Context, c *cluster, run namedRun) error {
		found, err := p.readFiles(ctx, c, run, worker, nil)
		if err != nil {
			return err
		}
		return p.saveFiles(found, *target)
	})
}

func (p *plugin) saveFiles(runners []runFiles, target string) error {
	if len(runners) == 0 {
		return errors.New("there are no files")
	}
	if runners[0].folder != "" {
		return p.saveFilesByWorker(runners, target)
	}
	found := runners[0]
	if len(found.archive) == 0 {
		return cmp.Or(found.err, errors.New(cmp.Or(found.problem, found.source+" has no files")))
	}
	written, err := files.Unpack(bytes.NewReader(found.archive), target)
	p.console.Note(fmt.Sprintf("Saved %s from %s to %s.", count(len(written), "file"), found.source, target))
	if found.problem != "" {
		p.console.Warn(found.problem)
	}
	return err
}

// saveFilesByWorker goes on past a worker whose files cannot be had. It says each problem once, with the workers that have it.
func (p *plugin) saveFilesByWorker(runners []runFiles, target string) error {
	var (
		saved, withFiles  int
		sources, problems []string
		failed            []int32
		workersWith       = map[string][]int32{}
	)
	for _, r := range runners {
		written, err := files.UnpackIn(bytes.NewReader(r.archive), target, r.folder)
		if saved += len(written); len(written) > 0 {
			withFiles, sources = withFiles+1, append(sources, strings.Replace(r.source, "pod "+r.pod, "their pods", 1))
		}
		problem := r.problem
		if err = cmp.Or(r.err, err); err != nil {
			failed, problem = append(failed, r.worker), text.Paragraph(problem, explain(err))
		}
		if r.pod != "" {
			problem = strings.ReplaceAll(problem, "pod "+r.pod, "the pod")
		}
		if workersWith[problem] = append(workersWith[problem], r.worker); problem != "" && !slices.Contains(problems, problem) {
			problems = append(problems, problem)
		}
	}
	if slices.Sort(sources); saved > 0 {
		p.console.Note(fmt.Sprintf("Saved %s of %s from %s to %s, in a folder for each.",
			count(saved, "file"), count(withFiles, "worker"), strings.Join(slices.Compact(sources), " and "), target))
	}
	var unnamed []int32
	for i, problem := range problems {
		if i < maxRows {
			p.console.Warn(fmt.Sprintf("Of %s: %s", nameWorkers(workersWith[problem]), problem))
		} else {
			unnamed = append(unnamed, workersWith[problem]...)
		}
	}
	if slices.Sort(unnamed); len(unnamed) > 0 {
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
		return "worker " + ranges(indexes)
	}
	return "workers " + ranges(indexes)
}

// saveFilesOrWarn only warns, since the exit code is the run's. A signal gives the files up.
func (p *plugin) saveFilesOrWarn(ctx context.Context, target string, signals <-chan os.Signal, read func(context.Context) ([]runFiles, error)) {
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
