package tools

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

const cut = "isolate -l app=cart"

func worldWithPods(t *testing.T, tool string, count int) *world {
	t.Helper()
	w := newWorld(t, tool)
	w.createPods(count)
	return w
}

func TestIsolateCutsBothDirectionsOfAllButTheRunsOwnPods(t *testing.T) {
	w := worldWithPods(t, "isolate", 2)
	w.createPod("runner", ownPod)
	made := w.start(cut).exits(0).outputs("PODS_ISOLATED", "2")

	policy := w.policies()[0]
	expect.Equal(t, "the policy", policy.Spec, networkingv1.NetworkPolicySpec{
		PolicyTypes: []networkingv1.PolicyType{"Ingress", "Egress"},
		PodSelector: metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
			{Key: "app", Operator: "In", Values: []string{"cart"}},
			{Key: v1alpha1.LabelEngineUID, Operator: "NotIn", Values: []string{engineUID}},
		}},
	})
	expect.Equal(t, "its engine", policy.Labels[v1alpha1.LabelEngineUID], engineUID)
	expect.Equal(t, "the targets", made.report().Targets, []v1alpha1.TargetStatus{
		{Group: "networking.k8s.io", Kind: "NetworkPolicy", Namespace: w.namespace, Name: policy.Name, State: changed, Data: "isolate: created"},
	})
}

func TestIsolateRefusesWhereAnotherPolicyLetsTrafficThrough(t *testing.T) {
	t.Parallel()
	in, out := []networkingv1.NetworkPolicyIngressRule{{}}, []networkingv1.NetworkPolicyEgressRule{{}}
	onlyIn, onlyOut := []networkingv1.PolicyType{"Ingress"}, []networkingv1.PolicyType{"Egress"}
	for name, c := range map[string]struct {
		other networkingv1.NetworkPolicySpec
		open  string
	}{
		"ingress to all":        {networkingv1.NetworkPolicySpec{Ingress: in}, "ingress"},
		"egress of these":       {networkingv1.NetworkPolicySpec{PodSelector: *selecting("cart"), Egress: out, PolicyTypes: onlyOut}, "egress"},
		"both of other pods":    {networkingv1.NetworkPolicySpec{PodSelector: *selecting("web"), Ingress: in, Egress: out}, ""},
		"rules that are unused": {networkingv1.NetworkPolicySpec{Egress: out, PolicyTypes: onlyIn}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := worldWithPods(t, "isolate", 1)
			w.createPolicy(metav1.ObjectMeta{Name: "other"}, c.other)
			for _, direction := range []string{"ingress", "egress", "both"} {
				started := w.start(cut + " --for 1ms --direction " + direction)
				if c.open != "" && (direction == c.open || direction == "both") {
					started.fails("the NetworkPolicy other would still allow " + c.open + " of pod cart-0")
				} else {
					started.exits(0).reports(reverted)
				}
				w.wantPolicies(1)
			}
		})
	}
}

func TestIsolateRefusesWhatItCannotCut(t *testing.T) {
	w := newWorld(t, "isolate")
	w.createPod("runner", ownPod)
	w.start(cut, readOnly).fails("nothing matches app=cart")
	w.createPod("agent", func(pod *corev1.Pod) { pod.Spec.HostNetwork = true })
	w.start(cut, readOnly).fails("pod agent uses the host's network")
}

func TestIsolateNeedsTheRightToUndo(t *testing.T) {
	w := newWorld(t)
	w.createPods(1)
	w.grant(rbacv1.PolicyRule{APIGroups: []string{"", "networking.k8s.io"}, Resources: []string{"pods", "networkpolicies"}, Verbs: []string{"list", "create"}})
	w.start(cut, readOnly).fails("runengine-tool-isolate", "it may not delete networkpolicies")
}

func TestEachStepAndWorkerRemovesOnlyItsOwnPolicy(t *testing.T) {
	w := worldWithPods(t, "isolate", 1)
	w.createPolicy(metav1.ObjectMeta{Name: "spawned", Labels: map[string]string{v1alpha1.LabelEngineUID: engineUID}}, networkingv1.NetworkPolicySpec{})
	w.start(cut, asStep("first")).exits(0)
	w.start(cut, withEnv(v1alpha1.EnvWorker, "0")).exits(0)
	w.start(cut+" --for 1ms", withEnv(v1alpha1.EnvWorker, "1")).exits(0)
	w.wantPolicies(3)

	w.undo("isolate -l app=$(RUNENGINE_VALUE)").exits(0).reports(reverted, reverted)
	w.wantPolicies(1)
}

func TestAnEditedPolicyIsLeftAloneAndBlocksNoLaterRun(t *testing.T) {
	w := worldWithPods(t, "isolate", 1)
	edit := beforeWrite(2, func() { w.patchPolicy(`{"spec":{"policyTypes":["Egress"]}}`) })
	w.start(cut+" --for 1ms", edit).failsItsStep("did not last").leavesAlone("someone else has edited it")
	w.undo(cut, readOnly).exits(0).leavesAlone("someone else has edited it")

	w.start(cut+" --for 1ms", inNextRun).exits(0).reports(reverted)
	w.undo(cut, inNextRun, readOnly).exits(0).reports()
	w.wantPolicies(1)
}

func TestACutThatSomeoneEndsEarlyFails(t *testing.T) {
	w := worldWithPods(t, "isolate", 1)
	remove := afterWrite(1, func() {
		w.must(admin.NetworkingV1().NetworkPolicies(w.namespace).Delete(w.ctx, w.policies()[0].Name, metav1.DeleteOptions{}))
	})
	w.start(cut+" --for 1ms", remove).failsItsStep("someone else has deleted it").reports(reverted)
}

func TestAPolicyThatAFinalizerHoldsIsNotCalledReverted(t *testing.T) {
	w := worldWithPods(t, "isolate", 1)
	made := w.start(cut).exits(0)
	w.patchPolicy(`{"metadata":{"finalizers":["example.com/hold"]}}`)
	for range 2 {
		w.undo(cut).exits(1).reports(changed).logs("example.com/hold")
	}
	w.patchPolicy(`{"metadata":{"finalizers":null}}`)
	w.undo(cut, toldOf(made)).exits(0).reports(reverted)
}
