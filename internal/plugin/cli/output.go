package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
)

// output is a verb's --output. It prints nothing unless a format was asked for.
type output struct {
	cmd     *cobra.Command
	flags   *genericclioptions.PrintFlags
	printer printers.ResourcePrinter
}

// addEngineOutputFlags offers every format that kubectl has for one object.
func addEngineOutputFlags(cmd *cobra.Command, what string) *output {
	return addOutputFlags(cmd, genericclioptions.NewPrintFlags(""), what)
}

// addOutputFlags has cmd refuse a bad format or template before it does anything.
func addOutputFlags(cmd *cobra.Command, flags *genericclioptions.PrintFlags, what string) *output {
	o, formats := &output{cmd: cmd, flags: flags}, flags.AllowedFormats()
	flags.AddFlags(cmd)
	cmd.Flag("output").Usage = "Print " + what + " as one of: " + strings.Join(formats, ", ")
	completeFlag(cmd, "output", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		if *flags.OutputFormat != "" || cmd.Flags().Changed("template") {
			o.printer, err = flags.ToPrinter()
		}
		if genericclioptions.IsNoCompatiblePrinterError(err) {
			err = fmt.Errorf(`invalid argument %q for "-o, --output" flag: use json or yaml, or another format that the help lists`, *flags.OutputFormat)
			return cmd.FlagErrorFunc()(cmd, err)
		}
		return err
	}
	return o
}

func (o *output) requested() bool { return o.printer != nil }

// listable is an engine, a request or a Job.
type listable interface {
	metav1.Object
	runtime.Object
}

func (o *output) printEngine(engine *v1alpha1.RunEngine) error { return o.printListed(engine) }

func (o *output) printRequest(request *v1alpha1.RunRequest) error { return o.printListed(request) }

func (o *output) printListed(object listable) error {
	return printValue(o, new(o.printable(object)))
}

// objectList is a List as kubectl prints it.
type objectList struct {
	metav1.TypeMeta `json:",inline"`
	Items           []listable `json:"items"`
}

func (o *output) printEngines(engines []*v1alpha1.RunEngine) error { return printList(o, engines) }

func printList[Object listable](o *output, objects []Object) error {
	list := objectList{metav1.TypeMeta{APIVersion: "v1", Kind: "List"}, make([]listable, len(objects))}
	for i, object := range objects {
		list.Items[i] = o.printable(object)
	}
	return printValue(o, list)
}

// lockList is a List as kubectl prints it.
type lockList struct {
	metav1.TypeMeta `json:",inline"`
	Items           []v1alpha1.RunLock `json:"items"`
}

func (o *output) printLocks(locks []v1alpha1.RunLock) error {
	list := lockList{metav1.TypeMeta{APIVersion: "v1", Kind: "List"}, make([]v1alpha1.RunLock, len(locks))}
	for i, lock := range locks {
		lock.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("RunLock"))
		if !o.flags.JSONYamlPrintFlags.ShowManagedFields {
			lock.ManagedFields = nil
		}
		list.Items[i] = lock
	}
	return printValue(o, list)
}

func (o *output) printable(object listable) listable {
	object = object.DeepCopyObject().(listable)
	switch object := object.(type) {
	case *v1alpha1.RunEngine:
		object.SetGroupVersionKind(engineKind)
	case *v1alpha1.RunRequest:
		object.SetGroupVersionKind(cluster.RequestKind)
	case *batchv1.Job:
		object.SetGroupVersionKind(batchv1.SchemeGroupVersion.WithKind("Job"))
	}
	if !o.flags.JSONYamlPrintFlags.ShowManagedFields {
		object.SetManagedFields(nil)
	}
	return object
}

// printValue encodes for the printers, which would escape the && of a command in JSON, and
// would give a template floats, which it cannot compare with a run's number.
func printValue[T *listable | objectList | lockList | []cluster.ListedRun | json.RawMessage](o *output, value T) error {
	if !o.requested() {
		return nil
	}
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	if slices.Contains(o.flags.JSONYamlPrintFlags.AllowedFormats(), strings.ToLower(*o.flags.OutputFormat)) {
		return o.printer.PrintObj(&runtime.Unknown{Raw: bytes.TrimSpace(data.Bytes())}, o.cmd.OutOrStdout())
	}
	object, err := runtime.Decode(unstructured.UnstructuredJSONScheme, data.Bytes())
	if err != nil {
		return err
	}
	return o.printer.PrintObj(object, o.cmd.OutOrStdout())
}
