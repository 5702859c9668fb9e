package verbs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
	batchv1 "k8s.io/api/batch/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/printer"
)

type runOptions struct {
	source
	followOptions
}

func (p *plugin) runCommand() *cobra.Command {
	var o runOptions
	cmd := &cobra.Command{
		Use:   "run (NAME --image IMAGE [-- COMMAND...] | NAME --from (job/X | FILE) | -f FILE)",
		Short: "Create an engine and follow its run",
		Long: `Create an engine and follow its run: the runner's log on stdout, all else on stderr.

An interrupt stops the run and waits for its cleanup; a second one kills it.

The exit code is the runner's. Where the runner is not to blame, it is 124 for a
timeout, 130 for a stop or for a file that another has superseded, and 125 for any
other failure or an unfinished cleanup.`,
		Example: `  kubectl runengine run greet --image busybox:1.36 -- echo hello
  kubectl runengine run -f config/samples/hello.yaml
  kubectl runengine run tonight --from cronjob/nightly --dry-run=client -o yaml
  kubectl runengine run nightly --from cronjob/nightly --keep-schedule`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); dash >= 0 {
				args, o.command = args[:dash], args[dash:]
			}
			if len(args) > 1 {
				return fmt.Errorf("unexpected argument %q: put -- before the command", args[1])
			}
			if len(args) == 1 {
				o.name = args[0]
			}
			return p.run(cmd.Context(), &o, cmd.InOrStdin())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.image, "image", "", "The image to run")
	flags.StringVarP(&o.file, "filename", "f", "", "Apply this file, or - for stdin: one engine, and any other objects")
	flags.StringVar(&o.from, "from", "", "Copy job/NAME, cronjob/NAME, or the Job or CronJob in a file, or - for stdin")
	flags.StringVar(&o.runnerContainer, "runner-container", "", "With --from, let this container alone decide, and take the others for sidecars")
	flags.StringArrayVar(&o.env, "env", nil, "Set NAME=VALUE in the runner, over what a file or a Job says; can be repeated")
	flags.DurationVar(&o.timeout, "timeout", 0, "End the run as TimedOut after this long")
	flags.BoolVar(&o.keepSchedule, "keep-schedule", false, "With --from, move the CronJob's schedule to the engine: suspend the CronJob, and start nothing now")
	o.addFlags(cmd, "engine")
	completeFlag(cmd, "from", p.complete(func(ctx context.Context, c *cluster.Client, _ []string) []string {
		batch := batchv1.SchemeGroupVersion
		return append(listNames(ctx, c, batch.WithResource("jobs"), "job/"), listNames(ctx, c, batch.WithResource("cronjobs"), "cronjob/")...)
	}))
	return p.reporting(o.report, cmd)
}

func (p *plugin) run(ctx context.Context, o *runOptions, stdin io.Reader) error {
	if o.keepSchedule && o.needsRunsEnd() {
		return errors.New("--files-to and --junit need a run, and --keep-schedule starts none")
	}
	o.detach = o.detach || o.keepSchedule
	if err := o.validateFlags(); err != nil {
		return err
	}
	m, err := p.buildManifest(ctx, &o.source, stdin)
	if err != nil {
		return err
	}
	if o.filesTo != "" && m.engine.Spec.Files == nil {
		return fmt.Errorf("%w, from a file", errNoFilesPath)
	}
	if err := cluster.CheckWorkerIn(o.worker, &m.engine.Spec); err != nil {
		return err
	}
	if err := o.prepare(); err != nil {
		return err
	}
	if o.dryRun == dryRunClient {
		return p.printManifest(o.output, m)
	}
	c, err := p.connect(m.engine.Namespace)
	if err != nil {
		return err
	}
	s := &submission{plugin: p, manifest: m, cluster: c, fromFile: o.file != "", dryRun: o.dryRun == dryRunServer}
	if err := s.prepare(ctx); err != nil {
		return err
	}
	signals := o.catchSignals(ctx)
	engine, err := s.writeEngine(ctx, s.dryRun)
	if err != nil {
		return err
	}
	if engine.DeletionTimestamp != nil {
		return describe.BeingDeleted(engine)
	}
	if s.previous != nil && s.previous.UID != engine.UID {
		// It was deleted meanwhile, and its runs were not this engine's.
		s.previous = nil
	}
	p.console.Note(s.describe(engine))
	engine, err = s.takeOverSchedule(ctx, engine)
	if err != nil {
		return err
	}
	switch startsNothing := asksForNoRun(&engine.Spec, s.previous == nil); {
	case startsNothing && o.follows():
		// The run of a tick, or of someone's request, says nothing of this command.
		return fmt.Errorf("the engine is stored, but that starts no run. %s With --detach that is no error. To run it now: %s",
			describe.NextRun(engine, time.Now()), describe.CommandToRun(engine))
	case o.follows():
		return p.followSubmission(ctx, o, s, engine, signals)
	case startsNothing:
		p.console.Note("Nothing was started. " + describe.NextRun(engine, time.Now()))
	}
	return o.output.Print(engine)
}

func (p *plugin) followSubmission(ctx context.Context, o *runOptions, s *submission, engine *v1alpha1.RunEngine, signals <-chan os.Signal) error {
	// Only a file is a claim about the work. The run of a command line may be corrected while it waits.
	run := follow.LatestRun(engine)
	if s.fromFile {
		run = follow.RunForSpec(engine)
	}
	f := p.newFollower(s.cluster, engine, run)
	if err := f.followOwnRun(ctx, &o.followOptions, signals); err != nil {
		return err
	}
	outcome := *f.Outcome
	// An earlier run's result says nothing of the work in the file.
	if (f.Run.Outdated() || s.changedInputsOf(outcome)) && !f.interrupted.Load() {
		return editHasNotRun(engine, outcome.Run, "those in "+o.file)
	}
	if s.previous != nil && s.previous.Status.Phase.Final() && s.previous.Status.Run == outcome.Run {
		p.console.Note(fmt.Sprintf("Nothing was started: run %d had already ended. To run again: %s", outcome.Run, describe.CommandToRun(engine)))
	}
	p.saveFilesOrWarn(ctx, &o.followOptions, signals, f.readOwnFiles)
	return exitFor(outcome)
}

// printManifest prints a stream that kubectl apply takes, in the order in which run applies it.
func (p *plugin) printManifest(o *printer.Objects, m manifest) error {
	if !o.Wanted() {
		p.console.Note("Nothing was sent (dry run). Add -o yaml to see the manifest.")
	}
	if m.cronJob != nil {
		p.console.Note(noteStaysSuspended)
	}
	for _, doc := range m.otherObjects {
		if err := printer.PrintValue(o, json.RawMessage(doc.raw)); err != nil {
			return err
		}
	}
	return o.Print(m.engine)
}

// asksForNoRun reports whether applying the spec starts nothing, so that no run is its answer.
func asksForNoRun(spec *v1alpha1.RunEngineSpec, isNew bool) bool {
	reruns := !isNew && (spec.RunID != "" || len(spec.RerunOn) > 0)
	asks := enginestate.RunsOnCreate(spec) || reruns || enginestate.AsksForRun(spec.EngineState)
	return !asks || enginestate.NeedsRequest(spec)
}
