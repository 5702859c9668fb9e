package isolate

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// checkOpenings refuses if another policy allows traffic that is to be cut.
// Policies only add to what is allowed, so no policy can take that away.
func checkOpenings(victims []corev1.Pod, directions []networkingv1.PolicyType, policies []networkingv1.NetworkPolicy) error {
	for _, policy := range policies {
		open := slices.DeleteFunc(slices.Clone(directions), func(d networkingv1.PolicyType) bool { return !allowsSome(policy.Spec, d) })
		if len(open) == 0 {
			continue
		}
		selector, err := metav1.LabelSelectorAsSelector(&policy.Spec.PodSelector)
		if err != nil {
			return fmt.Errorf("cannot tell which pods the NetworkPolicy %s selects: %w", policy.Name, err)
		}
		for _, pod := range victims {
			if selector.Matches(labels.Set(pod.Labels)) {
				return fmt.Errorf("the NetworkPolicy %s would still allow %s of pod %s: narrow that policy, the selector or --direction",
					policy.Name, describeDirections(open), pod.Name)
			}
		}
	}
	return nil
}

// allowsSome reports whether a policy has rules for a direction, and applies them.
func allowsSome(policy networkingv1.NetworkPolicySpec, direction networkingv1.PolicyType) bool {
	rules := len(policy.Ingress)
	if direction == networkingv1.PolicyTypeEgress {
		rules = len(policy.Egress)
	}
	return rules > 0 && slices.Contains(policy.PolicyTypes, direction)
}

func checkHostNetwork(victims []corev1.Pod) error {
	for _, pod := range victims {
		if pod.Spec.HostNetwork {
			return fmt.Errorf("pod %s uses the host's network, which a NetworkPolicy does not cut: narrow the selector", pod.Name)
		}
	}
	return nil
}
