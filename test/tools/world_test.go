package tools

import (
	"context"
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

const (
	engineUID = "the-engine"
	noteKey   = "runengine.dev/undo-scale"
)

// A world is a namespace with an engine's ServiceAccount. No controller runs in it.
type world struct {
	t         *testing.T
	ctx       context.Context
	namespace string
}

// newWorld binds the roles of those tools, and no other.
func newWorld(t *testing.T, tools ...string) *world {
	t.Helper()
	t.Parallel()
	w := (&world{t: t, ctx: t.Context()}).elsewhere()
	for _, tool := range tools {
		w.bind(tool, w.user())
	}
	return w
}

// elsewhere returns another namespace.
func (w *world) elsewhere() *world {
	w.t.Helper()
	created, err := admin.CoreV1().Namespaces().Create(w.ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "shop-"}}, metav1.CreateOptions{})
	w.must(err)
	return &world{t: w.t, ctx: w.ctx, namespace: created.Name}
}

// must does not end the test, since the proxy's goroutines change the world too.
func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Error(err)
	}
}

func (w *world) user() string {
	return "system:serviceaccount:" + w.namespace + ":chaos"
}

func (w *world) bind(tool, user string) {
	w.t.Helper()
	_, err := admin.RbacV1().RoleBindings(w.namespace).Create(w.ctx, &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: tool},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "runengine-tool-" + tool},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}},
	}, metav1.CreateOptions{})
	w.must(err)
	w.awaitRole(tool, user, true)
}

func (w *world) unbind(tool string) {
	w.t.Helper()
	w.must(admin.RbacV1().RoleBindings(w.namespace).Delete(w.ctx, tool, metav1.DeleteOptions{}))
	w.awaitRole(tool, w.user(), false)
}

// awaitRole waits for the API server's cache of bindings, by the last right of the tool's role.
func (w *world) awaitRole(tool, user string, bound bool) {
	w.t.Helper()
	role, err := admin.RbacV1().ClusterRoles().Get(w.ctx, "runengine-tool-"+tool, metav1.GetOptions{})
	expect.NoError(w.t, err)
	rule := role.Rules[len(role.Rules)-1]
	w.awaitRight(user, authorizationv1.ResourceAttributes{Verb: rule.Verbs[0], Group: rule.APIGroups[0], Resource: rule.Resources[0]}, bound)
}

func (w *world) awaitRight(user string, right authorizationv1.ResourceAttributes, held bool) {
	w.t.Helper()
	right.Namespace = w.namespace
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{User: user, ResourceAttributes: &right}}
	expect.Eventually(w.t, "the rights to be in force", func() error {
		answer, err := admin.AuthorizationV1().SubjectAccessReviews().Create(w.ctx, review, metav1.CreateOptions{})
		return expect.That(err == nil && answer.Status.Allowed == held, "got %+v, %v", answer.Status, err)
	})
}

// grant gives the ServiceAccount one rule of its own.
func (w *world) grant(rule rbacv1.PolicyRule) {
	w.t.Helper()
	role, err := admin.RbacV1().Roles(w.namespace).Create(w.ctx,
		&rbacv1.Role{ObjectMeta: metav1.ObjectMeta{GenerateName: "own-"}, Rules: []rbacv1.PolicyRule{rule}}, metav1.CreateOptions{})
	expect.NoError(w.t, err)
	_, err = admin.RbacV1().RoleBindings(w.namespace).Create(w.ctx, &rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: role.Name},
		RoleRef:    rbacv1.RoleRef{Kind: "Role", Name: role.Name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: w.user()}},
	}, metav1.CreateOptions{})
	w.must(err)
	right := authorizationv1.ResourceAttributes{Verb: rule.Verbs[0], Group: rule.APIGroups[0], Resource: rule.Resources[0]}
	if len(rule.ResourceNames) > 0 {
		right.Name = rule.ResourceNames[0]
	}
	w.awaitRight(w.user(), right, true)
}

func app(name string) map[string]string {
	return map[string]string{"app": name}
}

func selecting(name string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: app(name)}
}

func template(name string) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: app(name)},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "shop"}}},
	}
}

func controlledBy(kind, name string) []metav1.OwnerReference {
	return []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: kind, Name: name, UID: "owner", Controller: new(true)}}
}

func (w *world) createDeployment(name string, replicas int32) {
	w.t.Helper()
	_, err := admin.AppsV1().Deployments(w.namespace).Create(w.ctx, &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec:       appsv1.DeploymentSpec{Replicas: &replicas, Selector: selecting(name), Template: template(name)},
	}, metav1.CreateOptions{})
	w.must(err)
}

func (w *world) patchCart(patch string, subresources ...string) {
	w.t.Helper()
	_, err := admin.AppsV1().Deployments(w.namespace).Patch(w.ctx, "cart", types.MergePatchType, []byte(patch), metav1.PatchOptions{}, subresources...)
	w.must(err)
}

// scaleByHand is what kubectl scale or an autoscaler does.
func (w *world) scaleByHand(replicas int) {
	w.t.Helper()
	w.patchCart(fmt.Sprintf(`{"spec":{"replicas":%d}}`, replicas), "scale")
}

func (w *world) cart() *appsv1.Deployment {
	w.t.Helper()
	deployment, err := admin.AppsV1().Deployments(w.namespace).Get(w.ctx, "cart", metav1.GetOptions{})
	expect.NoError(w.t, err)
	return deployment
}

func (w *world) wantReplicas(want int32) {
	w.t.Helper()
	expect.Equal(w.t, "the replicas of cart", *w.cart().Spec.Replicas, want)
}

// wantRestored expects no trace of a tool.
func (w *world) wantRestored(replicas int32) {
	w.t.Helper()
	w.wantReplicas(replicas)
	expect.Equal(w.t, "the annotations of cart", w.cart().Annotations, nil)
}

func ownPod(pod *corev1.Pod) { pod.Labels[v1alpha1.LabelEngineUID] = engineUID }

func unready(pod *corev1.Pod) { pod.Status.Conditions = nil }

// onANode makes a pod stay when it is deleted, as no kubelet ends it.
func onANode(pod *corev1.Pod) { pod.Spec.NodeName = "node" }

// createPod makes a ready pod of cart, which has a controller.
func (w *world) createPod(name string, changes ...func(*corev1.Pod)) {
	w.t.Helper()
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: app("cart"), OwnerReferences: controlledBy("ReplicaSet", "cart")},
		Spec:       template("cart").Spec,
		Status:     corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}},
	}
	for _, change := range changes {
		change(pod)
	}
	created, err := admin.CoreV1().Pods(w.namespace).Create(w.ctx, pod, metav1.CreateOptions{})
	w.must(err)
	created.Status.Phase, created.Status.Conditions = pod.Status.Phase, pod.Status.Conditions
	_, err = admin.CoreV1().Pods(w.namespace).UpdateStatus(w.ctx, created, metav1.UpdateOptions{})
	w.must(err)
}

func (w *world) createPods(count int, changes ...func(*corev1.Pod)) {
	w.t.Helper()
	for i := range count {
		w.createPod(fmt.Sprint("cart-", i), changes...)
	}
}

func (w *world) deletePod(name string) {
	w.t.Helper()
	w.must(admin.CoreV1().Pods(w.namespace).Delete(w.ctx, name, metav1.DeleteOptions{}))
}

// pods names those that nobody has deleted.
func (w *world) pods() (names []string) {
	w.t.Helper()
	list, err := admin.CoreV1().Pods(w.namespace).List(w.ctx, metav1.ListOptions{})
	expect.NoError(w.t, err)
	for _, pod := range list.Items {
		if pod.DeletionTimestamp == nil {
			names = append(names, pod.Name)
		}
	}
	return names
}

func (w *world) createPolicy(meta metav1.ObjectMeta, spec networkingv1.NetworkPolicySpec) {
	w.t.Helper()
	_, err := admin.NetworkingV1().NetworkPolicies(w.namespace).Create(w.ctx, &networkingv1.NetworkPolicy{ObjectMeta: meta, Spec: spec}, metav1.CreateOptions{})
	w.must(err)
}

func (w *world) policies() []networkingv1.NetworkPolicy {
	w.t.Helper()
	list, err := admin.NetworkingV1().NetworkPolicies(w.namespace).List(w.ctx, metav1.ListOptions{})
	w.must(err)
	return list.Items
}

func (w *world) wantPolicies(want int) {
	w.t.Helper()
	expect.Equal(w.t, "the number of policies", len(w.policies()), want)
}

// patchPolicy changes the first.
func (w *world) patchPolicy(patch string) {
	w.t.Helper()
	_, err := admin.NetworkingV1().NetworkPolicies(w.namespace).Patch(w.ctx, w.policies()[0].Name, types.MergePatchType, []byte(patch), metav1.PatchOptions{})
	w.must(err)
}
