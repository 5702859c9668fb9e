//go:build e2e

package e2e

import (
	"os"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// ownLabel keeps -A away from the engines of other tests.
func (ns *namespace) ownLabel(engine *v1alpha1.RunEngine) {
	engine.Labels = map[string]string{"test": ns.name}
}

func TestListShowsProblemsAndExitsWithOne(t *testing.T) {
	ns := parallel(t)
	ns.awaitOutcome(ns.submit(ns.engine("good", exit(0))), 1, completed)
	ns.plugin("list", "--problems").exits(0, "has a problem")
	watching := ns.plugin("list", "--watch", "--problems").shows("MESSAGE")

	bad := ns.submit(ns.engine("bad", exit(3)).With(ns.ownLabel))
	ns.submit(ns.engine("stuck").Image(unpullableImage))
	ns.awaitOutcome(bad, 1, failed(v1alpha1.ReasonRunnerFailed))
	watching.shows("RunnerFailed").shows("Stuck")
	expect.Equal(t, "problems", ns.plugin("list", "--problems", "-o", "name").exits(1), "runengine.runengine.dev/bad\nrunengine.runengine.dev/stuck\n")
	expect.Equal(t, "list", table(ns.plugin("list", "-A", "-l", "test="+ns.name).exits(0)), [][]string{
		{"NAMESPACE", "NAME", "RUN", "PHASE", "REASON", "PROBLEM", "AGE", "MESSAGE"},
		{ns.name, "bad", "1", "Failed", "RunnerFailed", "Failed", "*", bad.Status.Message},
	})
	expect.Equal(t, "all", ns.plugin("list", "-o", "jsonpath={.items[*].metadata.name}").exits(0), "bad good stuck")
	ns.delete(bad)
	watching.shows("The engine was deleted").signal(os.Interrupt).exits(-1)
}

func TestStopAllGoesOnPastARefusalAndLeavesFinishedEnginesAlone(t *testing.T) {
	ns := parallel(t)
	done := ns.submit(ns.engine("done", exit(0)).With(ns.ownLabel))
	guarded, open := ns.start(ns.engine("guarded", untilStopped).With(ns.ownLabel)), ns.start(ns.engine("open", untilStopped).With(ns.ownLabel))
	other := ns.start(ns.engine("other", untilStopped))
	ns.awaitOutcome(done, 1, completed)
	group, engines := []string{v1alpha1.GroupVersion.Group}, []string{"runengines"}
	ns.create(&rbacv1.Role{ObjectMeta: named("stopper"), Rules: []rbacv1.PolicyRule{
		{APIGroups: group, Resources: engines, Verbs: []string{"get", "list", "watch"}},
		{APIGroups: group, Resources: engines, Verbs: []string{"patch"}, ResourceNames: []string{"open"}},
	}})
	ns.create(&rbacv1.RoleBinding{
		ObjectMeta: named("stopper"), RoleRef: rbacv1.RoleRef{Kind: "Role", Name: "stopper"},
		Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: "stopper"}},
	})
	expect.Eventually(t, "the role to count", func() error {
		_, err := ns.tryKubectl("get", "re", "--as", "stopper")
		return err
	})

	ns.plugin("stop", "--all", "-l", "test", "--as", "stopper").exits(125, "/open is set to stop", "/guarded is not stopped: a permission is missing", "1 engine could not")
	ns.awaitOutcome(open, 1, stopped)
	names := ns.plugin("stop", "--all", "-A", "-l", "test="+ns.name, "--force", "-o", "name").exits(0, "/guarded is set to kill", "left 2 finished alone")
	expect.Equal(t, "stopped", names, "runengine.runengine.dev/guarded\n")
	ns.awaitOutcome(guarded, 1, stopped)
	ns.awaitRunning(other, 1)
	expect.Equal(t, "engineState", ns.stored("done").Spec.EngineState, v1alpha1.EngineStateActive)
}
