package integration

import (
	"context"
	"fmt"
	"strings"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/lifecycle"
)

// world is one test's part of the cluster.
type world struct {
	sinks []*sink
	t     *testing.T
	// ctx outlives the test's own context, for the checks at the end.
	ctx       context.Context
	namespace string
	manager   *testManager
	node      node
	journal   *journal
	// waived are the invariants that the test breaks itself.
	waived map[invariant]bool
}

// worldOption prepares a world before its manager starts.
type worldOption func(*corev1.Namespace, *lifecycle.Options)

func withManagerOptions(options lifecycle.Options) worldOption {
	return func(_ *corev1.Namespace, o *lifecycle.Options) { *o = options }
}

// withOneWorker lets anything that blocks a worker block all engines.
var withOneWorker = withManagerOptions(lifecycle.Options{Workers: 1})

func withNamespaceLabel(key, value string) worldOption {
	return func(namespace *corev1.Namespace, _ *lifecycle.Options) {
		metav1.SetMetaDataLabel(&namespace.ObjectMeta, key, value)
	}
}

// newWorld makes the test parallel, and starts its manager.
func newWorld(t *testing.T, options ...worldOption) *world {
	t.Helper()
	t.Parallel()
	return newSerialWorld(t, options...)
}

// newSerialWorld is for a test that has several.
func newSerialWorld(t *testing.T, options ...worldOption) *world {
	t.Helper()
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	t.Cleanup(cancel)

	namespace := &corev1.Namespace{}
	var managerOptions lifecycle.Options
	for _, option := range options {
		option(namespace, &managerOptions)
	}
	w := &world{t: t, ctx: ctx, waived: map[invariant]bool{}}
	w.namespace = w.addNamespace(namespace)
	w.node = node{w: w, name: "node-a"}
	w.journal = openJournal(w)
	w.authorize()
	w.manager = w.addManager(managerOptions)
	t.Cleanup(w.audit)
	return w
}

func (w *world) addNamespace(namespace *corev1.Namespace) string {
	w.t.Helper()
	namespace.Name = "test-" + rand.String(10)
	w.must(admin.Create(w.ctx, namespace))
	w.create(&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace.Name, Name: "default"}})
	return namespace.Name
}

func (w *world) authorize() {
	w.t.Helper()
	w.bindManager("ClusterRole", managerRole.Name)
	w.bindManager("ClusterRole", recordsRole.Name)
	w.awaitRight("list", corev1.Resource("pods"))
	w.awaitRight("list", recordsResource)
}

// grant adds to the manager's role, as an administrator does for an optional feature.
func (w *world) grant(resource schema.GroupResource, verbs ...string) {
	w.t.Helper()
	role := &rbacv1.Role{
		ObjectMeta: metav1.ObjectMeta{GenerateName: "granted-"},
		Rules:      []rbacv1.PolicyRule{{APIGroups: []string{resource.Group}, Resources: []string{resource.Resource}, Verbs: verbs}},
	}
	w.create(role)
	w.bindManager("Role", role.Name)
	for _, verb := range verbs {
		w.awaitRight(verb, resource)
	}
}

func (w *world) bindManager(kind, role string) {
	w.t.Helper()
	w.create(&rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: role},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: kind, Name: role},
		Subjects:   []rbacv1.Subject{{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: managerUser}},
	})
}

func (w *world) awaitRight(verb string, resource schema.GroupResource) {
	w.t.Helper()
	w.eventually("the manager's role to take effect", func() bool {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User:               managerUser,
			ResourceAttributes: &authorizationv1.ResourceAttributes{Namespace: w.namespace, Verb: verb, Group: resource.Group, Resource: resource.Resource},
		}}
		w.must(admin.Create(w.ctx, review))
		return review.Status.Allowed
	})
}

// audit ends every test.
func (w *world) audit() {
	defer func() {
		if w.t.Failed() {
			w.dump()
		}
	}()
	defer w.checkInvariants()
	for _, line := range managerLog.errorsIn(w.namespace) {
		if strings.Contains(line, "panic") {
			w.t.Errorf("the manager panicked: %s", line)
		}
	}
	w.awaitTidiness()
}

// awaitTidiness needs the managers to be running.
func (w *world) awaitTidiness() {
	if !w.t.Failed() {
		w.awaitNoTraps()
		w.awaitNoSpareRevisions()
	}
}

func (w *world) dump() {
	var engines v1alpha1.RunEngineList
	w.must(admin.List(w.ctx, &engines, client.InNamespace(w.namespace)))
	for _, engine := range engines.Items {
		status, err := yaml.Marshal(engine.Status)
		w.must(err)
		w.t.Logf("status of %s:\n%s", engine.Name, status)
	}
	w.t.Logf("journal:\n%s", lines(w.journal.all()))
	w.t.Logf("the manager's calls:\n%s", lines(w.manager.allCalls()))
	w.t.Logf("the manager's errors:\n%s", lines(managerLog.errorsIn(w.namespace)))
}

func (w *world) must(err error) {
	w.t.Helper()
	expect.NoError(w.t, err)
}

func (w *world) eventually(what string, holds func() bool) {
	w.t.Helper()
	expect.Eventually(w.t, what, func() error { return expect.That(holds(), "it has not happened") })
}

// settle returns once the manager has served a timer that is longer than the period
// in which it batches changes. It comes before asserting that nothing happened.
func (w *world) settle() {
	w.t.Helper()
	clock := w.apply(keeping(enginetest.Engine(clockName+rand.String(5)), 0).TemplateRef("absent").Timeout(2).
		With(func(e *v1alpha1.RunEngine) { e.Labels = map[string]string{clockLabel: ""} }))
	clock.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonTimedOut)
}

const (
	clockName = "settling-clock-"
	// clockLabel lets a freeze leave the clock running.
	clockLabel = "settling-clock"
)

// isClock reports whether settle made the engine.
func isClock(engine *v1alpha1.RunEngine) bool {
	return strings.HasPrefix(engine.Name, clockName)
}

func (w *world) create(object client.Object) {
	w.t.Helper()
	if object.GetNamespace() == "" {
		object.SetNamespace(w.namespace)
	}
	w.must(admin.Create(w.ctx, object))
}

func (w *world) delete(object client.Object, options ...client.DeleteOption) {
	w.t.Helper()
	w.must(admin.Delete(w.ctx, object, options...))
}

// refresh reads the object again, and reports whether it still exists.
func (w *world) refresh(object client.Object) bool {
	w.t.Helper()
	uid := object.GetUID()
	err := admin.Get(w.ctx, client.ObjectKeyFromObject(object), object)
	w.must(client.IgnoreNotFound(err))
	return err == nil && object.GetUID() == uid
}

// update changes the newest version of an object, and leaves the result in it.
func (w *world) update(object client.Object, change func()) {
	w.t.Helper()
	w.rewrite(object, change, func() error { return admin.Update(w.ctx, object) })
}

func (w *world) updateStatus(object client.Object, change func()) {
	w.t.Helper()
	w.rewrite(object, change, func() error { return admin.Status().Update(w.ctx, object) })
}

func (w *world) rewrite(object client.Object, change func(), write func() error) {
	w.t.Helper()
	w.eventually("a write to "+object.GetName()+" without a conflict", func() bool {
		if !w.refresh(object) {
			w.t.Fatalf("%s is gone", object.GetName())
		}
		change()
		err := write()
		if apierrors.IsConflict(err) {
			return false
		}
		w.must(err)
		return true
	})
}

func (w *world) awaitGone(object client.Object) {
	w.t.Helper()
	w.eventually(object.GetName()+" to go", func() bool { return !w.refresh(object) })
}

func (w *world) awaitDeleting(object client.Object) {
	w.t.Helper()
	w.eventually(object.GetName()+" to be deleted", func() bool {
		if !w.refresh(object) {
			w.t.Fatalf("%s was removed at once", object.GetName())
		}
		return object.GetDeletionTimestamp() != nil
	})
}

func filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func lines[T any](items []T) string {
	var text strings.Builder
	for _, item := range items {
		fmt.Fprintln(&text, item)
	}
	return text.String()
}
