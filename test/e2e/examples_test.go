//go:build e2e

package e2e

import (
	"cmp"
	"os"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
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

func TestChaosExampleIsUndoneHoweverItEnds(t *testing.T) {
	t.Parallel()
	for name, interrupt := range map[string]func(*namespace, *v1alpha1.RunEngine){
		"killed": func(ns *namespace, engine *v1alpha1.RunEngine) {
			ns.setState(engine, v1alpha1.EngineStateKill)
			ns.awaitOutcome(engine, 1, stopped)
		},
		"its guard trips": func(ns *namespace, engine *v1alpha1.RunEngine) {
			next := ns.submit(ns.engine("next").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Lock = engine.Spec.Lock }))
			ns.awaitMessage(next, v1alpha1.ReasonWaitingForLock, "chaos")
			ns.kubectl("scale", "deployment", "checkout", "--replicas=0")
			ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonGuardTripped))
			expect.Contains(ns.t, "the message", engine.Status.Message, "checkout-is-up", "checkout has no ready pod")
			ns.awaitOutcome(next, 1, completed)
		},
	} {
		t.Run(name, func(t *testing.T) {
			ns := parallel(t)
			engine := ns.apply("chaos")
			ns.awaitRunning(engine, 1)
			expect.Eventually(t, "cart to be down", func() error {
				log, err := ns.tryKubectl("logs", engine.Status.PodName)
				return cmp.Or(err, expect.That(strings.Contains(log, "cart is down"), "the runner printed %q", log))
			})
			cart, policy := &appsv1.Deployment{ObjectMeta: named("cart")}, &networkingv1.NetworkPolicy{ObjectMeta: named("isolate-cart")}
			ns.must(ns.read(policy))
			ns.must(ns.read(cart))
			expect.Equal(t, "replicas", *cart.Spec.Replicas, 0)

			interrupt(ns, engine)
			ns.wantGone(policy)
			ns.must(ns.read(cart))
			expect.Equal(t, "replicas", *cart.Spec.Replicas, 2)
			expect.Equal(t, "steps", engine.Status.Steps, stepsIn(v1alpha1.StepPassed, v1alpha1.StepAborted))
			expect.Equal(t, "targets", engine.Status.Targets, ns.cartTarget(v1alpha1.TargetReverted, "replicas=2"))
			ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
		})
	}
}

func TestLoadTestExampleReportsWhatEachWorkerMeasured(t *testing.T) {
	ns := parallel(t)
	engine := ns.apply("load-test")

	ns.awaitOutcome(engine, 1, completed)
	expect.Equal(t, "workers", len(engine.Status.Workers), 4)
	for _, worker := range engine.Status.Workers {
		expect.Equal(t, "outputs", worker.Outputs, map[string]string{"requests": "25", "failures": "0"})
	}

	ns.kubectl("delete", "re", "load-test")
	ns.awaitNothingLeft()
}

func TestLoadTestExampleEndsAtOnceWhenAWorkerFails(t *testing.T) {
	ns := parallel(t)
	manifest, err := os.ReadFile(samples + "load-test.yaml")
	ns.must(err)
	engine := &v1alpha1.RunEngine{}
	ns.must(yaml.UnmarshalStrict(manifest, engine))
	// Worker 1 finds its server empty, and worker 0 would never finish.
	engine.Spec.Workers.Count = 2
	pod := &engine.Spec.Template.Spec
	web, runner := &pod.InitContainers[0], &pod.Containers[0]
	web.Command[2] = `[ "$RUNENGINE_WORKER" = 1 ] || echo ok >/tmp/page; ` + web.Command[2]
	runner.Args[0] = `URL=${URL}page; [ "$RUNENGINE_WORKER" = 1 ] || REQUESTS=100000; ` + runner.Args[0]
	ns.create(engine)

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
	ns.wantExitCode(engine, 1)
	workers := engine.Status.Workers
	expect.Equal(t, "outcomes", []v1alpha1.Reason{workers[0].Reason, workers[1].Reason}, []v1alpha1.Reason{v1alpha1.ReasonAborted, v1alpha1.ReasonRunnerFailed})
	expect.Equal(t, "its outputs", workers[1].Outputs, map[string]string{"requests": "25", "failures": "25"})
}
