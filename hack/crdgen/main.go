// Command crdgen turns controller-gen's CRD into the one that is installed:
//
//	controller-gen crd:generateEmbeddedObjectMeta=true paths=./api/... output:crd:stdout |
//		go run ./hack/crdgen > config/crd/runengine.dev_runengines.yaml
//
// As generated, the CRD is too large for kubectl apply, refuses templates that
// a Job accepts, and accepts values that the Go types cannot decode. One such
// value would stop the informer for every engine.
//
// With -described, it keeps every description, for the API reference.
//
// Of the CRD of requests, it only opens the type of their values. Of that of freezes, it only bounds the values and the selector.
//
// A new field of the API needs no change here.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"reflect"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
)

const header = "# Generated from api/v1alpha1 by controller-gen and hack/crdgen. DO NOT EDIT.\n"

// manifest is a CRD without the status that only the API server writes.
type manifest struct {
	metav1.TypeMeta `json:",inline"`

	Metadata metav1.ObjectMeta                            `json:"metadata"`
	Spec     apiextensionsv1.CustomResourceDefinitionSpec `json:"spec"`
}

func main() {
	described := flag.Bool("described", false, "keep every description")
	flag.Parse()
	if err := run(os.Stdin, os.Stdout, *described); err != nil {
		fmt.Fprintln(os.Stderr, "crdgen:", err)
		os.Exit(1)
	}
}

func run(in io.Reader, out io.Writer, described bool) error {
	generated, err := io.ReadAll(in)
	if err != nil {
		return fmt.Errorf("read the CRD: %w", err)
	}
	var crd manifest
	if err := yaml.UnmarshalStrict(generated, &crd); err != nil {
		return fmt.Errorf("parse the CRD: %w", err)
	}
	if len(crd.Spec.Versions) != 1 || crd.Spec.Versions[0].Schema == nil {
		return errors.New("expected controller-gen's CRD, with one version, on standard input")
	}

	root := node{schema: crd.Spec.Versions[0].Schema.OpenAPIV3Schema, goType: reflect.TypeFor[v1alpha1.RunEngine]()}
	switch crd.Spec.Names.Plural {
	case "runrequests":
		root.goType = reflect.TypeFor[v1alpha1.RunRequest]()
		err = walk(root, openParameterValue)
	case "runfreezes":
		root.goType = reflect.TypeFor[v1alpha1.RunFreeze]()
		err = errors.Join(walk(root, boundValue), walk(root, boundSelector))
		refuseFractions(root.schema, "")
	default:
		err = rewrite(root, described)
	}
	if err != nil {
		return err
	}

	processed, err := yaml.Marshal(crd)
	if err != nil {
		return fmt.Errorf("encode the CRD: %w", err)
	}
	if _, err := io.WriteString(out, header+string(processed)); err != nil {
		return fmt.Errorf("write the CRD: %w", err)
	}
	return nil
}

// rewrite fits the templates first, because that adds fields that need bounds too.
func rewrite(root node, described bool) error {
	visits := []func(node) error{fitTemplate, boundValue, refuseRestarts}
	if !described {
		visits = append(visits, dropDetail)
	}
	for _, visit := range visits {
		if err := walk(root, visit); err != nil {
			return err
		}
	}
	refuseFractions(root.schema, "")
	return nil
}
