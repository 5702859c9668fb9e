package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// logins have a certificate each, and no rights until a test gives them a role.
var logins = map[string]client.Client{}

func addLogins(env *envtest.Environment) error {
	for _, name := range []string{"ann", "bob", "eve"} {
		user, err := env.AddUser(envtest.User{Name: name}, nil)
		if err != nil {
			return err
		}
		logins[name], err = client.New(user.Config(), client.Options{Scheme: admin.Scheme()})
		if err != nil {
			return err
		}
	}
	return nil
}

func needingApproval(builder enginetest.EngineBuilder, approval v1alpha1.ApprovalSpec) enginetest.EngineBuilder {
	return builder.Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Approval, spec.Parameters = &approval, []v1alpha1.Parameter{{Name: "TENANT", Default: new(v1alpha1.ParameterValue("all"))}}
	})
}

func (w *world) readConfig(file string) string {
	w.t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "config", file))
	w.must(err)
	return string(text)
}

// shippedPolicy is one of config/admission, for this world alone.
type shippedPolicy struct {
	policy  *admissionv1.ValidatingAdmissionPolicy
	binding *admissionv1.ValidatingAdmissionPolicyBinding
}

func (w *world) installPolicy(prefix string) shippedPolicy {
	w.t.Helper()
	var p shippedPolicy
	w.must(yaml.UnmarshalStrict([]byte(w.readConfig("admission/"+prefix+"policy.yaml")), &p.policy))
	w.must(yaml.UnmarshalStrict([]byte(w.readConfig("admission/"+prefix+"binding.yaml")), &p.binding))
	p.policy.Name += "-" + w.namespace
	p.binding.Name, p.binding.Spec.PolicyName = p.policy.Name, p.policy.Name
	p.policy.Spec.MatchConstraints.NamespaceSelector.MatchLabels = map[string]string{corev1.LabelMetadataName: w.namespace}
	w.must(admin.Create(w.ctx, p.policy))
	w.must(admin.Create(w.ctx, p.binding))
	return p
}

// enforcePolicies returns the one for requests. That comes last, so both are in force when it is.
func (w *world) enforcePolicies() shippedPolicy {
	w.t.Helper()
	w.installPolicy("")
	requests := w.installPolicy("requests_")
	w.awaitNamesChecked(true)
	return requests
}

func (w *world) awaitNamesChecked(want bool) {
	w.t.Helper()
	w.eventually(fmt.Sprint("the check of names to be ", want), func() bool {
		probe := &v1alpha1.RunRequest{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: "probe"}, Spec: v1alpha1.RunRequestSpec{Engine: "probe", RequestedBy: "another"}}
		return want == (admin.Create(w.ctx, probe, client.DryRunAll) != nil)
	})
}

// person is a login at work in one world.
type person struct {
	client.Client
	w    *world
	name string
}

// person has one of the shipped roles, and the further rights.
func (w *world) person(name, shipped string, further ...rbacv1.PolicyRule) person {
	w.t.Helper()
	role := &rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Name: name}, Rules: further}
	for document := range strings.SplitSeq(w.readConfig("rbac/user_roles.yaml"), "\n---\n") {
		var candidate rbacv1.ClusterRole
		w.must(yaml.UnmarshalStrict([]byte(document), &candidate))
		if candidate.Name == shipped {
			role.Rules = slices.Concat(role.Rules, candidate.Rules)
		}
	}
	w.create(role)
	w.create(&rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		RoleRef:    rbacv1.RoleRef{Kind: "Role", Name: name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: name}},
	})
	p := person{Client: client.NewNamespacedClient(logins[name], w.namespace), w: w, name: name}
	w.eventually(name+"'s role to take effect", func() bool {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User:               name,
			ResourceAttributes: &authorizationv1.ResourceAttributes{Namespace: w.namespace, Verb: "get", Group: enginesResource.Group, Resource: enginesResource.Resource},
		}}
		w.must(admin.Create(w.ctx, review))
		return review.Status.Allowed
	})
	return p
}

// errand is a request that a person has made.
type errand struct {
	*v1alpha1.RunRequest
	e *engine
}

func (p person) ask(e *engine, name string) errand {
	p.w.t.Helper()
	r := errand{e: e, RunRequest: &v1alpha1.RunRequest{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.RunRequestSpec{
		Engine: e.Name, RequestedBy: p.name, Reason: "INC-204", Parameters: map[string]v1alpha1.ParameterValue{"TENANT": "acme"},
	}}}
	p.w.must(p.Create(p.w.ctx, r.RunRequest))
	return r
}

// merge takes a merge patch in YAML.
func (p person) merge(object client.Object, patch string) error {
	p.w.t.Helper()
	encoded, err := yaml.YAMLToJSON([]byte(patch))
	p.w.must(err)
	return p.Patch(p.w.ctx, object, client.RawPatch(types.MergePatchType, encoded))
}

// approveAs writes an approval in any name, of the engine as its status has it.
func (p person) approveAs(name string, r errand) error {
	p.w.t.Helper()
	status := r.e.await("a digest to approve", func(s v1alpha1.RunEngineStatus) bool { return s.ApprovalDigest != "" })
	p.w.refresh(r.RunRequest)
	changed := r.DeepCopy()
	changed.Spec.Approvals = append(slices.DeleteFunc(changed.Spec.Approvals, func(a v1alpha1.Approval) bool { return a.By == name }),
		v1alpha1.Approval{Answer: v1alpha1.Answer{By: name, Comment: "fine by " + name}, EngineUID: r.e.UID, Digest: status.ApprovalDigest})
	return p.Patch(p.w.ctx, changed, client.MergeFrom(r.RunRequest))
}

func (p person) approve(r errand) {
	p.w.t.Helper()
	p.w.must(p.approveAs(p.name, r))
}

// await waits for a status that answers the present spec, and whose message has the words.
func (r errand) await(phase v1alpha1.RequestPhase, reason v1alpha1.Reason, words string) {
	r.e.w.t.Helper()
	expect.Eventually(r.e.w.t, fmt.Sprintf("request %s to be %s/%s with %q", r.Name, phase, reason, words), func() error {
		r.e.w.refresh(r.RunRequest)
		s := r.Status
		current := s.ObservedGeneration == r.Generation || s.Phase.Final()
		return expect.That(current && s.Phase == phase && s.Reason == reason && strings.Contains(s.Message, words), "it is %+v", s)
	})
}

func (r errand) awaitApprovers(words string) {
	r.e.w.t.Helper()
	r.await(v1alpha1.RequestAwaitingApproval, v1alpha1.ReasonApprovalNeeded, words)
}

func (r errand) awaitCompleted() {
	r.e.w.t.Helper()
	r.await(v1alpha1.RequestCompleted, v1alpha1.ReasonRunnerSucceeded, "")
}

func (w *world) expectRefused(err error, words string) {
	w.t.Helper()
	expect.Contains(w.t, "the refusal", fmt.Sprint(err), words)
}
