// Package isolate is the tool that cuts pods off with a NetworkPolicy.
package isolate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/fault"
	"github.com/runengine/runengine/internal/tools/kube"
	"github.com/runengine/runengine/internal/tools/pods"
	"github.com/runengine/runengine/internal/tools/tool"
)

const name = "isolate"

// Tool is the entry for the list.
var Tool = tool.Definition{
	Name:    name,
	Usage:   "-l SELECTOR [flags]",
	Summary: "Cuts the pods that match off with a NetworkPolicy, for a time.",
	Declare: declare,
	Restore: restore,
}

type command struct {
	env        *tool.Env
	pods       pods.Selection
	directions []networkingv1.PolicyType
	duration   time.Duration
}

var both = []networkingv1.PolicyType{networkingv1.PolicyTypeIngress, networkingv1.PolicyTypeEgress}

func declare(line *cmdline.Line, env *tool.Env) tool.Command {
	c := &command{env: env}
	c.pods.Declare(line, env)
	line.Var(cmdline.Value(&c.directions, parseDirection), "direction", "cut this `DIRECTION`: ingress, egress or both (default both)")
	c.directions = both
	fault.DeclareDuration(line, &c.duration)
	return c
}

func parseDirection(word string) ([]networkingv1.PolicyType, error) {
	switch word {
	case "ingress":
		return []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}, nil
	case "egress":
		return []networkingv1.PolicyType{networkingv1.PolicyTypeEgress}, nil
	case "both":
		return both, nil
	}
	return nil, errors.New("want ingress, egress or both")
}

func (c *command) Validate(line *cmdline.Line) error {
	if c.pods.Selector == nil {
		return line.Require(pods.SelectorFlag)
	}
	_, err := expressionsOf(c.pods.Selector)
	return err
}

func (c *command) Rights() []kube.Right {
	return append(c.pods.Place().Rights("list"), policiesIn(c.pods.Namespace).Rights("list", "create", "delete")...)
}

func (c *command) Run(ctx context.Context) error {
	return fault.Inject(ctx, c.env, c, c.duration)
}

func (c *command) Plan(ctx context.Context) (fault.Plan, error) {
	policy, err := newPolicy(c.env, c.pods, c.directions)
	if err != nil {
		return fault.Plan{}, err
	}
	victims, err := c.pods.Live(ctx, c.env)
	if err != nil {
		return fault.Plan{}, err
	}
	existing, err := listPolicies(ctx, c.env, c.pods.Namespace)
	if err != nil {
		return fault.Plan{}, err
	}
	if err := cmp.Or(checkHostNetwork(victims), checkOpenings(victims, c.directions, existing)); err != nil {
		return fault.Plan{}, err
	}

	plan := fault.Plan{
		Target:  targetOf(policy),
		Summary: fmt.Sprintf("cut the %s of %s: %s", describeDirections(c.directions), &c.pods, pods.Names(victims)),
		Output:  "PODS_ISOLATED",
		Count:   len(victims),
	}
	switch same := named(existing, policy.Name); {
	case same == nil:
		plan.Write = func(ctx context.Context) error { return c.env.API.Create(ctx, policiesIn(policy.Namespace), policy) }
	case !isOwn(same, c.env) || isEdited(same) || same.DeletionTimestamp != nil:
		return fault.Plan{}, fmt.Errorf("someone else has changed this step's NetworkPolicy %s in %s: delete it", same.Name, same.Namespace)
	}
	return plan, nil
}

func (c *command) Revert(ctx context.Context, target v1alpha1.TargetStatus) (fault.Reversal, error) {
	return undo(ctx, c.env, target)
}

func (c *command) Locators() []string {
	return []string{tool.NamespaceFlag}
}

func (c *command) Find(ctx context.Context) ([]v1alpha1.TargetStatus, error) {
	if c.pods.Namespace == "" {
		return nil, nil
	}
	policies, err := listPolicies(ctx, c.env, c.pods.Namespace)
	var targets []v1alpha1.TargetStatus
	for _, policy := range policies {
		// An earlier run has reported its edited policy, and a person has chosen to keep it.
		dealtWith := isEdited(&policy) && policy.Labels[v1alpha1.LabelRun] != c.env.Run
		if isOwn(&policy, c.env) && !dealtWith {
			targets = append(targets, targetOf(&policy))
		}
	}
	return targets, err
}

func policiesIn(namespace string) kube.Place {
	return kube.Place{Resource: kube.NetworkPolicies, Namespace: namespace}
}

func listPolicies(ctx context.Context, env *tool.Env, namespace string) ([]networkingv1.NetworkPolicy, error) {
	var list networkingv1.NetworkPolicyList
	if err := env.API.List(ctx, policiesIn(namespace), labels.Everything(), &list); err != nil {
		return nil, fmt.Errorf("listing the NetworkPolicies in %s: %w", namespace, err)
	}
	return list.Items, nil
}
