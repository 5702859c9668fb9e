package main

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

type schema = apiextensionsv1.JSONSchemaProps

// reference lists our struct types in the order in which a manifest meets them.
type reference struct {
	Objects []*object
}

type object struct {
	Name     string
	Paths    []string
	Fields   []field
	Refusals []refusal
}

type field struct {
	Name, Type, Description string
	Limits                  []string
}

// refusal is a CEL rule's message. Field is empty if it is about the whole object.
type refusal struct {
	Field, Message string
}

// add describes a struct that is found at a path, and then the structs below it.
func (r *reference) add(goType reflect.Type, s schema, at string) error {
	if i := slices.IndexFunc(r.Objects, func(o *object) bool { return o.Name == goType.Name() }); i >= 0 {
		r.Objects[i].Paths = append(r.Objects[i].Paths, at)
		return nil
	}
	o := &object{Name: goType.Name(), Refusals: refusals("", s)}
	if at != "" && at != strings.ToLower(goType.Name()) {
		o.Paths = []string{at}
	}
	r.Objects = append(r.Objects, o)

	for _, goField := range reflect.VisibleFields(goType) {
		name, _, _ := strings.Cut(goField.Tag.Get("json"), ",")
		if name == "" || len(goField.Index) > 1 && !isOurs(goType.Field(goField.Index[0]).Type) {
			continue
		}
		property, ok := s.Properties[name]
		if !ok {
			return fmt.Errorf("the CRD lacks %s.%s: generate it first", goType.Name(), goField.Name)
		}
		o.Fields = append(o.Fields, field{
			Name: name, Type: typeName(goField.Type), Description: property.Description,
			Limits: limits(property, slices.Contains(s.Required, name)),
		})

		inner, innerSchema, innerAt := indirect(goField.Type), property, strings.TrimPrefix(at+"."+name, ".")
		if property.Items != nil {
			inner, innerSchema, innerAt = inner.Elem(), *property.Items.Schema, innerAt+"[]"
		}
		if !isOurs(inner) {
			o.Refusals = append(o.Refusals, refusals(name, property)...)
		} else if err := r.add(inner, innerSchema, innerAt); err != nil {
			return err
		}
	}
	return nil
}

func refusals(name string, s schema) []refusal {
	var all []refusal
	for _, rule := range s.XValidations {
		// That an integer is whole goes without saying.
		if !strings.Contains(rule.Message, "whole number") {
			all = append(all, refusal{Field: strings.TrimPrefix(name+rule.FieldPath, "."), Message: rule.Message})
		}
	}
	return all
}

func typeName(goType reflect.Type) string {
	switch t := indirect(goType); {
	case isOurs(t):
		return fmt.Sprintf("[%s](#%s)", t.Name(), strings.ToLower(t.Name()))
	case t == reflect.TypeFor[v1alpha1.ParameterValue]():
		return "string, integer or boolean"
	case t == reflect.TypeFor[metav1.Time]():
		return "time"
	case t.Kind() == reflect.Struct:
		groupPath, version := path.Split(t.PkgPath())
		return fmt.Sprintf("`%s/%s.%s`", path.Base(groupPath), version, t.Name())
	case t == reflect.TypeFor[[]byte]():
		return "base64"
	case t.Kind() == reflect.Slice:
		return "list of " + typeName(t.Elem())
	case t.Kind() == reflect.Map:
		return "map of " + typeName(t.Elem())
	default:
		return t.Kind().String()
	}
}

func isOurs(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.PkgPath() == reflect.TypeFor[v1alpha1.RunEngine]().PkgPath()
}

func indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
