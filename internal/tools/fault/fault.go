// Package fault takes a change that can be undone through its course: report it, make it, hold it, undo it.
package fault

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/kube"
	"github.com/runengine/runengine/internal/tools/tool"
)

// Change is one write to one target.
type Change interface {
	// Plan reads the target, and refuses if the change would not be safe or would do nothing.
	Plan(context.Context) (Plan, error)
	// Revert undoes this step's change, if the target has it.
	Revert(context.Context, v1alpha1.TargetStatus) (Reversal, error)
}

// Plan is a change to the target as it was just read.
type Plan struct {
	// Target is in the state Changed.
	Target v1alpha1.TargetStatus
	// Summary is as in "scale deployment/cart from 3 to 0".
	Summary string
	// Output is the key under which Count is reported.
	Output string
	Count  int
	// Write makes the change, along with the note of how to undo it.
	// It is nil if the target has the change already, as after a write whose answer was lost.
	Write func(context.Context) error
}

// Reversal is how an undo went.
type Reversal struct {
	Target v1alpha1.TargetStatus
	// Interference is what someone else has done to the change, if anything.
	Interference string
}

// DeclareDuration adds --for.
func DeclareDuration(line *cmdline.Line, to *time.Duration) {
	line.Var(cmdline.Value(to, cmdline.Duration), "for", "undo the change after this `DURATION` (default: in the teardown)")
}

// Inject makes the change, and undoes it after the duration or when ctx ends.
// With no duration it leaves the change for the teardown.
func Inject(ctx context.Context, env *tool.Env, change Change, duration time.Duration) error {
	if env.DryRun {
		return preview(ctx, env, change)
	}
	i := injection{env: env, change: change}
	// A call that is cut off could land after the undo, so a signal waits for its answer.
	steady := context.WithoutCancel(ctx)
	err := kube.Retry(steady, func() error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return i.try(steady)
	})
	switch {
	case !i.mayHaveHappened:
		return errors.Join(err, env.Report.Withdraw())
	case err != nil || ctx.Err() != nil:
		return i.undo(steady, cmp.Or(err, ctx.Err()))
	case duration == 0:
		env.Logf("The change stays until the teardown.")
		return nil
	}
	env.Logf("The change stays for %s.", duration)
	return i.undo(steady, hold(ctx, duration))
}

func preview(ctx context.Context, env *tool.Env, change Change) error {
	return kube.Retry(ctx, func() error {
		plan, err := change.Plan(ctx)
		if err == nil {
			env.Logf("Would %s.", plan.Summary)
		}
		return err
	})
}

func hold(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
	return ctx.Err()
}

type injection struct {
	env    *tool.Env
	change Change

	target          v1alpha1.TargetStatus
	mayHaveHappened bool
}

func (i *injection) try(ctx context.Context) error {
	plan, err := i.change.Plan(ctx)
	if err != nil {
		return err
	}
	// The report comes first, since the container can be killed between the two.
	i.target = plan.Target
	if err := errors.Join(i.env.Report.SetTarget(plan.Target), i.env.Report.SetCount(plan.Output, plan.Count)); err != nil {
		return err
	}
	if plan.Write != nil {
		i.env.Logf("Going to %s.", plan.Summary)
		err = plan.Write(ctx)
	}
	i.mayHaveHappened = i.mayHaveHappened || err == nil || kube.Unclear(err)
	return err
}

// undo returns how the step ends, given what has cut the change short, if anything.
func (i *injection) undo(ctx context.Context, cause error) error {
	reversal, err := i.change.Revert(ctx, i.target)
	if err != nil {
		return fmt.Errorf("could not undo the change to %s, which the teardown will try again: %w", Describe(i.target), err)
	}
	Log(i.env, reversal.Target)
	if err := i.env.Report.SetTarget(reversal.Target); err != nil {
		return err
	}
	if cause == nil && reversal.Interference != "" {
		return fmt.Errorf("the change to %s did not last: %s", Describe(i.target), reversal.Interference)
	}
	return cause
}
