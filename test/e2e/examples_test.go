//go:build e2e

package e2e

import (
	"os"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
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
			expect.Contains(ns.t, "the message", engine.Status.Message, "In step outage", "checkout-is-up")
			ns.awaitOutcome(next, 1, completed)
		},
	} {
		t.Run(name, func(t *testing.T) {
			ns := parallel(t)
			engine := ns.apply("chaos")
			for _, step := range []string{"cut", "outage"} {
				ns.awaitStep(engine, step)
			}
			ns.awaitReplicas("cart", 0)
			expect.Equal(t, "policies", ns.policies(), 1)

			interrupt(ns, engine)
			ns.wantCartRestored(engine, 2)
			expect.Equal(t, "the last step", engine.Status.Steps[3].State, v1alpha1.StepSkipped)
		})
	}
}

func TestLoadTestExampleJudgesWhatAllWorkersMeasured(t *testing.T) {
	ns := parallel(t)
	manifest, err := os.ReadFile(samples + "load-test.yaml")
	ns.must(err)
	engine := &v1alpha1.RunEngine{}
	ns.must(yaml.UnmarshalStrict(manifest, engine))
	// Worker 1 finds its server empty, and yet exits 0.
	load, web := &engine.Spec.Steps[0], &engine.Spec.Template.Spec.InitContainers[0]
	load.Workers.Count, load.Args[0] = 2, "URL=${URL}page; "+load.Args[0]
	web.Command[2] = `[ "$RUNENGINE_WORKER" = 1 ] || echo ok >/tmp/page; ` + web.Command[2]
	ns.create(engine)

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
	expect.Equal(t, "the workers' outputs", engine.Status.Steps[0].Outputs, map[string]string{"REQUESTS": "25\n25", "FAILURES": "0\n25"})
	expect.Contains(t, "the message", engine.Status.Message, "In step judge", "25 of 50 requests failed in all")
	expect.Equal(t, "what is said of the judge's empty folder", engine.Status.FilesProblem, "")

	ns.kubectl("delete", "re", "load-test")
	ns.awaitNothingLeft()
}

func TestOrdersExampleContinuesWithItsFirstBackup(t *testing.T) {
	ns := parallel(t)
	ns.kubectl("apply", "--filename", samples+"orders-db.yaml")
	database := ns.awaitPod("orders-db", "to be ready", func(pod *corev1.Pod) bool {
		return podstatus.Condition(pod, corev1.PodReady).Status == corev1.ConditionTrue
	})
	ns.create(&corev1.Secret{ObjectMeta: named("orders-db"), StringData: map[string]string{"PGUSER": "postgres", "PGHOST": database.Status.PodIP}})
	query := func(database, sql string) string {
		return strings.TrimSpace(ns.kubectl("exec", "orders-db", "--", "psql", "-At", "--host=127.0.0.1", "--username=postgres", "--dbname="+database, "--command="+sql))
	}

	engine := ns.apply("orders")
	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
	expect.Contains(t, "the message", engine.Status.Message, "In step migrate", "contains null values")
	backup := engine.Status.Outputs["BACKUP"]

	ns.kubectl("patch", "re", "orders", "--type=json", "--patch-file", samples+"orders-mended.json")
	ns.setState(engine, v1alpha1.EngineStateContinue)
	ns.awaitOutcome(engine, 2, completed)
	expect.Contains(t, "the log of verify", ns.logs(engine.Status.PodName), backup+" has 3|35, and the database 3|35")
	expect.Equal(t, "the backups", query("postgres", "select datname from pg_database where datname like 'backup%'"), backup)
	const withoutTotal = "select count(*) from orders where total is null"
	expect.Equal(t, "orders with no total, in the backup and now", []string{query(backup, withoutTotal), query("postgres", withoutTotal)}, []string{"1", "0"})
}
