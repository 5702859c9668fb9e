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
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/runengine/runengine/api/v1alpha1"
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
	filesTo        string
	report         *junitFile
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
	flags.StringVar(&o.from, "from", "", "Copy job/NAME, cronjob/NAME, or the Job or CronJob in a file, or - for stdin")
	flags.StringVar(&o.runnerContainer, "runner-container", "", "With --from, let this container alone decide, and take the others for sidecars")
	flags.StringArrayVar(&o.env, "env", nil, "Set NAME=VALUE in the runner, over what a file or a Job says; can be repeated")
	flags.DurationVar(&o.timeout, "timeout", 0, "End the run as TimedOut after this long")
	flags.BoolVarP(&o.detach, "detach", "d", false, "Return as soon as the engine is stored")
	flags.StringVar(&o.dryRun, "dry-run", dryRunNone, "Store nothing: client only builds the engine, server also validates it")
	flags.Lookup("dry-run").NoOptDefVal = dryRunClient
	o.output = addEngineOutputFlags(cmd, "the engine, with --detach or --dry-run,")
	o.managerTimeout, o.report = addManagerTimeoutFlag(cmd), addJUnitFlag(cmd)
	flags.StringVar(&o.filesTo, "files-to", "", "Save the files that the runner leaves in spec.files.path to this folder")
	utilruntime.Must(cmd.MarkFlagDirname("files-to"))
	completeFlag(cmd, "from", completion(func(ctx context.Context, _ []string) []string {
		batch := batchv1.SchemeGroupVersion
		return append(p.listNames(ctx, batch.WithResource("jobs"), "job/"), p.listNames(ctx, batch.WithResource("cronjobs"), "cronjob/")...)
	}))
	completeFlag(cmd, "dry-run", cobra.FixedCompletions(dryRuns, cobra.ShellCompDirectiveNoFileComp))
	return p.reporting(o.report, cmd)
}

func (o *runOptions) follows() bool {
	return !o.detach && o.dryRun == dryRunNone
}

func (o *runOptions) validateFlags() error {
	switch {
	case !slices.Contains(dryRuns, o.dryRun):
		return fmt.Errorf("--dry-run takes none, client or server, not %q", o.dryRun)
	case o.output.requested() && o.follows():
		return errors.New("--output needs --detach or --dry-run, because stdout is otherwise the runner's log")
	case (o.filesTo != "" || o.report.path != "") && !o.follows():
		return errors.New("--files-to and --junit need the run's end, so they do not go with --detach or --dry-run")
	}
	return nil
}

// prepareForFiles comes before the run, whose files would otherwise be lost to a typo.
func (o *runOptions) prepareForFiles(m manifest) error {
	switch {
	case o.filesTo == "":
		return nil
	case m.engine.Spec.Files == nil:
		return errors.New("--files-to needs an engine with spec.files.path, from a file")
	}
	if err := os.MkdirAll(o.filesTo, 0o777); err != nil {
		return fmt.Errorf("--files-to: %w", err)
	}
	return nil
}

func (p *plugin) run(ctx context.Context, o *runOptions, stdin io.Reader) error {
	if err := o.validateFlags(); err != nil {
		return err
	}
	m, err := p.buildManifest(ctx, &o.source, stdin)
	if err != nil {
		return err
	}
	if err := o.prepareForFiles(m); err != nil {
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
	return p.followSubmission(ctx, o, s, engine, signals)
}

func (p *plugin) followSubmission(ctx context.Context, o *runOptions, s *submission, engine *v1alpha1.RunEngine, signals <-chan os.Signal) error {
	// Only a file is a claim about the work. The run of a command line may be corrected while it waits.
	run := follow.LatestRun(engine)
	if s.fromFile {
		run = follow.RunForSpec(engine)
	}
	f, filesLog := p.newFollower(s.cluster, engine, run), follow.NewFilesLog(ctx, s.cluster.pods)
	if o.report.follower = f; o.filesTo != "" {
		f.OnPod = filesLog.Observe
	}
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
	if o.filesTo != "" {
		p.saveFilesOfOwnRun(ctx, f, filesLog, o.filesTo, signals)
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
