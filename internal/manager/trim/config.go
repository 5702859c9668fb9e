package trim

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/internal/model/digest"
)

// annotationDataDigest stands in for the data of a ConfigMap or a Secret. It is never stored.
const annotationDataDigest = "runengine.dev/data-digest"

// configData is what is digested. Stored digests depend on this shape.
type configData struct {
	// Key keeps whoever reads the status from testing guesses at a Secret's value.
	Key  types.UID         `json:"key,omitempty"`
	Data map[string][]byte `json:"data"`
}

// DataDigest identifies the data of a ConfigMap or a Secret, trimmed or not.
func DataDigest(object metav1.Object) string {
	content := configData{Data: map[string][]byte{}}
	// An empty value must count, and a nil one would not.
	add := func(key string, value []byte) { content.Data[key] = append([]byte{}, value...) }
	switch object := object.(type) {
	case *corev1.ConfigMap:
		for key, value := range object.Data {
			add(key, []byte(value))
		}
		for key, value := range object.BinaryData {
			add(key, value)
		}
	case *corev1.Secret:
		content.Key = object.UID
		for key, value := range object.Data {
			add(key, value)
		}
	}
	if kept := object.GetAnnotations()[annotationDataDigest]; kept != "" && len(content.Data) == 0 {
		return kept
	}
	return digest.Of(content)
}

func withDataDigest(object metav1.Object, whole metav1.ObjectMeta) metav1.ObjectMeta {
	trimmed := metadata(whole)
	metav1.SetMetaDataAnnotation(&trimmed, annotationDataDigest, DataDigest(object))
	return trimmed
}
