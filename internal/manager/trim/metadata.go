package trim

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// metadata keeps only our own labels and annotations: kubectl apply copies a whole object into one.
func metadata(whole metav1.ObjectMeta) metav1.ObjectMeta {
	whole.Labels, whole.Annotations, whole.ManagedFields = ours(whole.Labels), ours(whole.Annotations), nil
	return whole
}

func ours(all map[string]string) (kept map[string]string) {
	for key, value := range all {
		if !strings.HasPrefix(key, "runengine.dev/") {
			continue
		}
		if kept == nil {
			kept = map[string]string{}
		}
		kept[key] = value
	}
	return kept
}
