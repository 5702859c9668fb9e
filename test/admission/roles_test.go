package admission

import (
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/runengine/runengine/internal/testing/expect"
)

func (u user) holding(clusterRole string) user {
	u.t.Helper()
	u.name = clusterRole
	u.allowed(bind(u.t.Context(), u.namespace, u.name, rbacv1.RoleRef{Kind: "ClusterRole", Name: clusterRole}))
	return u
}

func TestViewerCannotStopAnEngine(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.apply(plainEngine))
	ns.refused(ns.holding("runengine-view").patch(`spec: {engineState: stop}`), "cannot patch")
}

func TestEditorsAndAdminsCannotWriteTheStatus(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.apply(plainEngine))
	for _, role := range []string{"runengine-edit", "runengine-admin"} {
		holder := ns.holding(role)
		ns.allowed(holder.patch(`spec: {engineState: stop}`))
		ns.refused(holder.patch(`status: {phase: Completed}`, "--subresource=status"), "runengines/status")
	}
}

func TestEveryRoleReadsRecordsAndNoneWritesThem(t *testing.T) {
	ns := newNamespace(t)
	const record = `{apiVersion: runengine.dev/v1alpha1, kind: RunRecord, metadata: {name: kept},
  spec: {engine: work, engineUID: uid, engineCreationTime: "2020-01-01T00:00:00Z", run: 1}, status: {phase: Running}}`
	ns.allowed(ns.apply("---\n" + record))
	for _, role := range []string{"runengine-view", "runengine-edit", "runengine-admin"} {
		holder := ns.holding(role)
		ns.allowed(holder.kubectl("", "get", "runrecords"))
		ns.refused(holder.kubectl("---\n"+record, "create", "-f", "-"), "cannot create")
		ns.refused(holder.kubectl("", "label", "runrecord/kept", "a=b"), "cannot patch")
		ns.refused(holder.kubectl("", "delete", "runrecord/kept"), "cannot delete")
	}
}

func TestEveryRoleReadsMarkersAndNoneWritesThem(t *testing.T) {
	ns := newNamespace(t)
	const marker = `---
{apiVersion: runengine.dev/v1alpha1, kind: RunMarker, metadata: {name: kept},
  engine: work, engineUID: uid, runID: v1, run: 1, startTime: "2020-01-01T00:00:00Z"}`
	ns.allowed(ns.apply(marker))
	for _, role := range []string{"runengine-view", "runengine-edit", "runengine-admin"} {
		holder := ns.holding(role)
		ns.allowed(holder.kubectl("", "get", "runmarkers"))
		ns.refused(holder.kubectl(marker, "create", "-f", "-"), "cannot create")
		ns.refused(holder.kubectl(marker, "replace", "-f", "-"), "cannot update")
		ns.refused(holder.kubectl("", "label", "runmarker/kept", "a=b"), "cannot patch")
		ns.refused(holder.kubectl("", "delete", "runmarker/kept"), "cannot delete")
	}
}

func TestEveryRoleReadsLocksAndOnlyAdminsFreeThem(t *testing.T) {
	ns := newNamespace(t)
	const lock = "---\n{apiVersion: runengine.dev/v1alpha1, kind: RunLock, metadata: {name: db}}"
	ns.allowed(ns.apply(lock))
	for _, role := range []string{"runengine-view", "runengine-edit"} {
		holder := ns.holding(role)
		ns.allowed(holder.kubectl("", "get", "runlocks"))
		ns.refused(holder.kubectl(lock, "create", "-f", "-"), "cannot create")
		ns.refused(holder.kubectl(lock, "replace", "-f", "-"), "cannot update")
		ns.refused(holder.kubectl("", "label", "runlock/db", "a=b"), "cannot patch")
		ns.refused(holder.kubectl("", "delete", "runlock/db"), "cannot delete")
	}
	holder := ns.holding("runengine-admin")
	ns.allowed(holder.kubectl(lock, "replace", "-f", "-"))
	ns.allowed(holder.kubectl("", "delete", "runlock/db"))
}

func TestEveryRoleReadsFreezesAndOnlyAdminsWriteThem(t *testing.T) {
	ns := newNamespace(t)
	const freeze = "---\n{apiVersion: runengine.dev/v1alpha1, kind: RunFreeze, metadata: {name: incident}, spec: {reason: INC-7}}"
	owner := ns.holding("runengine-admin")
	ns.allowed(owner.create(freeze))
	for _, role := range []string{"runengine-view", "runengine-edit"} {
		holder := ns.holding(role)
		ns.allowed(holder.kubectl("", "get", "runfreezes"))
		ns.refused(holder.create(freeze), "cannot create")
		ns.refused(holder.kubectl("", "label", "runfreeze/incident", "a=b"), "cannot patch")
		ns.refused(holder.kubectl("", "delete", "runfreeze/incident"), "cannot delete")
	}
	ns.allowed(owner.kubectl("", "delete", "runfreeze/incident"))
}

func TestWhatEachRoleMayDoWithRequests(t *testing.T) {
	t.Parallel()
	for role, may := range map[string]struct{ create, approve, remove bool }{
		"runengine-view":     {},
		"runengine-edit":     {create: true, remove: true},
		"runengine-admin":    {create: true, approve: true, remove: true},
		"runengine-starter":  {create: true},
		"runengine-approver": {approve: true},
	} {
		t.Run(role, func(t *testing.T) {
			ns := newNamespace(t)
			ns.allowed(ns.create(request("work")))
			holder := ns.holding(role)
			onlyIf := func(allowed bool, err error) {
				t.Helper()
				if allowed {
					ns.allowed(err)
				} else {
					ns.refused(err, "runrequests")
				}
			}
			ns.allowed(holder.kubectl("", "get", "runrequests,runengines"))
			onlyIf(may.create, holder.create(request("other")))
			onlyIf(may.approve, holder.patchRequest(approvals(approvalBy(holder))))
			ns.refused(holder.patchRequest(`status: {phase: Completed}`, "--subresource=status"), "runrequests/status")
			onlyIf(may.remove, holder.kubectl("", "delete", "runrequests/work"))
		})
	}
}

func TestStartersAndApproversCannotTouchAnEngine(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.apply(plainEngine))
	for _, role := range []string{"runengine-starter", "runengine-approver"} {
		holder := ns.holding(role)
		ns.refused(holder.patch(`spec: {engineState: restart}`), "cannot patch")
		ns.refused(holder.create(plainEngine), "cannot create")
		ns.refused(holder.kubectl("", "delete", "runengines/work"), "cannot delete")
		ns.refused(holder.kubectl("", "get", "runrecords"), "cannot list")
	}
}

func TestAdminCanGrantTheSampleRoleWhichStartsOneEngine(t *testing.T) {
	ns := newNamespace(t)
	owner := ns.holding("runengine-admin")
	ns.allowed(grant(t.Context(), ns.namespace, "granting", getEngines, may("create", "", "serviceaccounts"), may("create", rbacv1.GroupName, "roles", "rolebindings")))
	ns.allowed(ns.kubectl("", "create", "rolebinding", "owner", "--role=granting", "--user="+owner.name))
	expect.Eventually(t, "the right to grant", func() error { return owner.kubectl("", "auth", "can-i", "create", "roles") })
	ns.allowed(owner.kubectl("", "create", "-f", "../../config/samples/starter.yaml"))

	alerts := user{t: t, namespace: ns.namespace, name: "system:serviceaccount:" + ns.namespace + ":alerts"}
	expect.Eventually(t, "the sample role", func() error { return alerts.create(request("reindex")) })
	ns.refused(alerts.create(request("purge")), "ask for the verb start on runengines/purge")
	ns.refused(alerts.kubectl("", "delete", "runrequests/reindex"), "cannot delete")
}
