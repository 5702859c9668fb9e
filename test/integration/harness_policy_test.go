package integration

import (
	"errors"
	"fmt"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

const policyWords = "frozen until Monday"

var (
	enginesResource = v1alpha1.GroupVersion.WithResource("runengines").GroupResource()
	podsResource    = corev1.Resource("pods")
)

// deny has a real admission policy refuse the manager an operation, for the objects that the
// CEL expression picks. It is in force when deny returns.
func (w *world) deny(operation admissionv1.OperationType, resource schema.GroupResource, picks string) (lift func()) {
	w.t.Helper()
	rule := func(operation admissionv1.OperationType, resource schema.GroupResource) admissionv1.NamedRuleWithOperations {
		return admissionv1.NamedRuleWithOperations{RuleWithOperations: admissionv1.RuleWithOperations{
			Operations: []admissionv1.OperationType{operation},
			Rule:       admissionv1.Rule{APIGroups: []string{resource.Group}, APIVersions: []string{"*"}, Resources: []string{resource.Resource}},
		}}
	}
	policy := &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: metav1.ObjectMeta{GenerateName: "freeze-"}, Spec: admissionv1.ValidatingAdmissionPolicySpec{
		MatchConstraints: &admissionv1.MatchResources{
			NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: w.namespace}},
			// A LimitRange is the probe that shows the policy to be in force.
			ResourceRules: []admissionv1.NamedRuleWithOperations{rule(operation, resource), rule(admissionv1.Create, corev1.Resource("limitranges"))},
		},
		Validations: []admissionv1.Validation{{
			Expression: fmt.Sprintf("request.resource.resource != 'limitranges' && !(request.userInfo.username == %q && (%s))", managerUser, picks),
			Message:    policyWords,
		}},
	}}
	w.must(admin.Create(w.ctx, policy))
	binding := &admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: metav1.ObjectMeta{Name: policy.Name}, Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{
		PolicyName: policy.Name, ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny},
	}}
	w.must(admin.Create(w.ctx, binding))
	w.eventually("the policy to take effect", func() bool {
		return admin.Create(w.ctx, &corev1.LimitRange{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: "probe"}}, client.DryRunAll) != nil
	})
	return func() { w.delete(binding) }
}

// withhold answers a call as the API server does when the manager lacks the right.
func (w *world) withhold(verb, resource string) *rule {
	w.manager.withheld = resource
	live := func(r call) bool { return !fillsCache(r) }
	return w.manager.always(calls(verb, resource).and(live), refuse(apierrors.NewForbidden(schema.GroupResource{Resource: resource}, "", errors.New(missingRight(verb, resource)))))
}

func missingRight(verb, resource string) string {
	return fmt.Sprintf("User %q cannot %s resource %q", managerUser, verb, resource)
}

// awaitEvent waits for an event on the object that has the reason, and returns its note.
func (w *world) awaitEvent(object client.Object, reason string) (note string) {
	w.t.Helper()
	w.eventually("the event "+reason, func() bool {
		var events eventsv1.EventList
		w.must(admin.List(w.ctx, &events, client.InNamespace(w.namespace), client.MatchingFields{"regarding.uid": string(object.GetUID()), "reason": reason}))
		for _, event := range events.Items {
			note = event.Note
		}
		return note != ""
	})
	return note
}
