//go:build e2e

package e2e

import (
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/test/internal/expect"
)

func (ns *namespace) awaitRollout(deployment string) {
	ns.t.Helper()
	ns.kubectl("rollout", "status", "--timeout="+expect.Timeout.String(), "deployment/"+deployment)
}

func TestMigrationExampleRunsOncePerReleaseAndGatesItsRollout(t *testing.T) {
	ns := parallel(t)
	engine := ns.apply("migration")
	ns.awaitRollout("shop")
	ns.apply("migration")
	ns.settle(engine)
	ns.awaitOutcome(engine, 1, completed)
	schema := &corev1.ConfigMap{ObjectMeta: named("schema")}
	ns.must(ns.read(schema))
	expect.Equal(t, "schema", schema.Data, map[string]string{"release-1": "run 1"})

	ns.delete(schema)
	ns.kubectl("patch", "re", "migration", "--type=merge", "--patch", `{"spec":{"runID":"release-2"}}`)
	ns.awaitOutcome(engine, 2, failed(v1alpha1.ReasonRunnerFailed))
	ns.kubectl("delete", "pods", "--selector=app=shop")
	ns.awaitRollout("shop")

	ns.kubectl("set", "env", "deployment/shop", "--containers=await-migration", "RELEASE=release-2")
	expect.Eventually(ns.t, "the new release's pod to be held back", func() error {
		logs, err := ns.tryKubectl("logs", "--selector=app=shop", "--container=await-migration")
		if err != nil {
			return err
		}
		return expect.That(strings.Contains(logs, "waiting for the migration to release-2"), "the pods printed %q", logs)
	})

	ns.create(&corev1.ConfigMap{ObjectMeta: named("schema")})
	ns.setState(engine, v1alpha1.EngineStateRestart)
	ns.awaitRollout("shop")
	ns.must(ns.read(schema))
	expect.Equal(t, "schema", schema.Data, map[string]string{"release-2": "run 3"})
}

func TestChaosExampleIsUndoneWhenItIsKilledHalfway(t *testing.T) {
	ns := parallel(t)
	engine := ns.apply("chaos")
	ns.awaitRunning(engine, 1)
	ns.awaitLog(engine.Status.PodName, "cart is down")
	cart, policy := &appsv1.Deployment{ObjectMeta: named("cart")}, &networkingv1.NetworkPolicy{ObjectMeta: named("isolate-cart")}
	ns.must(ns.read(policy))
	ns.must(ns.read(cart))
	expect.Equal(t, "replicas", *cart.Spec.Replicas, 0)

	ns.setState(engine, v1alpha1.EngineStateKill)
	ns.awaitOutcome(engine, 1, stopped)
	ns.wantGone(policy)
	ns.must(ns.read(cart))
	expect.Equal(t, "replicas", *cart.Spec.Replicas, 2)
	expect.Equal(t, "steps", engine.Status.Steps, stepsIn(v1alpha1.StepPassed, v1alpha1.StepAborted))
	expect.Equal(t, "targets", engine.Status.Targets, ns.cartTarget(v1alpha1.TargetReverted, "replicas=2"))
	ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
}

func TestLoadTestExampleReportsWhatItsWorkersMeasured(t *testing.T) {
	ns := parallel(t)
	engine := ns.apply("load-test")

	ns.awaitOutcome(engine, 1, completed)
	outputs := engine.Status.Outputs
	expect.Equal(t, "outputs", outputs, map[string]string{"requests": "100", "failures": "0", "mean": outputs["mean"]})
	_, err := time.ParseDuration(outputs["mean"])
	ns.must(err)

	ns.kubectl("delete", "re", "load-test")
	expect.Eventually(ns.t, "the workers to go with the engine", func() error {
		left := append(names(ns.jobs()), names(ns.pods(client.HasLabels{v1alpha1.LabelEngineUID}))...)
		return expect.That(len(left) == 0, "%v remain", left)
	})
}
