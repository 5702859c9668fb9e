package digest

import (
	"reflect"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// NoEmptyFields is not "", which is what a status holds that is older than this digest.
const NoEmptyFields = "none"

// OfEmptyFields covers what Of leaves out and should not: the places where {} means
// something. An empty selector matches everything, and an empty volume source picks its kind.
func OfEmptyFields[T any](value T) string {
	if paths := emptyFields(reflect.ValueOf(value), "", false); len(paths) > 0 {
		// A map, so that the order of a type's fields does not count.
		set := map[string]bool{}
		for _, path := range paths {
			set[path] = true
		}
		return Of(set)
	}
	return NoEmptyFields
}

func emptyFields(value reflect.Value, path string, isVolumeSource bool) (paths []string) {
	switch value.Kind() {
	case reflect.Pointer:
		if value.IsNil() {
			return nil
		}
		if (isVolumeSource || value.Type() == reflect.TypeFor[*metav1.LabelSelector]()) && Of(value.Interface()) == Of(struct{}{}) {
			return []string{path}
		}
		return emptyFields(value.Elem(), path, false)
	case reflect.Slice:
		for i := range value.Len() {
			paths = append(paths, emptyFields(value.Index(i), path+"/"+strconv.Itoa(i), false)...)
		}
	case reflect.Struct:
		ofSources := value.Type() == reflect.TypeFor[corev1.VolumeSource]() || value.Type() == reflect.TypeFor[corev1.VolumeProjection]()
		for field, member := range value.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() && !member.IsZero() {
				paths = append(paths, emptyFields(member, path+"/"+name, ofSources)...)
			}
		}
	default:
	}
	return paths
}
