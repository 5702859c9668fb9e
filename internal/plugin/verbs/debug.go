package verbs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/runengine/runengine/internal/model/fromjob"
	"github.com/runengine/runengine/internal/plugin/debugpod"
	"github.com/runengine/runengine/internal/plugin/printer"
	"github.com/runengine/runengine/internal/plugin/shell"
)

// sessionLength makes it unlikely enough that two pods get one name, since a lost create is deleted by that.
const sessionLength = 8

type debugOptions struct {
	followOptions
	choice                debugpod.Choice
	run                   int32
	values                []string
	timeout, startTimeout time.Duration
}

func (p *plugin) debugCommand() *cobra.Command {
	o := &debugOptions{}
	cmd := &cobra.Command{
		Use:   "debug NAME [-- COMMAND]",
		Short: "Open a shell in a copy of the runner's pod, with a run's values and none of its work",
		Long: `Open a shell in a new pod that has the runner's image, variables, volumes, sidecars and
ServiceAccount, and the values of the latest run. No pod of that run has to be left. NAME
can also be a series, a managed Job or CronJob, or a record, as in rr/NAME.

The pod runs neither the runner's command nor any other work, belongs to no run and holds
no lock. It is created with your own rights, and deleted when you leave. What you type
acts on the real systems, with the runner's credentials.

With a command, or with input from a pipe, it runs that and exits with its code.`,
		Example: `  kubectl runengine debug nightly
  kubectl runengine debug nightly --run 12 -- env
  kubectl runengine debug upgrade --step migrate --worker acme
  kubectl runengine debug nightly --image busybox:1.36`,
		ValidArgsFunction: p.completeFirst(namesOf("runengines")),
	}
	flags := cmd.Flags()
	flags.Int32Var(&o.run, "run", 0, "Take this run, counted from 1, in place of the latest")
	p.addStepFlag(cmd, &o.choice.Step, "Take this step in place of the last that the run came to")
	flags.StringVar(&o.choice.Worker, "worker", "", "Take the worker with this value, or with this number from 0, in place of the one that failed")
	flags.StringArrayVarP(&o.values, "parameter", "p", nil, "Give a parameter this value in place of the run's, as NAME=VALUE; can be repeated")
	flags.StringVar(&o.choice.Image, "image", "", "Take this image in place of the run's, as for one that has no shell")
	flags.StringSliceVar(&o.choice.With, "with", nil, "Also run these containers of the template, even if they are work")
	flags.StringSliceVar(&o.choice.Without, "without", nil, "Leave out these sidecars")
	flags.BoolVar(&o.choice.KeepLabels, "keep-labels", false, "Keep the template's labels, as a NetworkPolicy may need")
	flags.DurationVar(&o.timeout, "timeout", 4*time.Hour, "End the pod after this long")
	flags.DurationVar(&o.startTimeout, "start-timeout", 5*time.Minute, "How long to wait for the pod to start")
	flags.StringVar(&o.dryRun, "dry-run", dryRunNone, "Print the pod and create nothing: client only builds it, server also validates it")
	flags.Lookup("dry-run").NoOptDefVal = dryRunClient
	o.output = addEngineOutputFlags(cmd, "the pod, with --dry-run,")
	completeFlag(cmd, "dry-run", cobra.FixedCompletions(dryRuns, cobra.ShellCompDirectiveNoFileComp))
	completeFlag(cmd, "parameter", p.completeParameter(&o.values))
	for _, flag := range []string{"worker", "image", "with", "without"} {
		completeFlag(cmd, flag, cobra.NoFileCompletions)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := o.validate(cmd, args); err != nil {
			return err
		}
		plan, err := p.planDebugPod(cmd.Context(), engineName(args[0]), o)
		if err != nil {
			return err
		}
		return p.debug(cmd, plan, args[1:], o)
	}
	return cmd
}

func (o *debugOptions) validate(cmd *cobra.Command, args []string) error {
	names := len(args)
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		names = dash
	}
	switch {
	case names != 1:
		return fmt.Errorf("name one engine, and put a command after --: %s NAME [-- COMMAND]", cmd.CommandPath())
	case cmd.Flags().Changed("run") && o.run < 1:
		return errors.New("--run takes a number from 1")
	case cmd.Flags().Changed("worker") && o.choice.Worker == "":
		return errors.New("--worker takes a value, or a number from 0")
	case cmd.Flags().Changed("image") && o.choice.Image == "":
		return errors.New("--image takes the name of an image")
	case o.timeout <= 0 || o.startTimeout <= 0:
		return errors.New("--timeout and --start-timeout take a duration above 0, such as 30m")
	case slices.ContainsFunc(o.choice.With, func(name string) bool { return slices.Contains(o.choice.Without, name) }):
		return errors.New("--with and --without name the same container")
	case !slices.Contains(dryRuns, o.dryRun):
		return fmt.Errorf("--dry-run takes none, client or server, not %q", o.dryRun)
	case o.output.Wanted() && o.dryRun == dryRunNone:
		return errors.New("--output needs --dry-run, because stdout is otherwise the shell's")
	}
	return nil
}

func (p *plugin) planDebugPod(ctx context.Context, name string, o *debugOptions) (_ debugpod.Plan, err error) {
	choice := o.choice
	choice.Session, choice.DeadlineSeconds = rand.String(sessionLength), int64(*fromjob.WholeSeconds(int64(math.Ceil(o.timeout.Seconds()))))
	choice.Parameters, err = parseValues(o.values)
	if err != nil {
		return debugpod.Plan{}, err
	}
	c, err := p.connect("")
	if err != nil {
		return debugpod.Plan{}, err
	}
	subject, err := c.FindDebugSubject(ctx, name, o.run)
	if err != nil {
		return debugpod.Plan{}, err
	}
	return debugpod.Make(subject, choice)
}

func (p *plugin) debug(cmd *cobra.Command, plan debugpod.Plan, command []string, o *debugOptions) error {
	for _, note := range plan.Notes {
		p.console.Note(note)
	}
	for _, warning := range plan.Warnings {
		p.console.Warn(warning)
	}
	config, err := p.config.ToRESTConfig()
	if err != nil {
		return err
	}
	config.WarningHandler = p.console
	streams := genericiooptions.IOStreams{In: cmd.InOrStdin(), Out: cmd.OutOrStdout(), ErrOut: cmd.ErrOrStderr()}
	session, err := shell.New(config, shell.Options{
		Pod: plan.Pod, Container: plan.Shell, Command: command, Streams: streams, Listener: p.console, StartTimeout: o.startTimeout,
	})
	if err != nil {
		return err
	}
	if o.dryRun == dryRunNone {
		return p.runSession(cmd.Context(), session, o)
	}
	pod := plan.Pod
	if o.dryRun == dryRunServer {
		pod, err = session.DryRun(cmd.Context())
		if err != nil {
			return err
		}
	}
	if !o.output.Wanted() {
		o.output = &printer.Objects{Out: streams.Out, Format: &printers.YAMLPrinter{}, Verbatim: true}
	}
	return printPod(o.output, pod)
}

// runSession ends the session at the first signal. The second leaves without waiting for the pod's deletion.
func (p *plugin) runSession(ctx context.Context, session *shell.Session, o *debugOptions) error {
	signals := o.catchSignals(ctx)
	ctx, interrupt := context.WithCancel(ctx)
	defer interrupt()
	return handleSignals(signals, func() error {
		code, err := session.Run(ctx)
		switch {
		case err != nil && ctx.Err() != nil:
			return exitStopped
		case errors.Is(err, shell.ErrDeadline):
			p.console.Fail(err)
			return exitTimedOut
		case err == nil && code != 0:
			return exitCode(code)
		}
		return err
	}, func(count int) bool {
		interrupt()
		return count > 1
	})
}

func printPod(output *printer.Objects, pod *corev1.Pod) error {
	pod.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Pod"))
	if !output.ShowManagedFields {
		pod.ManagedFields = nil
	}
	encoded, err := json.Marshal(pod)
	if err != nil {
		return err
	}
	return printer.PrintValue(output, json.RawMessage(encoded))
}
