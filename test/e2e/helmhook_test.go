//go:build e2e

package e2e

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/testing/expect"
)

func hookRelease(name string) []string {
	return []string{"upgrade", "--install", name, filepath.Join(repositoryRoot, "config/gitops/helm-hook")}
}

// hookMigration returns the chart's values for a migration that follows steps.
func (ns *namespace) hookMigration(schema string, steps ...step) []string {
	ns.t.Helper()
	script, err := json.Marshal(ns.script(steps...))
	ns.must(err)
	return []string{"--set", "schema=" + schema, "--set", "migration.image=" + runnerImage, "--set-json", "migration.command=" + string(script)}
}

func (ns *namespace) wantServedSchema(want string) {
	ns.t.Helper()
	application := &appsv1.Deployment{ObjectMeta: named("shop")}
	ns.must(ns.read(application))
	expect.Equal(ns.t, "the application's schema", application.Spec.Template.Spec.Containers[0].Env[0].Value, want)
}

// wantMigrationsInTurn checks all runner pods that the namespace has had, whatever their engine.
func (ns *namespace) wantMigrationsInTurn(want int) {
	ns.t.Helper()
	alive, ever := "", 0
	for _, e := range ns.journal.read() {
		switch {
		case e.pod.Labels[v1alpha1.LabelRole] != v1alpha1.RoleRunner:
		case e.change == watch.Added:
			expect.Equal(ns.t, "the migration alive when "+e.pod.Name+" was created", alive, "")
			alive, ever = e.pod.Name, ever+1
		case e.pod.Name == alive && (e.change == watch.Deleted || podstatus.Finished(e.pod)):
			alive = ""
		}
	}
	expect.Equal(ns.t, "migrations started", ever, want)
}

func (ns *namespace) helmMeanwhile(args ...[]string) <-chan error {
	done := make(chan error, 1)
	go func() {
		_, err := execute(ns.ctx, "helm", append(slices.Concat(args...), "--namespace", ns.name)...)
		done <- err
	}()
	return done
}

func TestHookMigratesBeforeEachUpgradeAndNotOnARollback(t *testing.T) {
	ns := parallel(t)
	release := hookRelease("shop")
	ns.must(ns.helm(release, []string{"--wait"}))
	expect.Equal(t, "logs", ns.kubectl("logs", "job/shop-migrate"), "Migrating to schema-41\n")
	ns.must(ns.helm(release, ns.hookMigration("schema-42")))
	ns.wantServedSchema("schema-42")

	ns.wantHelmError(ns.helm(release, ns.hookMigration("schema-43", exit(3))), "pre-upgrade hooks failed")
	expect.Contains(t, "the Job's message", ns.awaitJobCondition("shop-migrate", batchv1.JobFailed).Message, "exited with code 3")
	ns.wantServedSchema("schema-42")

	ns.must(ns.helm([]string{"rollback", "shop", "1"}))
	expect.Contains(t, "the Job's message", ns.awaitJobCondition("shop-migrate", batchv1.JobComplete).Message, string(v1alpha1.ReasonAlreadyDone))
	ns.wantServedSchema("schema-41")
	ns.wantMigrationsInTurn(3)
}

func TestHookMigratesAnotherDatabaseToTheSameSchema(t *testing.T) {
	ns := parallel(t)
	for _, upgrade := range []struct {
		database string
		want     v1alpha1.Reason
	}{{"orders-db", v1alpha1.ReasonRunnerSucceeded}, {"new-db", v1alpha1.ReasonRunnerSucceeded}, {"orders-db", v1alpha1.ReasonAlreadyDone}} {
		ns.must(ns.helm(hookRelease("shop"), []string{"--set", "database=" + upgrade.database}))
		expect.Contains(t, "the message for "+upgrade.database, ns.awaitJobCondition("shop-migrate", batchv1.JobComplete).Message, string(upgrade.want))
	}
	ns.wantMigrationsInTurn(2)
}

func TestHooksOfTwoReleasesTakeTurnsOnOneDatabase(t *testing.T) {
	ns := parallel(t)
	shop := ns.helmMeanwhile(hookRelease("shop"), ns.hookMigration("schema-41", awaitGate("finish")))
	ns.awaitRunning(engineOfJob("shop-migrate"), 1)
	billing := ns.helmMeanwhile(hookRelease("billing"))
	ns.awaitEventAbout("Job", "billing-migrate", string(v1alpha1.ReasonWaitingForLock))

	ns.open("finish")
	ns.must(<-shop)
	ns.must(<-billing)
	ns.wantMigrationsInTurn(2)
}

func TestHookThatHelmCreatesAgainWaitsForTheOneItGaveUpOn(t *testing.T) {
	ns := parallel(t)
	slowToDie := ns.hookMigration("schema-41", awaitTerm, awaitGate("die"), exit(143))
	ns.wantHelmError(ns.helm(hookRelease("shop"), slowToDie, []string{"--timeout", "3s"}), "pre-install")
	first := engineOfJob("shop-migrate")
	ns.awaitRunning(first, 1)
	ns.awaitScripts(first.Status.PodName)

	again := ns.helmMeanwhile(hookRelease("shop"), ns.hookMigration("schema-41"))
	ns.awaitEventAbout("Job", "shop-migrate", v1alpha1.EventWaitingForEngine)
	ns.open("die")
	ns.must(<-again)
	ns.wantServedSchema("schema-41")
	ns.wantMigrationsInTurn(2)
}
