// Package deletepods is the tool that deletes or evicts pods, and checks that they recover.
package deletepods

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/kube"
	"github.com/runengine/runengine/internal/tools/pods"
	"github.com/runengine/runengine/internal/tools/tool"
)

// Tool is the entry for the list.
var Tool = tool.Definition{
	Name:    "delete-pods",
	Usage:   "-l SELECTOR [flags]",
	Summary: "Deletes or evicts some of the pods that match, and checks that they recover.",
	Declare: declare,
}

// pollInterval is how often the tool asks whether a budget allows an eviction, or the pods have recovered.
const pollInterval = time.Second

type command struct {
	env                        *tool.Env
	pods                       pods.Selection
	count, percent             int
	evict                      bool
	gracePeriod                time.Duration
	evictWithin, recoverWithin time.Duration
	every, duration            time.Duration

	// hit counts the pods of all rounds.
	hit int
}

func declare(line *cmdline.Line, env *tool.Env) tool.Command {
	c := &command{env: env, count: 1, evictWithin: time.Minute, recoverWithin: 2 * time.Minute}
	c.pods.Declare(line, env)
	line.Var(cmdline.Value(&c.count, cmdline.AtLeast(1)), "count", "hit this `NUMBER` of pods, picked at random")
	line.Var(cmdline.Value(&c.percent, cmdline.Between(1, 100)), "percent", "hit this `PERCENT` of the pods instead, rounded up")
	line.BoolVar(&c.evict, "evict", false, "evict the pods, which honours their PodDisruptionBudget")
	line.Var(cmdline.Value(&c.evictWithin, cmdline.Duration), "evict-within", "fail if a budget holds up an eviction for this `DURATION`")
	line.Var(cmdline.Value(&c.gracePeriod, parseGracePeriod), "grace-period", "give each pod so many `SECONDS` to end (default: its own)")
	line.Var(cmdline.Value(&c.recoverWithin, cmdline.DurationOrZero), "recover-within", "fail unless as many pods are ready again within this `DURATION`; 0 does not check")
	line.Var(cmdline.Value(&c.every, cmdline.Duration), "every", "begin another round after this `DURATION`, once the last has recovered")
	line.Var(cmdline.Value(&c.duration, cmdline.Duration), "for", "begin such rounds for this `DURATION`")
	return c
}

// parseGracePeriod refuses 0, with which Kubernetes would forget a pod whose processes still run.
func parseGracePeriod(word string) (time.Duration, error) {
	seconds, err := cmdline.AtLeast(1)(word)
	return time.Duration(seconds) * time.Second, err
}

func (c *command) Validate(line *cmdline.Line) error {
	return cmp.Or(
		line.Require(pods.SelectorFlag),
		line.Exclusive("count", "percent"),
		line.Needs("evict-within", "evict"),
		line.Needs("every", "for"),
		line.Needs("for", "every"),
	)
}

func (c *command) Rights() []kube.Right {
	if !c.evict {
		return c.pods.Place().Rights("list", "delete")
	}
	evictions := c.pods.Place()
	evictions.Subresource = "eviction"
	return append(c.pods.Place().Rights("list"), evictions.Rights("create")...)
}

func (c *command) Run(ctx context.Context) error {
	if c.env.DryRun {
		return c.preview(ctx)
	}
	end := time.Now().Add(c.duration)
	for {
		next := time.Now().Add(c.every)
		if err := c.round(ctx); err != nil {
			return err
		}
		if !next.Before(end) || !time.Now().Before(end) {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Until(next)):
		}
	}
}

func (c *command) preview(ctx context.Context) error {
	candidates, wanted, err := c.survey(ctx)
	if err == nil {
		c.env.Logf("Would %s %d of the %d pods of %s: %s.", c.verb(), wanted, len(candidates), &c.pods, pods.Names(candidates))
	}
	return err
}

func (c *command) round(ctx context.Context) error {
	candidates, wanted, err := c.survey(ctx)
	if err != nil {
		return err
	}
	rand.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
	if err := c.removeSome(ctx, candidates, wanted); err != nil {
		return err
	}
	if c.recoverWithin == 0 {
		return nil
	}
	return c.awaitRecovery(ctx, candidates)
}

// survey returns the pods that may be hit, and how many of them are to be.
func (c *command) survey(ctx context.Context) (candidates []corev1.Pod, wanted int, err error) {
	err = kube.Retry(ctx, func() (err error) {
		candidates, err = c.pods.Live(ctx, c.env)
		return err
	})
	if err != nil {
		return nil, 0, err
	}
	wanted = cmp.Or(pods.PercentOf(c.percent, len(candidates)), c.count)
	if wanted > len(candidates) {
		return nil, 0, fmt.Errorf("--count is %d, but %s has only %d: %s", wanted, &c.pods, len(candidates), pods.Names(candidates))
	}
	for _, pod := range candidates {
		if c.recoverWithin > 0 && metav1.GetControllerOf(&pod) == nil {
			return nil, 0, fmt.Errorf("pod %s has no controller, so nothing would bring it back: narrow the selector, or give --recover-within 0", pod.Name)
		}
	}
	return candidates, wanted, nil
}

func (c *command) verb() string {
	if c.evict {
		return "evict"
	}
	return "delete"
}
