// Package adopt hands the Jobs in manifests to the manager, as the policy in config/components/manage-jobs does in a cluster.
package adopt

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	managedBy       = "managedBy"
	labelKueueQueue = "kueue.x-k8s.io/queue-name"
)

// object is of any kind. A typed Job would lose the fields that this build does not know.
type object = map[string]any

// path leads from a document to a value, by keys and by the indexes of lists.
type path []string

// Result is what Manifests has made of its input.
type Result struct {
	// Text is UTF-8 with LF and no byte-order mark, whatever the input was.
	Text string
	// Notes has a sentence for each Job that is left to another controller.
	Notes []string
}

// Manifests adds managedBy to each Job and CronJob of a YAML or JSON stream, and keeps the rest of its text.
func Manifests(in io.Reader) (Result, error) {
	parts, err := readParts(in)
	if err != nil {
		return Result{}, err
	}
	var text strings.Builder
	var notes []string
	for _, part := range parts {
		content, err := part.decode()
		if err != nil {
			return Result{}, err
		}
		var a adoption
		if err := a.visit(content, nil, ""); err != nil {
			return Result{}, fmt.Errorf("the document at line %d: %w", part.line, err)
		}
		edited, err := rewrite(part, content, a.specs)
		if err != nil {
			return Result{}, fmt.Errorf("the document at line %d: %w", part.line, err)
		}
		text.WriteString(edited)
		notes = append(notes, a.notes...)
	}
	return Result{Text: text.String(), Notes: notes}, nil
}

// adoption changes the content of one document, and notes where.
type adoption struct {
	specs []path
	notes []string
}

// visit takes the type of an object that names none, as the items of a JobList need not.
func (a *adoption) visit(content object, at path, itemType string) error {
	apiVersion, _ := content["apiVersion"].(string)
	kind, _ := content["kind"].(string)
	objectType := apiVersion + " " + kind
	if apiVersion == "" && kind == "" {
		objectType = itemType
	}
	switch {
	case objectType == "batch/v1 Job":
		return a.adopt(content, at, "Job", nil)
	case objectType == "batch/v1 CronJob":
		return a.adopt(content, at, "CronJob", path{"spec", "jobTemplate"})
	case strings.HasSuffix(kind, "List"):
		items, _ := content["items"].([]any)
		for i, item := range items {
			item, _ := item.(object)
			if err := a.visit(item, slices.Concat(at, path{"items", strconv.Itoa(i)}), strings.TrimSuffix(objectType, "List")); err != nil {
				return err
			}
		}
	}
	return nil
}

// adopt takes the path from the object to its Job.
func (a *adoption) adopt(content object, at path, kind string, job path) error {
	toSpec := slices.Concat(job, path{"spec"})
	spec := objectAt(content, toSpec)
	if spec == nil {
		return errors.New(nameOf(kind, content) + " has no fields under " + strings.Join(toSpec, ".") + ": check its indentation")
	}
	manager, isText := spec[managedBy].(string)
	if spec[managedBy] != nil && !isText {
		return errors.New(nameOf(kind, content) + " has a managedBy that is not text: remove it")
	}
	if manager == v1alpha1.JobManager {
		return nil
	}
	if why := exception(manager, objectAt(content, slices.Concat(job, path{"metadata", "labels"}))); why != "" {
		a.notes = append(a.notes, nameOf(kind, content)+" is left as it is: "+why+".")
		return nil
	}
	spec[managedBy] = v1alpha1.JobManager
	a.specs = append(a.specs, slices.Concat(at, toSpec))
	return nil
}

// exception is empty for a Job that is to be adopted.
func exception(manager string, labels object) string {
	_, queued := labels[labelKueueQueue]
	_, spawned := labels[v1alpha1.LabelEngineUID]
	switch {
	case manager != "":
		return fmt.Sprintf("it is managed by %q", manager)
	case queued:
		return "it has Kueue's label " + labelKueueQueue
	case spawned:
		return "it belongs to a run, by its label " + v1alpha1.LabelEngineUID
	}
	return ""
}

// objectAt is nil if there is none. It does not copy.
func objectAt(content object, at path) object {
	value, _, _ := unstructured.NestedFieldNoCopy(content, at...)
	found, _ := value.(object)
	return found
}

func nameOf(kind string, content object) string {
	for _, field := range []string{"name", "generateName"} {
		if name, _ := objectAt(content, path{"metadata"})[field].(string); name != "" {
			return fmt.Sprintf("%s %q", kind, name)
		}
	}
	return "a " + kind + " with no name"
}
