package runner

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// What is in this file tells other tools that a pod must be neither restored nor moved. A template's own value wins.

var defaultLabels = labels.Set{
	// Velero restores a pod that was running, and that would run the work again.
	"velero.io/exclude-from-backup": "true",
}

func defaultAnnotations(spec *corev1.PodSpec) labels.Set {
	annotations := labels.Set{
		"karpenter.sh/do-not-disrupt":                        "true",
		"descheduler.alpha.kubernetes.io/prefer-no-eviction": "true",
	}
	// GKE Autopilot takes this for a request of an extended run time, and makes no Spot node for such a pod.
	if !asksForGKESpot(spec) {
		annotations["cluster-autoscaler.kubernetes.io/safe-to-evict"] = "false"
	}
	return annotations
}

// gkeSpotLabels are the node labels by which a pod asks GKE for Spot capacity.
var gkeSpotLabels = labels.Set{
	"cloud.google.com/gke-spot":         "true",
	"cloud.google.com/gke-preemptible":  "true",
	"cloud.google.com/gke-provisioning": "spot",
	"cloud.google.com/compute-class":    "autopilot-spot",
}

func asksForGKESpot(spec *corev1.PodSpec) bool {
	for key, value := range gkeSpotLabels {
		if spec.NodeSelector[key] == value {
			return true
		}
	}
	return slices.ContainsFunc(nodeRequirements(spec.Affinity), func(requirement corev1.NodeSelectorRequirement) bool {
		value, known := gkeSpotLabels[requirement.Key]
		// Only Spot nodes have the labels whose value is "true".
		byPresence := requirement.Operator == corev1.NodeSelectorOpExists && value == "true"
		return known && (byPresence || requirement.Operator == corev1.NodeSelectorOpIn && slices.Contains(requirement.Values, value))
	})
}

// nodeRequirements are those of every term, required or preferred.
func nodeRequirements(affinity *corev1.Affinity) (all []corev1.NodeSelectorRequirement) {
	if affinity == nil || affinity.NodeAffinity == nil {
		return nil
	}
	if required := affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
		for _, term := range required.NodeSelectorTerms {
			all = append(all, term.MatchExpressions...)
		}
	}
	for _, term := range affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution {
		all = append(all, term.Preference.MatchExpressions...)
	}
	return all
}
