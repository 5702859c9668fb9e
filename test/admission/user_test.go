package admission

import (
	"context"
	"fmt"
	"strings"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/runengine/runengine/internal/testing/expect"
)

var (
	writeEngines = may("get,create,update,patch", "runengine.dev", "runengines")
	patchEngines = may("get,patch", "runengine.dev", "runengines")
	createPods   = may("create", "", "pods")
)

func may(verbs, group string, resources ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{Verbs: strings.Split(verbs, ","), APIGroups: []string{group}, Resources: resources}
}

// A user works in one namespace. The one with no name is the administrator.
type user struct {
	t               *testing.T
	namespace, name string
}

// newNamespace begins a test.
func newNamespace(t *testing.T) user {
	t.Helper()
	t.Parallel()
	return createNamespace(t)
}

func createNamespace(t *testing.T) user {
	t.Helper()
	namespace, err := admin.CoreV1().Namespaces().Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}}, metav1.CreateOptions{})
	expect.NoError(t, err)
	return user{t: t, namespace: namespace.Name}
}

// who returns a new user of the same namespace, with only these rights.
func (u user) who(rules ...rbacv1.PolicyRule) user {
	u.t.Helper()
	u.name = "user-" + rand.String(8)
	u.allowed(grant(u.t.Context(), u.namespace, u.name, rules...))
	return u
}

// grant returns once the rules are in force.
func grant(ctx context.Context, namespace, name string, rules ...rbacv1.PolicyRule) error {
	meta := metav1.ObjectMeta{Name: name}
	if _, err := admin.RbacV1().Roles(namespace).Create(ctx, &rbacv1.Role{ObjectMeta: meta, Rules: rules}, metav1.CreateOptions{}); err != nil {
		return err
	}
	return bind(ctx, namespace, name, rbacv1.RoleRef{Kind: "Role", Name: name})
}

// bind returns once the role is in force. Every role here includes getting engines.
func bind(ctx context.Context, namespace, name string, role rbacv1.RoleRef) error {
	binding := &rbacv1.RoleBinding{ObjectMeta: metav1.ObjectMeta{Name: name}, RoleRef: role, Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: name}}}
	if _, err := admin.RbacV1().RoleBindings(namespace).Create(ctx, binding, metav1.CreateOptions{}); err != nil {
		return err
	}
	return expect.Poll(ctx, "the role to be in force", func() error {
		review, err := admin.AuthorizationV1().SubjectAccessReviews().Create(ctx, &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User:               name,
			ResourceAttributes: &authorizationv1.ResourceAttributes{Namespace: namespace, Verb: "get", Group: "runengine.dev", Resource: "runengines"},
		}}, metav1.CreateOptions{})
		if err == nil && !review.Status.Allowed {
			return fmt.Errorf("%s is not bound yet", name)
		}
		return err
	})
}

func (u user) kubectl(stdin string, args ...string) error {
	return kubectl(u.t.Context(), stdin, append(args, "--namespace="+u.namespace, "--as="+u.name)...)
}

func (u user) apply(manifest string, flags ...string) error {
	return u.kubectl(manifest, append([]string{"apply", "-f", "-"}, flags...)...)
}

func (u user) patch(patch string, flags ...string) error {
	return u.kubectl("", append([]string{"patch", "runengines.runengine.dev/work", "--type=merge", "--patch", patch}, flags...)...)
}

func (u user) allowed(err error) {
	u.t.Helper()
	expect.NoError(u.t, err)
}

func (u user) refused(err error, because string) {
	u.t.Helper()
	if err == nil || !strings.Contains(err.Error(), "(Forbidden)") || !strings.Contains(err.Error(), because) {
		u.t.Errorf("got %v, want Forbidden with %q", err, because)
	}
}
