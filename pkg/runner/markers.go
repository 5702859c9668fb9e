package runner

import "k8s.io/apimachinery/pkg/labels"

// These tell other tools that a pod must be neither restored nor moved. A template's own value wins.
var (
	markerLabels = labels.Set{
		// Velero restores a pod that was running, and that would run the work again.
		"velero.io/exclude-from-backup": "true",
	}
	markerAnnotations = labels.Set{
		"karpenter.sh/do-not-disrupt":                        "true",
		"cluster-autoscaler.kubernetes.io/safe-to-evict":     "false",
		"descheduler.alpha.kubernetes.io/prefer-no-eviction": "true",
	}
)
