package integration

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/lifecycle"
)

var (
	networkPolicies = networkingv1.Resource("networkpolicies")
	isolating       = plain.CleanupResource(networkPolicies.Group, networkPolicies.Resource)
)

func allowing(resources ...schema.GroupResource) worldOption {
	return withManagerOptions(lifecycle.Options{CleanupResources: resources})
}

func (w *world) addPolicy(meta metav1.ObjectMeta) *networkingv1.NetworkPolicy {
	w.t.Helper()
	policy := &networkingv1.NetworkPolicy{ObjectMeta: meta}
	w.create(policy)
	return policy
}

func TestDeclaredResourcesAreSweptAroundTheTeardownWithAReceipt(t *testing.T) {
	w := newWorld(t, allowing(networkPolicies))
	w.grant(networkPolicies, "list", "delete")
	e, pod := w.running(isolating.Teardown(undo))
	ofRunner := w.addPolicy(metav1.ObjectMeta{Name: "of-runner", Labels: e.runLabel()})
	unlabelled := w.addPolicy(metav1.ObjectMeta{Name: "unlabelled"})
	elsewhere := w.addPolicy(metav1.ObjectMeta{Namespace: w.addNamespace(&corev1.Namespace{}), Name: "elsewhere", Labels: e.runLabel()})
	undeclared := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "undeclared", Labels: e.runLabel()}}
	w.create(undeclared)
	w.node.exit(pod, exit{})
	w.collectOwner(ofRunner)

	e.teardown(1)
	ofTeardown := w.addPolicy(metav1.ObjectMeta{Name: "of-teardown", Labels: e.runLabel()})
	e.tearDown(1)
	w.collectOwner(ofTeardown)

	s := e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	expect.Equal(t, "receipt", s.Cleanup, &v1alpha1.CleanupStatus{Removed: map[string]int32{"NetworkPolicy": 2}})
	w.expectGone(ofRunner, ofTeardown)
	w.expectUntouched(unlabelled, elsewhere, undeclared)
}

func TestDeclaredResourceThatAFinalizerHoldsIsNamed(t *testing.T) {
	w := newWorld(t, allowing(networkPolicies))
	w.grant(networkPolicies, "list", "delete")
	e, pod := w.running(impatient.CleanupResource(networkPolicies.Group, networkPolicies.Resource))
	policy := w.addPolicy(metav1.ObjectMeta{Name: "held", Labels: e.runLabel(), Finalizers: []string{foreignFinalizer}})
	w.node.exit(pod, exit{})
	w.collectOwner(policy)

	expect.Contains(t, "the message", e.awaitStuck().Message, "NetworkPolicy held", foreignFinalizer)
	w.removeFinalizer(policy, foreignFinalizer)
	expectCondition(t, e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded), v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
}

// unsweepable is a resource that an engine must not declare.
type unsweepable struct {
	resource schema.GroupResource
	verbs    []string
	cause    string
}

func forEachUnsweepable(t *testing.T, test func(*world, unsweepable)) {
	t.Parallel()
	unknown := schema.GroupResource{Group: "example.com", Resource: "widgets"}
	for name, tc := range map[string]unsweepable{
		"unknown":        {unknown, nil, "no such resource"},
		"cluster-scoped": {corev1.Resource("nodes"), nil, "not namespaced"},
		"not allowed":    {corev1.Resource("services"), []string{"list", "delete"}, "--cleanup-resources"},
		"no list":        {networkPolicies, []string{"delete"}, "list"},
		"no delete":      {networkPolicies, []string{"list"}, "delete"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, allowing(unknown, corev1.Resource("nodes"), networkPolicies))
			w.manager.withheld = networkPolicies.Resource
			if tc.verbs != nil {
				w.grant(tc.resource, tc.verbs...)
			}
			test(w, tc)
		})
	}
}

func TestResourceThatCannotBeSweptIsInvalidBeforeAnyPod(t *testing.T) {
	forEachUnsweepable(t, func(w *world, bad unsweepable) {
		e := w.apply(plain.CleanupResource(bad.resource.Group, bad.resource.Resource))
		s := e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidSpec)
		expect.Contains(w.t, "the message", s.Message, bad.resource.String(), bad.cause)
		expectCondition(w.t, s, v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
		expect.Equal(w.t, "creates", lines(filter(w.manager.allCalls(), calls("create", "pods"))), "")
	})
}

func TestResourceThatTurnsBadDuringARunLeavesTheEngineDeletable(t *testing.T) {
	forEachUnsweepable(t, func(w *world, bad unsweepable) {
		e, pod := w.running(impatient)
		policy := w.addPolicy(metav1.ObjectMeta{Name: "isolate", Labels: e.runLabel()})
		e.edit(func(spec *v1alpha1.RunEngineSpec) {
			spec.Cleanup.Resources = []v1alpha1.CleanupResource{{Group: bad.resource.Group, Resource: bad.resource.Resource}}
		})
		w.delete(e.RunEngine)
		w.node.terminate(pod, exit{code: sigterm})

		// What the cluster does not serve cannot have been left.
		if bad.resource.Resource != "widgets" {
			expectCondition(w.t, e.awaitPhase(1, v1alpha1.PhaseStopped, v1alpha1.ReasonEngineDeleted), v1alpha1.ConditionCleanedUp, metav1.ConditionFalse)
			e.annotateAcknowledgement(false)
		}
		w.awaitGone(e.RunEngine)
		w.expectUntouched(policy)
	})
}

func TestResourceCheckThatFailsIsShownAndRetried(t *testing.T) {
	w := newWorld(t, allowing(networkPolicies))
	w.grant(networkPolicies, "list", "delete")
	outage := w.manager.always(mentions("SelfSubjectAccessReview"), refuse(errInternal))
	e := w.apply(isolating)
	expect.Contains(t, "the message", e.await("the failure", says("leader changed")).Message, networkPolicies.String())

	outage.lift()
	e.complete(1)
}
