//go:build e2e

package e2e

import (
	"context"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/testing/expect"
)

// namespace is one test's part of the cluster. Its methods fail that test.
type namespace struct {
	t *testing.T
	// ctx outlives the test's own, so that cleanups can use the same methods.
	ctx     context.Context
	name    string
	journal *journal
}

// parallel begins a test that disturbs nothing outside its namespace.
func parallel(t *testing.T) *namespace {
	t.Helper()
	t.Parallel()
	return exclusive(t)
}

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// exclusive begins a test beside which no other runs.
func exclusive(t *testing.T) *namespace {
	t.Helper()
	stem := notInNames.ReplaceAllString(strings.ToLower(strings.TrimPrefix(t.Name(), "Test")), "-")
	object := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: stem[:min(len(stem), 40)] + "-", Labels: suiteLabel}}
	ns := &namespace{t: t, ctx: context.WithoutCancel(t.Context())}
	ns.must(api.Create(ns.ctx, object))
	ns.name = object.Name
	t.Cleanup(func() { ns.must(client.IgnoreNotFound(api.Delete(ns.ctx, object))) })

	ns.journal = ns.startJournal()
	t.Cleanup(func() {
		ns.wantOneRunnerAtATime()
		if t.Failed() {
			ns.dump()
		}
	})
	ns.prepareForRunners()
	return ns
}

// prepareForRunners lets the default ServiceAccount do what the runner's verbs need.
func (ns *namespace) prepareForRunners() {
	ns.t.Helper()
	ns.create(&rbacv1.Role{ObjectMeta: named("runner"), Rules: []rbacv1.PolicyRule{
		{APIGroups: []string{"", "batch"}, Resources: []string{"pods", "jobs"}, Verbs: []string{"create"}},
		{APIGroups: []string{""}, Resources: []string{"configmaps"}, Verbs: []string{"get"}},
	}})
	ns.create(&rbacv1.RoleBinding{
		ObjectMeta: named("runner"),
		RoleRef:    rbacv1.RoleRef{Kind: "Role", Name: "runner"},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: "default"}},
	})
	expect.Eventually(ns.t, "the default ServiceAccount", func() error { return ns.read(&corev1.ServiceAccount{ObjectMeta: named("default")}) })
	expect.Eventually(ns.t, "the cluster's CA", func() error { return ns.read(&corev1.ConfigMap{ObjectMeta: named("kube-root-ca.crt")}) })
}

// dump logs all that is needed to understand a failure once the namespace is gone.
func (ns *namespace) dump() {
	for _, args := range [][]string{
		{"get", "runengines", "--output=yaml"},
		{"get", "pods,jobs", "--output=wide", "--show-labels"},
		{"get", "pods", `--output=jsonpath={range .items[*]}{.metadata.name} {.metadata.finalizers} {.status}{"\n"}{end}`},
		{"logs", "--selector=!none", "--all-containers", "--prefix", "--ignore-errors", "--tail=20"},
		{"events"},
	} {
		output, err := ns.tryKubectl(append(args, "--request-timeout=10s")...)
		if err != nil {
			output = err.Error()
		}
		ns.t.Logf("kubectl %s\n%s", strings.Join(args, " "), output)
	}
	ns.t.Logf("pods over time:\n%s", ns.journal)
}

func (ns *namespace) must(err error) {
	ns.t.Helper()
	expect.NoError(ns.t, err)
}

func (ns *namespace) create(object client.Object) {
	ns.t.Helper()
	object.SetNamespace(ns.name)
	ns.must(api.Create(ns.ctx, object))
}

func (ns *namespace) delete(object client.Object, opts ...client.DeleteOption) {
	ns.t.Helper()
	ns.must(api.Delete(ns.ctx, object, opts...))
}

// read replaces object with the server's, or leaves it alone and returns an error.
func (ns *namespace) read(object client.Object) error {
	// Decoding over the old value would keep the fields that have been removed since.
	target := reflect.ValueOf(object).Elem()
	fresh := reflect.New(target.Type())
	if err := api.Get(ns.ctx, types.NamespacedName{Namespace: ns.name, Name: object.GetName()}, fresh.Interface().(client.Object)); err != nil {
		return err
	}
	target.Set(fresh.Elem())
	return nil
}

// edit patches what change does to object.
func (ns *namespace) edit(object client.Object, change func()) {
	ns.t.Helper()
	before := object.DeepCopyObject().(client.Object)
	change()
	ns.must(api.Patch(ns.ctx, object, client.MergeFrom(before)))
}

func named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name}
}

// names returns the sorted names of a list's items.
func names[T any, P interface {
	*T
	metav1.Object
}](items []T) []string {
	var all []string
	for i := range items {
		all = append(all, P(&items[i]).GetName())
	}
	slices.Sort(all)
	return all
}
