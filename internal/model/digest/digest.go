// Package digest identifies values by their content.
package digest

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Of returns a digest of value's JSON form. Digests are stored and a changed one
// can start a run, so field order, nulls and empty collections do not count:
// they differ between releases of the Kubernetes types.
//
// It panics if value's type has no JSON form.
func Of[T any](value T) string {
	encoded, err := canonical(value)
	if err != nil {
		panic(fmt.Errorf("digest of %T: %w", value, err))
	}
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:12])
}

func canonical[T any](value T) ([]byte, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	var tree any
	if err := decoder.Decode(&tree); err != nil {
		return nil, err
	}
	prune(tree)
	return json.Marshal(tree)
}

// prune drops the empty fields below node, and reports whether node is then empty.
func prune(node any) bool {
	switch node := node.(type) {
	case map[string]any:
		for key, child := range node {
			if prune(child) {
				delete(node, key)
			}
		}
		return len(node) == 0
	case []any:
		for _, child := range node {
			prune(child)
		}
		return len(node) == 0
	}
	return node == nil
}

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
