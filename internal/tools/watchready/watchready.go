// Package watchready is the tool that watches how many pods are ready.
package watchready

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/kube"
	"github.com/runengine/runengine/internal/tools/pods"
	"github.com/runengine/runengine/internal/tools/tool"
	"github.com/runengine/runengine/internal/tools/watch"
	"github.com/runengine/runengine/internal/tools/workload"
)

const name = "watch-ready"

// Tool is the entry for the list.
var Tool = tool.Definition{
	Name:    name,
	Usage:   "(KIND/NAME | -l SELECTOR) [flags]",
	Summary: "Watches that enough pods of a workload, or of those that match, are ready.",
	Watches: true,
	Declare: declare,
}

type command struct {
	env   *tool.Env
	watch *watch.Watch
	ref   workload.Ref
	pods  pods.Selection
	least minimum
}

func declare(line *cmdline.Line, env *tool.Env) tool.Command {
	c := &command{env: env, least: minimum{percent: 100}}
	line.Operand(cmdline.Value(&c.ref, workload.ParseRef), workload.Operand)
	c.pods.Declare(line, env)
	line.Var(cmdline.Value(&c.least, parseMinimum), "min", "pass if this `NUMBER` of pods is ready, or a share such as 50%")
	c.watch = watch.Declare(line, env)
	return c
}

func (c *command) Validate(line *cmdline.Line) error {
	return cmp.Or(line.Require(workload.Operand, pods.SelectorFlag), line.Exclusive(workload.Operand, pods.SelectorFlag), c.watch.Validate(line))
}

func (c *command) Rights() []kube.Right {
	switch {
	case c.ref.Name != "":
		return c.ref.In(c.pods.Namespace).Rights("get")
	case c.pods.Selector != nil:
		return c.pods.Place().Rights("list")
	}
	return nil
}

func (c *command) Run(ctx context.Context) error {
	subject, check := "the check of "+c.ref.String()+" in "+c.pods.Namespace, c.checkWorkload
	if c.pods.Selector != nil {
		subject, check = "the check of "+c.pods.String(), c.checkPods
	}
	// One lost call to the API server says nothing of the pods, so it is repeated within the check's timeout.
	return c.watch.Run(ctx, subject, func(ctx context.Context) (seen string, err error) {
		err = kube.Retry(ctx, func() (err error) {
			seen, err = check(ctx)
			return err
		})
		return seen, tool.WithRole(name, err)
	})
}

func (c *command) checkPods(ctx context.Context) (string, error) {
	live, err := c.pods.Live(ctx, c.env)
	if err != nil {
		return "", err
	}
	return c.least.judge(pods.CountReady(live), len(live))
}

func (c *command) checkWorkload(ctx context.Context) (string, error) {
	w, err := workload.Get(ctx, c.env.API, c.pods.Namespace, c.ref)
	switch {
	case apierrors.IsNotFound(err):
		return "", fmt.Errorf("%w: %w", tool.ErrNoMatch, err)
	case err != nil:
		return "", err
	case w.Replicas == 0:
		return "", errors.New("it is scaled to 0")
	}
	return c.least.judge(w.Ready, w.Replicas)
}

// A minimum is a number of pods, or a share of them.
type minimum struct {
	count, percent int
}

func parseMinimum(word string) (m minimum, err error) {
	if number, isShare := strings.CutSuffix(word, "%"); isShare {
		m.percent, err = cmdline.Between(1, 100)(number)
	} else {
		m.count, err = cmdline.AtLeast(1)(word)
	}
	return m, err
}

func (m minimum) String() string {
	if m.percent > 0 {
		return fmt.Sprintf("%d%%", m.percent)
	}
	return fmt.Sprint(m.count)
}

func (m minimum) judge(ready, total int) (string, error) {
	seen := fmt.Sprintf("%d of %d pods are ready", ready, total)
	if wanted := cmp.Or(m.count, pods.PercentOf(m.percent, total)); ready < wanted {
		return "", fmt.Errorf("%s, and %d must be", seen, wanted)
	}
	return seen, nil
}
