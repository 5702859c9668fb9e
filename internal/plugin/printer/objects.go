package printer

import (
	"bytes"
	"encoding/json"
	"io"
	"reflect"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// Objects prints in the format of --output, and nothing unless one was asked for.
type Objects struct {
	Out    io.Writer
	Format printers.ResourcePrinter
	// Verbatim is true for JSON and YAML, which unlike a template need no Kubernetes object.
	Verbatim          bool
	ShowManagedFields bool
}

// Wanted reports whether a format was asked for.
func (o *Objects) Wanted() bool { return o.Format != nil }

// Print gives the object the kind that a typed client leaves out.
func (o *Objects) Print(object describe.Object) error {
	return PrintValue(o, new(o.printable(object)))
}

// objectList is a List as kubectl prints it.
type objectList struct {
	metav1.TypeMeta `json:",inline"`

	Items []describe.Object `json:"items"`
}

// PrintList is Print for a List of them.
func PrintList[Object describe.Object](o *Objects, objects []Object) error {
	list := objectList{metav1.TypeMeta{APIVersion: "v1", Kind: "List"}, make([]describe.Object, len(objects))}
	for i, object := range objects {
		list.Items[i] = o.printable(object)
	}
	return PrintValue(o, list)
}

func (o *Objects) printable(object describe.Object) describe.Object {
	object = object.DeepCopyObject().(describe.Object)
	group := v1alpha1.GroupVersion
	if _, isJob := object.(*batchv1.Job); isJob {
		group = batchv1.SchemeGroupVersion
	}
	object.GetObjectKind().SetGroupVersionKind(group.WithKind(reflect.TypeOf(object).Elem().Name()))
	if !o.ShowManagedFields {
		object.SetManagedFields(nil)
	}
	return object
}

// PrintValue encodes for the printers, which would escape the && of a command in JSON, and
// would give a template floats, which it cannot compare with a run's number.
func PrintValue[T *describe.Object | objectList | []describe.ListedRun | json.RawMessage](o *Objects, value T) error {
	if !o.Wanted() {
		return nil
	}
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	if o.Verbatim {
		return o.Format.PrintObj(&runtime.Unknown{Raw: bytes.TrimSpace(data.Bytes())}, o.Out)
	}
	object, err := runtime.Decode(unstructured.UnstructuredJSONScheme, data.Bytes())
	if err != nil {
		return err
	}
	return o.Format.PrintObj(object, o.Out)
}
