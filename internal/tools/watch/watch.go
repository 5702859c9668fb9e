// Package watch repeats a check, as a guard or as a step.
package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/tool"
)

// Check looks once. It says what it saw if all is well, and else fails with what is wrong.
type Check func(context.Context) (string, error)

// Watch is how often to check, and for how long.
type Watch struct {
	env              *tool.Env
	every, timeout   time.Duration
	duration, within time.Duration
	failures         int
}

// Declare adds the flags that all watches have.
func Declare(line *cmdline.Line, env *tool.Env) *Watch {
	w := &Watch{env: env, every: 2 * time.Second, timeout: 5 * time.Second, within: 2 * time.Minute, failures: 1}
	line.Var(cmdline.Value(&w.every, cmdline.Duration), "every", "check once in this `DURATION`")
	line.Var(cmdline.Value(&w.timeout, cmdline.Duration), "timeout", "a check fails if it takes this `DURATION`")
	line.Var(cmdline.Value(&w.failures, cmdline.AtLeast(1)), "failures", "give up after this `NUMBER` of failed checks in a row")
	line.Var(cmdline.Value(&w.duration, cmdline.Duration), "for", "as a step, watch for this `DURATION`")
	line.Var(cmdline.Value(&w.within, cmdline.Duration), "within", "as a step without --for, wait this `DURATION` for one check to pass")
	return w
}

// Validate refuses the flags that would have no effect.
func (w *Watch) Validate(line *cmdline.Line) error {
	if w.env.Guard == "" {
		return cmp.Or(line.Exclusive("for", "within"), line.Needs("failures", "for"))
	}
	if line.Given("for") || line.Given("within") {
		return errors.New("a guard watches for as long as its pod runs: --for and --within are for steps")
	}
	return nil
}

// Run watches. The subject names what is checked, as in "GET http://checkout/healthz".
func (w *Watch) Run(ctx context.Context, subject string, check Check) error {
	c := &checker{Watch: w, subject: subject, check: check}
	switch {
	case w.env.DryRun:
		return c.preview(ctx)
	case w.env.Guard != "":
		return c.guard(ctx)
	case w.duration > 0:
		end := time.Now().Add(w.duration)
		return c.watchUntil(ctx, atOnce, func() bool { return !time.Now().Before(end) })
	}
	end := time.Now().Add(w.within)
	return c.awaitPass(ctx, func() bool { return !time.Now().Before(end) })
}

type checker struct {
	*Watch
	subject string
	check   Check

	// logged is the latest result in the log.
	logged string
}

func never() bool  { return false }
func always() bool { return true }

// These say when a watch makes its first check.
const (
	atOnce        = true
	afterInterval = false
)

func (c *checker) preview(ctx context.Context) error {
	c.env.Logf("Would check %s every %s.", c.subject, c.every)
	if err := c.once(ctx); errors.Is(err, tool.ErrNoMatch) {
		return err
	}
	return ctx.Err()
}

// guard returns nil only when it is told to stop.
func (c *checker) guard(ctx context.Context) error {
	err := c.startAndWatch(ctx)
	if errors.Is(err, context.Canceled) {
		return nil
	}
	// If the probe has not come by yet, it must not let the runner start now.
	return errors.Join(err, c.env.Started.Clear())
}

func (c *checker) startAndWatch(ctx context.Context) error {
	if err := c.env.Started.Clear(); err != nil {
		return err
	}
	if err := c.firstPass(ctx); err != nil {
		return err
	}
	if err := c.env.Started.Set(); err != nil {
		return fmt.Errorf("telling the startup probe: %w", err)
	}
	return c.watchUntil(ctx, afterInterval, never)
}

// firstPass does not wait for the service to get well while an earlier step's fault may be in place.
func (c *checker) firstPass(ctx context.Context) error {
	if c.env.Resumes {
		return c.watchUntil(ctx, atOnce, always)
	}
	return c.awaitPass(ctx, never)
}

func (c *checker) awaitPass(ctx context.Context, isOver func() bool) error {
	return wait.PollUntilContextCancel(ctx, c.every, true, func(ctx context.Context) (bool, error) {
		err := c.once(ctx)
		if err != nil && ctx.Err() == nil && isOver() {
			return false, fmt.Errorf("%s did not pass within %s: %w", c.subject, c.within, err)
		}
		return err == nil, nil
	})
}

// watchUntil ends well only on a check that passes, so failures that have begun are seen through.
func (c *checker) watchUntil(ctx context.Context, first bool, isOver func() bool) error {
	inARow := 0
	return wait.PollUntilContextCancel(ctx, c.every, first, func(ctx context.Context) (bool, error) {
		err := c.once(ctx)
		if err == nil || ctx.Err() != nil {
			inARow = 0
			return err == nil && isOver(), nil
		}
		inARow++
		switch {
		case inARow < c.failures:
			return false, nil
		case inARow == 1:
			return false, fmt.Errorf("%s failed: %w", c.subject, err)
		}
		return false, fmt.Errorf("%s failed %d times in a row: %w", c.subject, inARow, err)
	})
}

// once checks, and logs the result if it differs from the last.
func (c *checker) once(ctx context.Context) error {
	bounded, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	seen, err := c.check(bounded)
	result := "passes: " + seen
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && bounded.Err() != nil:
		err = fmt.Errorf("no answer within %s", c.timeout)
	}
	if err != nil {
		result = "fails: " + err.Error()
	}
	if result != c.logged {
		c.env.Logf("%s %s", c.subject, result)
		c.logged = result
	}
	return err
}
