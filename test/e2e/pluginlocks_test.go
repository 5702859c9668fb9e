//go:build e2e

package e2e

import (
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func withDatabaseLock(spec *v1alpha1.RunEngineSpec) { spec.Lock = &v1alpha1.LockSpec{Name: "db"} }

// wantClaims takes each row of the verb locks as its place, engine and state.
func (ns *namespace) wantClaims(want ...string) {
	ns.t.Helper()
	var got []string
	for _, row := range table(ns.plugin("locks").exits(0))[1:] {
		got = append(got, strings.Join([]string{row[1], row[2], row[6]}, " "))
	}
	expect.Equal(ns.t, "claims", got, want)
}

func TestLocksShowsTheQueueAndUnlockNeedsForceForALiveRun(t *testing.T) {
	ns := parallel(t)
	ns.plugin("locks").exits(0, "No lock is held")
	holder := ns.start(ns.engine("holder", untilStopped).Spec(withDatabaseLock))
	first := ns.plugin("run", "-f", ns.file(ns.engine("first", say("served")).Spec(withDatabaseLock))).shows("WaitingForLock")
	second := ns.submit(ns.engine("second", exit(0)).Spec(withDatabaseLock))
	waiting := ns.plugin("wait", "second").shows("WaitingForLock")
	ns.plugin("run", "-f", ns.file(ns.engine("hasty", exit(0)).Spec(withDatabaseLock).Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Lock.WaitSeconds = new(int32(1))
	}))).exits(125, "LockTimedOut")
	ns.awaitRelease(ns.stored("hasty"))

	ns.wantClaims("holder holder Running", "1 first Waiting", "2 second Waiting")
	expect.Contains(t, "status", ns.plugin("status", "second").exits(0), ns.name+"/db, Waiting for", "place 2", "locks -n "+ns.name)
	expect.Contains(t, "all locks", ns.plugin("locks", "-A", "-o", "jsonpath={.items[*].metadata.namespace}").exits(0), ns.name)
	ns.plugin("unlock", "db").exits(125, "is still going on", "--force")
	ns.plugin("unlock", "db", "--holder", "first").exits(125, "only waits")

	ns.plugin("unlock", "db", "--force").exits(0, "Freed lock db", "/holder held", "/first.", "may overlap")
	expect.Equal(t, "log", first.exits(0, "holder"), readyLine+"served\n")
	waiting.exits(0)
	ns.awaitOutcome(second, 1, completed)
	ns.awaitRunning(holder, 1)
}

func TestAdminUnlocksWhatAnUncleanRunHasKept(t *testing.T) {
	ns := parallel(t)
	for _, role := range []string{"edit", "admin"} {
		ns.create(&rbacv1.RoleBinding{
			ObjectMeta: named(role), RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: role},
			Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: role}},
		})
	}
	const report = `{"kind":"RunReport","targets":[{"kind":"Deployment","name":"cart","state":"Changed"}]}`
	leave := ns.engine("leaver").Image(busyboxImage).Command("sh", "-c", `echo "$0" >/dev/termination-log`, report)
	ns.plugin("run", "-f", ns.file(leave.Spec(withDatabaseLock))).exits(125, "The cleanup is unfinished")
	next := ns.submit(ns.engine("next", exit(0)).Spec(withDatabaseLock))
	ns.awaitMessage(next, v1alpha1.ReasonWaitingForLock, "leaver")
	ns.wantClaims("holder leaver Unclean", "1 next Waiting")
	expect.Contains(t, "status", ns.plugin("status", "leaver").exits(0), "unlock db -n "+ns.name)

	leaver := ns.stored("leaver")
	// Only a kill lets an unclean engine go without an acknowledgement, which would free its lock.
	ns.setState(leaver, v1alpha1.EngineStateKill)
	ns.delete(leaver)
	ns.awaitGone(leaver)
	ns.wantClaims("holder leaver Gone", "1 next Waiting")
	ns.plugin("unlock", "db", "--as", "edit").exits(125, "a permission is missing", "cannot update")
	ns.plugin("unlock", "db", "--as", "admin").exits(0, "Freed lock db", "Its engine is gone")
	ns.awaitOutcome(next, 1, completed)
}

func TestRunAndWaitSucceedForWhatIsAlreadyDone(t *testing.T) {
	ns := parallel(t)
	file := ns.file(ns.engine("migrate", say("migrated")).RunID("v1").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Once = new(true) }))
	expect.Equal(t, "first log", ns.plugin("run", "-f", file).exits(0), readyLine+"migrated\n")
	ns.kubectl("delete", "runengine", "migrate")

	expect.Equal(t, "second log", ns.plugin("run", "-f", file).exits(0, "AlreadyDone"), "")
	ns.plugin("run", "-f", file).exits(0, "AlreadyDone")
	ns.plugin("wait", "migrate").exits(0, "AlreadyDone")
	expect.Contains(t, "status", ns.plugin("status", "migrate").exits(0), "AlreadyDone", "Nothing needs doing")
	expect.Equal(t, "log of the restart", ns.plugin("restart", "migrate", "--follow").exits(0), readyLine+"migrated\n")
}
