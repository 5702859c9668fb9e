package main

import (
	"errors"
	"maps"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// repeatable are the keyed lists in which a Job only warns of a repeated key.
var repeatable = []reflect.Type{
	reflect.TypeFor[[]corev1.EnvVar](),
	reflect.TypeFor[[]corev1.ContainerPort](),
	reflect.TypeFor[[]corev1.HostAlias](),
	reflect.TypeFor[[]corev1.LocalObjectReference](),
}

// omissible are the fields that are marked required, yet a Job or an engine does without.
var omissible = map[reflect.Type]string{
	reflect.TypeFor[corev1.HTTPHeader]():        "value",
	reflect.TypeFor[corev1.ISCSIVolumeSource](): "lun",
	// Steps may bring all that they run.
	reflect.TypeFor[corev1.PodSpec]():                 "containers",
	reflect.TypeFor[corev1.PreferredSchedulingTerm](): "preference",
	reflect.TypeFor[corev1.ScaleIOVolumeSource]():     "secretRef",
	reflect.TypeFor[corev1.SleepAction]():             "seconds",
	reflect.TypeFor[corev1.Sysctl]():                  "value",
}

// fitTemplate makes a pod template small enough to apply, and as lenient as a Job's.
func fitTemplate(n node) error {
	if !n.inTemplate {
		return nil
	}
	s := n.schema
	// kubectl apply copies the CRD into an annotation, which holds 256 KiB.
	s.Description = ""

	if slices.Contains(repeatable, n.goType) {
		s.XListType, s.XListMapKeys = new("atomic"), nil
	}
	s.Required = slices.DeleteFunc(s.Required, func(name string) bool { return name == omissible[n.goType] })
	if n.goType == reflect.TypeFor[metav1.ObjectMeta]() {
		if s.Properties == nil {
			return errors.New("its labels would be pruned: run controller-gen with crd:generateEmbeddedObjectMeta=true")
		}
		maps.Copy(s.Properties, ignoredMetadata())
	}
	allowNulls(s)
	return nil
}

// allowNulls admits the empty "env:" of a chart under server-side apply, which
// does not drop nulls as the other ways of writing do. A null is then stored, so
// it is allowed only where it decodes the same as a field that is left out.
func allowNulls(s *schema) {
	for name, property := range s.Properties {
		if property.Default == nil && !slices.Contains(s.Required, name) {
			property.Nullable = true
			s.Properties[name] = property
		}
	}
}

// ignoredMetadata is what controller-gen leaves out of embedded metadata. A Job
// accepts and ignores it, and tools write it: "creationTimestamp: null" above all.
func ignoredMetadata() map[string]schema {
	text, flag := schema{Type: "string"}, schema{Type: "boolean"}
	count := schema{Type: "integer", Format: "int64"}
	time := schema{Type: "string", Format: "date-time"}
	owner := schema{Type: "object", Properties: map[string]schema{
		"apiVersion": text, "kind": text, "name": text, "uid": text, "controller": flag, "blockOwnerDeletion": flag,
	}}
	return map[string]schema{
		"creationTimestamp":          time,
		"deletionGracePeriodSeconds": count,
		"deletionTimestamp":          time,
		"generateName":               text,
		"generation":                 count,
		"ownerReferences":            {Type: "array", Items: &apiextensionsv1.JSONSchemaPropsOrArray{Schema: &owner}},
		"resourceVersion":            text,
		"selfLink":                   text,
		"uid":                        text,
	}
}
