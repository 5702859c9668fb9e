package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/tools/fault"
	"github.com/runengine/runengine/internal/tools/kube"
	"github.com/runengine/runengine/internal/tools/tool"
)

// undo restores what the run's tools have left. It fails if it cannot find out or cannot write,
// so that the teardown is tried again, but only after it has tried every target.
func undo(ctx context.Context, c Container, env tool.Env) error {
	if env.UID == "" {
		return fmt.Errorf("%s is not set, so no change can be told to be this engine's", v1alpha1.EnvUID)
	}
	u := undoer{container: c, env: &env}
	entries, err := c.entries()
	failures := []error{err}
	for _, entry := range slices.Backward(entries) {
		failures = append(failures, u.undoCommand(ctx, entry))
	}
	// The reports know of targets that the words no longer lead to, as when a later step has replaced an output.
	failures = append(failures, u.undoReported(ctx))
	return errors.Join(failures...)
}

type undoer struct {
	container Container
	env       *tool.Env
	// tried has the targets without their state and data.
	tried []v1alpha1.TargetStatus
}

// undoCommand goes by what stands on the targets, and so needs no report.
func (u *undoer) undoCommand(ctx context.Context, e entry) error {
	cmd, err := e.parse(*u.env, u.container.variablesOfEarlierPods())
	if err != nil {
		u.env.Logf("Skipping %s, which cannot have changed anything: %v", e, err)
		return nil
	}
	reversible, ok := cmd.Command.(tool.Reversible)
	if !ok || cmd.env.DryRun {
		return nil
	}

	var targets []v1alpha1.TargetStatus
	err = kube.Retry(ctx, func() (err error) {
		targets, err = reversible.Find(ctx)
		return err
	})
	if kube.Denied(err) && u.noReportIsLost() {
		u.env.Logf("Going by the run's reports for %s, whose targets may not be read: %v", e, err)
		return nil
	}
	if err != nil {
		return fmt.Errorf("%s: %w", e, tool.WithRole(cmd.tool.Name, err))
	}
	var failures []error
	for _, target := range targets {
		failures = append(failures, u.restore(ctx, cmd.tool, target))
	}
	return errors.Join(failures...)
}

// noReportIsLost reports whether the manager has seen the run's last pod end. A tool reports a target
// before it changes it, so what the reports do not name is then unchanged. After any other outcome a
// missing right proves nothing: the RoleBinding may have been deleted since, along with the engine.
func (u *undoer) noReportIsLost() bool {
	return slices.Contains([]v1alpha1.Reason{
		v1alpha1.ReasonRunnerSucceeded, v1alpha1.ReasonRunnerFailed, v1alpha1.ReasonStepFailed, v1alpha1.ReasonInitFailed, v1alpha1.ReasonInvalidSpec,
	}, v1alpha1.Reason(u.container.getenv(v1alpha1.EnvReason)))
}

func (u *undoer) undoReported(ctx context.Context) error {
	var reported []v1alpha1.TargetStatus
	if err := json.Unmarshal([]byte(cmp.Or(u.container.getenv(v1alpha1.EnvChangedTargets), "[]")), &reported); err != nil {
		return fmt.Errorf("%s is no list of targets: %w", v1alpha1.EnvChangedTargets, err)
	}
	var failures []error
	for _, target := range slices.Backward(reported) {
		target.Namespace = cmp.Or(target.Namespace, u.env.Namespace)
		for _, definition := range all {
			if _, ours := fault.Facts(definition.Name, target); ours && definition.Restore != nil {
				failures = append(failures, u.restore(ctx, definition, target))
			}
		}
	}
	return errors.Join(failures...)
}

// restore undoes and reports one target, unless that has been tried.
func (u *undoer) restore(ctx context.Context, definition tool.Definition, target v1alpha1.TargetStatus) error {
	identity := v1alpha1.TargetStatus{Group: target.Group, Kind: target.Kind, Namespace: target.Namespace, Name: target.Name}
	if slices.Contains(u.tried, identity) {
		return nil
	}
	u.tried = append(u.tried, identity)

	result, err := definition.Restore(ctx, u.env, target)
	if err != nil {
		err = tool.WithRole(definition.Name, err)
		result = fault.StillChanged(target, "not undone: "+err.Error())
		err = fmt.Errorf("undoing %s: %w", fault.Describe(target), err)
	}
	fault.Log(u.env, result)
	return errors.Join(err, u.env.Report.SetTarget(result))
}
