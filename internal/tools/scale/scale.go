// Package scale is the tool that scales a workload for a time.
package scale

import (
	"cmp"
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/fault"
	"github.com/runengine/runengine/internal/tools/kube"
	"github.com/runengine/runengine/internal/tools/tool"
	"github.com/runengine/runengine/internal/tools/workload"
)

const (
	name = "scale"
	// factsFormat has the replicas that the workload had before the run.
	factsFormat = "replicas=%d"
)

// Tool is the entry for the list.
var Tool = tool.Definition{
	Name:    name,
	Usage:   "KIND/NAME --to REPLICAS [flags]",
	Summary: "Scales a Deployment, a StatefulSet or a ReplicaSet for a time.",
	Declare: declare,
	Restore: restore,
}

type command struct {
	env       *tool.Env
	ref       workload.Ref
	namespace string
	to        int
	duration  time.Duration
}

func declare(line *cmdline.Line, env *tool.Env) tool.Command {
	c := &command{env: env}
	line.Operand(cmdline.Value(&c.ref, workload.ParseRef), workload.Operand)
	line.Var(cmdline.Value(&c.to, cmdline.AtLeast(0)), "to", "scale to this many `REPLICAS`")
	fault.DeclareDuration(line, &c.duration)
	env.DeclareNamespace(line, &c.namespace)
	return c
}

func (c *command) Validate(line *cmdline.Line) error {
	return cmp.Or(line.Require(workload.Operand), line.Require("to"))
}

// Rights has the whole workload, since its subresource scale cannot take the note in the same write.
func (c *command) Rights() []kube.Right {
	if c.ref.Name == "" {
		return c.autoscalers().Rights("list")
	}
	return append(c.ref.In(c.namespace).Rights("get", "patch"), c.autoscalers().Rights("list")...)
}

func (c *command) autoscalers() kube.Place {
	return kube.Place{Resource: kube.Autoscalers, Namespace: c.namespace}
}

func (c *command) Run(ctx context.Context) error {
	return fault.Inject(ctx, c.env, c, c.duration)
}

func (c *command) Plan(ctx context.Context) (fault.Plan, error) {
	var autoscalers autoscalingv2.HorizontalPodAutoscalerList
	if err := c.env.API.List(ctx, c.autoscalers(), labels.Everything(), &autoscalers); err != nil {
		return fault.Plan{}, fmt.Errorf("listing the autoscalers in %s: %w", c.namespace, err)
	}
	w, err := workload.Get(ctx, c.env.API, c.namespace, c.ref)
	if err != nil {
		return fault.Plan{}, fmt.Errorf("reading %s in %s: %w", c.ref, c.namespace, err)
	}
	next, err := noteAfterScaling(w, c.env, c.to)
	if err := cmp.Or(err, checkSafe(w, c.to), checkAutoscalers(w, c.to, autoscalers.Items)); err != nil {
		return fault.Plan{}, fmt.Errorf("%s in %s %w", c.ref, c.namespace, err)
	}

	plan := fault.Plan{
		Target:  targetOf(w, next),
		Summary: fmt.Sprintf("scale %s in %s from %d to %d", c.ref, c.namespace, next.latest().From, c.to),
		Output:  "REPLICAS_BEFORE",
		Count:   next.latest().From,
	}
	if w.Replicas != c.to || !next.equal(noteOn(w)) {
		plan.Write = func(ctx context.Context) error { return write(ctx, c.env.API, w, c.to, next) }
	}
	return plan, nil
}

func (c *command) Revert(ctx context.Context, target v1alpha1.TargetStatus) (fault.Reversal, error) {
	return undo(ctx, c.env, target, ownStep)
}

func (c *command) Locators() []string {
	return []string{workload.Operand, tool.NamespaceFlag}
}

func (c *command) Find(ctx context.Context) ([]v1alpha1.TargetStatus, error) {
	if c.ref.Name == "" || c.namespace == "" {
		return nil, nil
	}
	w, err := workload.Get(ctx, c.env.API, c.namespace, c.ref)
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s in %s: %w", c.ref, c.namespace, err)
	}
	if n := ownNote(w, c.env); n != nil {
		return []v1alpha1.TargetStatus{targetOf(w, n)}, nil
	}
	return nil, nil
}

func restore(ctx context.Context, env *tool.Env, target v1alpha1.TargetStatus) (v1alpha1.TargetStatus, error) {
	reversal, err := undo(ctx, env, target, allSteps)
	return reversal.Target, err
}

func targetOf(w *workload.Workload, n *note) v1alpha1.TargetStatus {
	return v1alpha1.TargetStatus{
		Group: appsv1.GroupName, Kind: w.Kind, Namespace: w.Namespace, Name: w.Name,
		State: v1alpha1.TargetChanged, Data: fault.Data(name, fmt.Sprintf(factsFormat, n.original())),
	}
}
