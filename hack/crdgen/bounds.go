package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"reflect"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	// The decoder works out ten to the power of the exponent, so that has two digits at most.
	quantityPattern = `^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$`
	// The date-time format checks the calendar, but lets through much that Go refuses after it.
	timePattern = `^[0-9]{4}-[0-9]{2}-[0-9]{2}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]{1,9})?(Z|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$`
	// maxValueLength is the largest maxLength of a parameter.
	maxValueLength  = 4096
	maxRequirements = 32
)

// boundValue narrows a schema to the values that its Go type decodes.
func boundValue(n node) error {
	s := n.schema
	switch {
	case n.goType == reflect.TypeFor[resource.Quantity]():
		boundQuantity(s)
	case n.goType == reflect.TypeFor[v1alpha1.ParameterValue]():
		return openParameterValue(n)
	case n.goType == reflect.TypeFor[metav1.Time]():
		s.Pattern = timePattern
		// The API server lets a list pass for any string that has a format.
		refuseLists(s)
	case n.goType == reflect.TypeFor[intstr.IntOrString](), n.goType.Kind() == reflect.Int32:
		boundInt32(s)
	case reflect.PointerTo(n.goType).Implements(reflect.TypeFor[json.Unmarshaler]()):
		return fmt.Errorf("%v decodes itself: add a rule that admits only what it can decode", n.goType)
	}
	return nil
}

func boundInt32(s *schema) {
	if s.Minimum == nil {
		s.Minimum = new(float64(math.MinInt32))
	}
	if s.Maximum == nil {
		s.Maximum = new(float64(math.MaxInt32))
	}
}

// boundQuantity admits any number, as in "cpu: 0.5", and well-formed strings.
// A CRD has no type for that, so the type is left open and the others are ruled
// out: no object or list has at least one member and at most none.
func boundQuantity(s *schema) {
	s.AnyOf, s.XIntOrString = nil, false
	s.XPreserveUnknownFields = new(true)
	s.Pattern, s.MaxLength = quantityPattern, new(int64(64))
	s.Not = &schema{Enum: []apiextensionsv1.JSON{{Raw: []byte("true")}, {Raw: []byte("false")}}}
	s.MinProperties, s.MaxProperties = new(int64(1)), new(int64(0))
	refuseLists(s)
}

// openParameterValue admits strings, numbers and booleans, in the same way.
func openParameterValue(n node) error {
	if s := n.schema; n.goType == reflect.TypeFor[v1alpha1.ParameterValue]() {
		s.Type, s.XPreserveUnknownFields = "", new(true)
		s.MaxLength = cmp.Or(s.MaxLength, new(int64(maxValueLength)))
		s.MinProperties, s.MaxProperties = new(int64(1)), new(int64(0))
		refuseLists(s)
	}
	return nil
}

func refuseLists(s *schema) {
	s.MinItems, s.MaxItems = new(int64(1)), new(int64(0))
}

// boundSelector limits a selector's size, without which the API server finds any rule about it too costly.
func boundSelector(n node) error {
	if n.goType == reflect.TypeFor[[]metav1.LabelSelectorRequirement]() {
		n.schema.MaxItems = new(int64(maxRequirements))
	}
	return nil
}
