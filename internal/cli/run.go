package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"
	batchv1 "k8s.io/api/batch/v1"

	"github.com/runengine/runengine/internal/follow"
)

const (
	dryRunNone   = "none"
	dryRunClient = "client"
	dryRunServer = "server"
)

var dryRuns = []string{dryRunNone, dryRunClient, dryRunServer}

type runOptions struct {
	source
	detach         bool
	dryRun         string
	output         *output
	managerTimeout *time.Duration
}

func (p *plugin) runCommand() *cobra.Command {
	var o runOptions
	cmd := &cobra.Command{
		Use:   "run (NAME --image IMAGE [-- COMMAND...] | NAME --from job/X | -f FILE)",
		Short: "Create an engine and follow its run",
		Long: `Create an engine and follow its run: the runner's log on stdout, all else on stderr.

An interrupt stops the run and waits for its cleanup; a second one kills it.

The exit code is the runner's. Where the runner is not to blame, it is 124 for a
timeout, 130 for a stop or for a file that another has superseded, and 125 for any
other failure or an unfinished cleanup.`,
		Example: `  kubectl runengine run greet --image busybox:1.36 -- echo hello
  kubectl runengine run -f config/samples/hello.yaml
  kubectl runengine run tonight --from cronjob/nightly --dry-run=client -o yaml`,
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
	flags.StringVar(&o.from, "from", "", "Copy job/NAME or cronjob/NAME")
	flags.StringVar(&o.runnerContainer, "runner-container", "", "With --from, let this container alone decide, and take the others for sidecars")
	flags.StringArrayVar(&o.env, "env", nil, "Set NAME=VALUE in the runner, over what a file or a Job says; can be repeated")
	flags.DurationVar(&o.timeout, "timeout", 0, "End the run as TimedOut after this long")
	flags.BoolVarP(&o.detach, "detach", "d", false, "Return as soon as the engine is stored")
	flags.StringVar(&o.dryRun, "dry-run", dryRunNone, "Store nothing: client only builds the engine, server also validates it")
	flags.Lookup("dry-run").NoOptDefVal = dryRunClient
	o.output = addEngineOutputFlags(cmd, "the engine, with --detach or --dry-run,")
	o.managerTimeout = addManagerTimeoutFlag(cmd)
	completeFlag(cmd, "from", completion(func(ctx context.Context, _ []string) []string {
		batch := batchv1.SchemeGroupVersion
		return append(p.listNames(ctx, batch.WithResource("jobs"), "job/"), p.listNames(ctx, batch.WithResource("cronjobs"), "cronjob/")...)
	}))
	completeFlag(cmd, "dry-run", cobra.FixedCompletions(dryRuns, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (o *runOptions) follows() bool {
	return !o.detach && o.dryRun == dryRunNone
}

func (p *plugin) run(ctx context.Context, o *runOptions, stdin io.Reader) error {
	switch {
	case !slices.Contains(dryRuns, o.dryRun):
		return fmt.Errorf("--dry-run takes none, client or server, not %q", o.dryRun)
	case o.output.requested() && o.follows():
		return errors.New("--output needs --detach or --dry-run, because stdout is otherwise the runner's log")
	}
	m, err := p.buildManifest(ctx, &o.source, stdin)
	if err != nil {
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
	var signals <-chan os.Signal
	if o.follows() {
		signals = catchSignals(ctx)
	}
	engine, err := s.writeEngine(ctx, s.dryRun)
	if err != nil {
		return err
	}
	if engine.DeletionTimestamp != nil {
		return beingDeleted(engine)
	}
	if s.previous != nil && s.previous.UID != engine.UID {
		// It was deleted meanwhile, and its runs were not this engine's.
		s.previous = nil
	}
	p.console.Note(s.describe(engine))
	if !o.follows() {
		return o.output.printEngine(engine)
	}

	// Only a file is a claim about the work. The run of a command line may be corrected while it waits.
	run := follow.LatestRun(engine)
	if s.fromFile {
		run = follow.RunForSpec(engine)
	}
	f := p.newFollower(c, engine, run)
	if err := f.followOwnRun(ctx, signals, *o.managerTimeout); err != nil {
		return err
	}
	outcome := *f.Outcome
	if s.previous != nil && s.previous.Status.Phase.Final() && s.previous.Status.Run == outcome.Run {
		p.console.Note(fmt.Sprintf("Nothing was started: run %d had already ended. To run again: %s --follow", outcome.Run, commandFor("restart", engine)))
	}
	// An earlier run's result says nothing of the work in the file.
	if (f.Run.Outdated() || s.changedInputsOf(outcome)) && !f.interrupted.Load() {
		return editHasNotRun(engine, outcome.Run, "those in "+o.file)
	}
	return exitFor(outcome)
}

// printManifest prints a stream that kubectl apply takes, in the order in which run applies it.
func (p *plugin) printManifest(o *output, m manifest) error {
	if !o.requested() {
		p.console.Note("Nothing was sent (dry run). Add -o yaml to see the manifest.")
	}
	for _, doc := range m.otherObjects {
		if err := printValue(o, json.RawMessage(doc.raw)); err != nil {
			return err
		}
	}
	return o.printEngine(m.engine)
}
