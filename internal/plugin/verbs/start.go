package verbs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/predict"
	"github.com/runengine/runengine/internal/plugin/printer"
)

// verdictPatience outlasts the time for which the manager waits for a missing engine.
const verdictPatience = 8 * time.Second

type startOptions struct {
	followOptions
	name, reason string
	values       []string
}

func (p *plugin) startCommand() *cobra.Command {
	var o startOptions
	cmd := &cobra.Command{
		Use:   "start NAME [-p NAME=VALUE]...",
		Short: "Ask for a run of an engine, and follow it",
		Long: `Create a RunRequest for an engine, say what it waits for, and follow its run as run does,
with the same exit codes. A request that is rejected exits with 125.

An interrupt deletes the request, which withdraws it or stops its run. A second one
leaves without waiting. If the command fails before the run has begun, it withdraws
the request.`,
		Example: `  kubectl runengine start reindex -p TENANT=acme --reason INC-204
  kubectl runengine start reindex -p TENANT=acme --name reindex-inc-204 --detach`,
	}
	flags := cmd.Flags()
	flags.StringArrayVarP(&o.values, "parameter", "p", nil, "Give a parameter its value, as NAME=VALUE; can be repeated")
	flags.StringVar(&o.reason, "reason", "", "Say why the run is wanted, for approvers and the record")
	flags.StringVar(&o.name, "name", "", "Name the request, so that the same command again follows it and starts no second run")
	o.addFlags(cmd, "request")
	completeFlag(cmd, "parameter", p.completeParameter(&o.values))
	completeFlag(cmd, "reason", cobra.NoFileCompletions)
	completeFlag(cmd, "name", cobra.NoFileCompletions)
	cmd.ValidArgsFunction = p.completeFirst(namesOf("runengines"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("name one engine, and give each value with -p: %s NAME -p NAME=VALUE", cmd.CommandPath())
		}
		return p.start(cmd.Context(), &o, engineName(args[0]))
	}
	return p.reporting(o.report, cmd)
}

func (p *plugin) start(ctx context.Context, o *startOptions, engine string) error {
	if err := o.validateFlags(); err != nil {
		return err
	}
	values, err := parseValues(o.values)
	if err != nil {
		return err
	}
	wanted := cluster.NewRequest(*p.config.Namespace, o.name, v1alpha1.RunRequestSpec{Engine: engine, Parameters: values, Reason: o.reason})
	if o.dryRun == dryRunClient && o.output.Wanted() {
		return o.output.Print(wanted)
	}
	c, err := p.connect("")
	if err != nil {
		return err
	}
	return p.request(ctx, c, wanted, &o.followOptions)
}

// prepareRequest puts the caller's name into it, and says what will come of it.
func (p *plugin) prepareRequest(ctx context.Context, c *cluster.Client, wanted *v1alpha1.RunRequest, o *followOptions) (err error) {
	wanted.Spec.RequestedBy, err = c.WhoAmI(ctx)
	if apierrors.IsForbidden(err) {
		p.console.Warn(describe.Because("The request does not say who made it", err))
	} else if err != nil {
		return err
	}
	return p.explainRequest(ctx, c, wanted, o)
}

// request makes one, and follows it unless the options say otherwise.
func (p *plugin) request(ctx context.Context, c *cluster.Client, wanted *v1alpha1.RunRequest, o *followOptions) error {
	if err := p.prepareRequest(ctx, c, wanted, o); err != nil {
		return err
	}
	if o.dryRun == dryRunClient {
		p.console.Note(nothingChanged)
		return o.output.Print(wanted)
	}
	if err := o.prepare(); err != nil {
		return err
	}
	signals := o.catchSignals(ctx)
	request, err := p.submitRequest(ctx, c, wanted, o.dryRun == dryRunServer)
	switch {
	case err != nil:
		return err
	case o.follows():
		return p.followRequest(ctx, c, request, o, signals)
	case o.dryRun == dryRunServer:
		return o.output.Print(request)
	}
	return p.leaveRequest(ctx, c, request, o.output)
}

// leaveRequest waits only for the manager's first verdict. Without one the request stands, and that is no error.
func (p *plugin) leaveRequest(ctx context.Context, c *cluster.Client, request *v1alpha1.RunRequest, output *printer.Objects) error {
	waiting, cancel := context.WithTimeout(ctx, verdictPatience)
	defer cancel()
	f := &follow.RequestFollower{Requests: c.Requests, Listener: p.console, Request: request}
	err := f.Until(waiting, func(r *v1alpha1.RunRequest) bool { return r.Status.EngineUID != "" })
	p.console.EndProgress()
	if err != nil {
		p.console.Note(fmt.Sprintf("The manager's answer was not seen, and the request stands. For that: kubectl runengine wait rq/%s -n %s", request.Name, request.Namespace))
	}
	err = output.Print(f.Request)
	switch {
	case f.Request.Status.Phase == v1alpha1.RequestRejected:
		return errors.Join(err, describe.WasRejected(f.Request))
	case err != nil:
		if _, err := giveUpRequest(ctx, c, request, err); err != nil {
			return err
		}
		p.console.Warn(describe.Because(fmt.Sprintf("Request %s has its run, but cannot be printed", request.Name), err))
	}
	return nil
}

// explainRequest refuses what the manager would reject, so that a typo neither uses up a name nor goes
// unnoticed with --detach. It leaves that to the manager if the caller may not read the engine.
func (p *plugin) explainRequest(ctx context.Context, c *cluster.Client, wanted *v1alpha1.RunRequest, o *followOptions) error {
	needsFiles := o.filesTo != ""
	engine, err := c.GetEngine(ctx, wanted.Spec.Engine)
	switch {
	case apierrors.IsForbidden(err) && !needsFiles:
		return nil
	case err != nil:
	case needsFiles && engine.Spec.Files == nil:
		return errNoFilesPath
	default:
		err = cmp.Or(cluster.CheckRequest(engine, wanted.Spec.Parameters), cluster.CheckWorkerIn(o.worker, &engine.Spec))
	}
	if wanted.Name != "" {
		// One that was made earlier stands, whatever has become of the engine.
		if _, readErr := c.GetRequest(ctx, wanted.Name); readErr == nil {
			return nil
		}
	}
	if err != nil {
		return err
	}
	return p.explain(ctx, c, engine, predict.Wish{Action: predict.Start, Request: wanted})
}

// submitRequest is never repeated: a create whose answer was lost may have started the run.
func (p *plugin) submitRequest(ctx context.Context, c *cluster.Client, wanted *v1alpha1.RunRequest, dryRun bool) (*v1alpha1.RunRequest, error) {
	request, err := c.CreateRequest(ctx, wanted, metav1.CreateOptions{DryRun: applyOptions(dryRun).DryRun})
	if err == nil {
		p.console.Note(fmt.Sprintf("Request %s created%s.", request.Name, dryRunRemark(dryRun)))
		return request, nil
	}
	if !apierrors.IsAlreadyExists(err) || wanted.Name == "" {
		return nil, err
	}
	request, err = c.GetRequest(ctx, wanted.Name)
	switch {
	case err != nil:
		return nil, fmt.Errorf("request %s exists, and cannot be read: %s", wanted.Name, describe.Error(err))
	case request.Spec.Engine != wanted.Spec.Engine:
		return nil, fmt.Errorf("request %s exists, and is for engine %s. Choose another --name", request.Name, request.Spec.Engine)
	case request.Spec.Continue != wanted.Spec.Continue:
		return nil, fmt.Errorf("request %s exists, and continues an earlier run. Choose another --name", request.Name)
	case !slices.Equal(describe.ValueRows(request.Spec.Parameters), describe.ValueRows(wanted.Spec.Parameters)):
		return nil, fmt.Errorf("request %s exists, and has other values: {%s}. Choose another --name", request.Name, strings.Join(describe.ValueRows(request.Spec.Parameters), " "))
	}
	p.console.Note(fmt.Sprintf("Request %s was made %s ago, and is %s. No other is made.",
		request.Name, describe.Elapsed(&request.CreationTimestamp, nil, time.Now()), request.Status.Phase))
	return request, nil
}

// parseValues takes all after the first = as it is.
func parseValues(pairs []string) (map[string]v1alpha1.ParameterValue, error) {
	values := map[string]v1alpha1.ParameterValue{}
	for _, pair := range pairs {
		name, value, ok := strings.Cut(pair, "=")
		switch _, repeated := values[name]; {
		case !ok || name == "":
			return nil, fmt.Errorf("-p takes NAME=VALUE, not %q", pair)
		case repeated:
			return nil, fmt.Errorf("parameter %q is given twice", name)
		case !utf8.ValidString(pair):
			// JSON would put other characters in their place.
			return nil, fmt.Errorf("parameter %q has bytes that are not UTF-8", name)
		}
		values[name] = v1alpha1.ParameterValue(value)
	}
	return values, nil
}
