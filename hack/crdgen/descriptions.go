package main

import (
	"reflect"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
)

// dropDetail keeps the descriptions of what people write, and of the status's own fields. kubectl apply
// copies the CRD into an annotation, which holds 256 KiB, and the API reference has the rest.
func dropDetail(n node) error {
	if n.schema.Items != nil {
		n.schema.Items.Schema.Description = ""
	}
	ofKubernetes := n.goType.Kind() == reflect.Struct && n.goType.PkgPath() != reflect.TypeFor[v1alpha1.RunEngine]().PkgPath()
	if !ofKubernetes && !strings.HasPrefix(n.path, ".status.") && !strings.HasPrefix(n.path, ".spec.job.before") {
		return nil
	}
	for name, property := range n.schema.Properties {
		property.Description = ""
		n.schema.Properties[name] = property
	}
	return nil
}
