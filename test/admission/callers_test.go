package admission

import (
	"context"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

const (
	notYourName = "is the name of whoever writes it"
	notYourEdit = "names whoever makes an edit"
)

func annotation(key, value string) string {
	return "annotations: {" + key + ": '" + value + "'}"
}

func engineWith(metadata string) string {
	return strings.Replace(plainEngine, "name: work", "name: work, "+metadata, 1)
}

func (u user) get(object, path string) string {
	u.t.Helper()
	got, err := adminKubectl.Run(u.t.Context(), "", "get", object, "--namespace="+u.namespace, "--output=jsonpath="+path)
	u.allowed(err)
	return got
}

func annotationPath(key string) string {
	return "{.metadata.annotations." + strings.ReplaceAll(key, ".", `\.`) + "}"
}

func TestCreatorIsNamedTrulyOrNotAtAll(t *testing.T) {
	ns := newNamespace(t)
	rights := may("get,create,patch", "batch", "jobs")
	ann, bob := ns.who(writeEngines, createPods, rights), ns.who(writeEngines, createPods, rights)
	by := func(u user) string { return annotation(v1alpha1.AnnotationCreatedBy, u.name) }

	ns.refused(ann.create(engineWith(by(bob))), notYourName)
	ns.refused(ann.create(job(by(bob), theLine)), notYourName)
	ns.allowed(ann.create(job(by(ann), theLine)))
	ns.allowed(ann.create(engineWith(by(ann))))

	ns.allowed(bob.patch("spec: {engineState: stop}"))
	ns.refused(bob.patch("metadata: {"+annotation(v1alpha1.AnnotationCreatedBy, "another")+"}"), notYourName)
}

func TestCopyWithItsCreatorsNameCanBeRestoredByAnyone(t *testing.T) {
	ns := newNamespace(t)
	backup := engineWith("annotations: {" + v1alpha1.AnnotationCreatedBy + ": ann, " + v1alpha1.AnnotationOrigin + ": work/earlier}")
	tool := ns.who(writeEngines, createPods)
	ns.allowed(tool.create(backup))
	ns.refused(tool.patch("metadata: {annotations: {"+v1alpha1.AnnotationOrigin+": null}}"), notYourName)
}

func TestEditNamesWhoeverMakesIt(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.apply(plainEngine))
	ann, bob, uid := ns.who(patchEngines), ns.who(patchEngines), ns.get("runengines/work", "{.metadata.uid}")
	restart := func(generation string, u user) string {
		return "spec: {engineState: restart}\nmetadata: {" + annotation(v1alpha1.AnnotationAskedBy, uid+"/"+generation+"/"+u.name) + "}"
	}

	ns.refused(ann.patch(restart("2", bob)), notYourEdit)
	ns.refused(ann.patch(restart("3", ann)), notYourEdit)
	ns.allowed(ann.patch(restart("2", ann)))
	ns.allowed(bob.patch("spec: {engineState: stop}"))
}

func TestStarterWithdrawsOnlyTheirOwnRequestWhileItHasNotEnded(t *testing.T) {
	ns := newNamespace(t)
	starter := ns.holding("runengine-starter")
	own := request("work", "requestedBy: "+starter.name)
	ns.allowed(ns.create(request("other")))
	ns.refused(starter.kubectl("", "delete", "runrequests/other"), "you may withdraw only")

	ns.allowed(starter.create(own))
	ns.allowed(starter.kubectl("", "delete", "runrequests/work"))

	ns.allowed(starter.create(own))
	ns.allowed(ns.patchRequest("status: {phase: Completed}", "--subresource=status"))
	ns.refused(starter.kubectl("", "delete", "runrequests/work"), "nothing to withdraw")
	ns.allowed(ns.holding("runengine-edit").kubectl("", "delete", "runrequests/work"))

	ns.allowed(starter.create(strings.Replace(own, "name: work", "name: work, labels: {"+v1alpha1.LabelEvent+": a}", 1)))
	ns.refused(starter.kubectl("", "delete", "runrequests/work"), "a repeat of its event")
}

func TestManagerPrunesRequestsThoughEveryoneIsAStarter(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.create(request("work")))
	ns.allowed(ns.kubectl("", "create", "rolebinding", "everyone", "--clusterrole=runengine-starter", "--group=system:authenticated"))
	manager := user{t: t, namespace: ns.namespace, name: "system:serviceaccount:runengine-system:runengine-manager"}
	expect.Eventually(t, "the binding", func() error { return manager.create(request("other")) })
	ns.allowed(manager.kubectl("", "delete", "runrequests/work"))
}

func TestRequestCanBeRestoredWithItsNamesAndStaysACopy(t *testing.T) {
	ns := newNamespace(t)
	tool := ns.who(getEngines, writeRequests)
	withOrigin := func(origin string) string {
		named := request("work", "requestedBy: ann", "approvals: ["+approvalBy(user{name: "bob"})+"]")
		return strings.Replace(named, "name: work", "name: work, "+annotation(v1alpha1.AnnotationOrigin, origin), 1)
	}
	ns.refused(tool.create(withOrigin("other/earlier")), "a new request has no approvals")
	ns.allowed(tool.create(withOrigin("work/earlier")))
	for _, origin := range []string{"null", "other/earlier", "work/" + ns.get("runrequests/work", "{.metadata.uid}")} {
		ns.refused(tool.patchRequest("metadata: {annotations: {"+v1alpha1.AnnotationOrigin+": "+origin+"}}"), "a restored copy keeps")
	}
}

// It does not run beside others, as it has a policy of its own installed.
func TestMutatingPolicyNamesTheCallerOfEveryClient(t *testing.T) {
	component := strings.Replace(componentForThisServer(t), "manage-jobs", "name-callers", 1)
	ns := createNamespace(t)
	ann, bob := ns.who(writeEngines, createPods, createRequests, may("create", "batch", "jobs")), ns.who(patchEngines)
	namesNewRequests := func(want string) {
		expect.Eventually(t, "the policy's change to take effect", func() error {
			got, err := adminKubectl.Run(context.Background(), request("probe"), "create", "-f", "-", "--dry-run=server",
				"--namespace="+ns.namespace, "--as="+ann.name, "--output=jsonpath={.spec.requestedBy}")
			return expect.That(err == nil && got == want, "a new request names %q, want %q: %v", got, want, err)
		})
	}
	ns.allowed(kubectl(t.Context(), "", "apply", "-k", component))
	namesNewRequests(ann.name)
	defer func() {
		ns.allowed(kubectl(t.Context(), "", "delete", "-k", component))
		namesNewRequests("")
	}()

	// The API server learns each kind's schema at its own pace.
	for object, manifest := range map[string]string{"runengines/work": plainEngine, "jobs/work": job(annotated, theLine)} {
		expect.Eventually(t, "the creator of "+object, func() error {
			got, err := adminKubectl.Run(t.Context(), manifest, "create", "-f", "-", "--dry-run=server",
				"--namespace="+ns.namespace, "--as="+ann.name, "--output=jsonpath="+annotationPath(v1alpha1.AnnotationCreatedBy))
			return expect.That(err == nil && got == ann.name, "it is %q: %v", got, err)
		})
	}

	ns.allowed(ann.create(plainEngine))
	asked := annotationPath(v1alpha1.AnnotationAskedBy)
	ns.allowed(bob.patch("spec: {engineState: stop}"))
	expect.Equal(t, "who asked, after a stop", ns.get("runengines/work", asked), "")
	ns.allowed(bob.patch("spec: {engineState: restart}"))
	expect.Equal(t, "who asked, after a restart", ns.get("runengines/work", asked), ns.get("runengines/work", "{.metadata.uid}")+"/3/"+bob.name)
	ns.allowed(ann.patch("spec: {timeoutSeconds: 60}"))
	expect.Contains(t, "who asked, after an edit", ns.get("runengines/work", asked), "/4/"+ann.name)
}
