package digest

import (
	"reflect"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// noEmptyFields is not "", which is what a status holds that is older than this digest.
const noEmptyFields = "none"

// OfEmptyFields covers what Of leaves out and should not: the places where {} means
// something. An empty selector matches everything, and an empty volume source picks its kind.
func OfEmptyFields[T any](value T) string {
	// A map, so that the order of a type's fields does not count.
	paths := map[string]bool{}
	addEmptyFields(paths, reflect.ValueOf(value), "", false)
	if len(paths) > 0 {
		return Of(paths)
	}
	return noEmptyFields
}

func addEmptyFields(paths map[string]bool, value reflect.Value, path string, isVolumeSource bool) {
	switch value.Kind() {
	case reflect.Pointer:
		if value.IsNil() {
			return
		}
		if (isVolumeSource || value.Type() == reflect.TypeFor[*metav1.LabelSelector]()) && Of(value.Interface()) == Of(struct{}{}) {
			paths[path] = true
			return
		}
		addEmptyFields(paths, value.Elem(), path, false)
	case reflect.Slice:
		for i := range value.Len() {
			addEmptyFields(paths, value.Index(i), path+"/"+strconv.Itoa(i), false)
		}
	case reflect.Struct:
		ofSources := value.Type() == reflect.TypeFor[corev1.VolumeSource]() || value.Type() == reflect.TypeFor[corev1.VolumeProjection]()
		for field, member := range value.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() && !member.IsZero() {
				addEmptyFields(paths, member, path+"/"+name, ofSources)
			}
		}
	default:
	}
}
