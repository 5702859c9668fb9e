package fromjob

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
)

// annotationFields need no right beyond creating a Job. The manager creates a Job's engine,
// so the admission policy never sees the author: a new field stays out until it is listed here.
var annotationFields = []string{
	"cleanup", "degradedAfterSeconds", "env", "failFast", "files", "guards", "historyLimit", "lock", "notify", "once", "podChecks", "records",
	"retry", "runID", "runnerContainer", "series", "steps", "targets", "timeoutSeconds", "workContainers", "workers",
}

// nestedFields are the lists for fields that are taken only in part.
var nestedFields = map[string][]string{
	"cleanup": {"gracePeriodSeconds", "mode", "policy", "stuckAfterSeconds", "teardown"},
	// The Job's own fields give the count, and it is Complete only if all succeed.
	"workers": {"canary", "startTogether", "survivesTeardown"},
}

// strayAnnotations look as if they were meant for us. A lock that a typo drops protects nothing.
func strayAnnotations(job batchv1.JobTemplateSpec) (problems []error) {
	for _, key := range slices.Sorted(maps.Keys(job.Annotations)) {
		if isMisspelt(key) {
			problems = append(problems, fmt.Errorf("the annotation %s is unknown: a Job takes only %s", key, v1alpha1.AnnotationSpec))
		}
	}
	if _, misplaced := job.Spec.Template.Annotations[v1alpha1.AnnotationSpec]; misplaced {
		problems = append(problems, fmt.Errorf("the annotation %s is on the pod template: move it to the Job's own metadata", v1alpha1.AnnotationSpec))
	}
	return problems
}

func isOurs(annotation string) bool {
	return annotation == v1alpha1.AnnotationSpec || annotation == v1alpha1.AnnotationOrigin || annotation == v1alpha1.AnnotationProgress
}

func isMisspelt(annotation string) bool {
	return !isOurs(annotation) && resemblesOurs.MatchString(annotation)
}

var resemblesOurs = regexp.MustCompile(`(?i)^run[-_.]?engine`)

// decodeSpec refuses what it does not understand.
func decodeSpec(text string, spec *v1alpha1.RunEngineSpec) error {
	if err := checkAliases(text); err != nil {
		return err
	}
	data, err := yaml.YAMLToJSONStrict([]byte(text))
	if err := cmp.Or(err, checkQuantities(data)); err != nil {
		return err
	}
	if hasSecondDocument(text) {
		return errors.New("it holds several documents: remove the --- between them")
	}
	fields, err := listedFields(data, "", annotationFields)
	if err != nil {
		return err
	}
	for _, field := range slices.Sorted(maps.Keys(nestedFields)) {
		if value, given := fields[field]; given {
			if _, err := listedFields(value, field+".", nestedFields[field]); err != nil {
				return err
			}
		}
	}
	unknownFields, err := strictjson.UnmarshalStrict(data, spec)
	return errors.Join(append(unknownFields, err)...)
}

func hasSecondDocument(text string) bool {
	decoder := utilyaml.NewYAMLToJSONDecoder(strings.NewReader(text))
	var document json.RawMessage
	return decoder.Decode(&document) == nil && !errors.Is(decoder.Decode(&document), io.EOF)
}

func listedFields(data []byte, prefix string, listed []string) (fields map[string]json.RawMessage, _ error) {
	if json.Unmarshal(data, &fields) != nil {
		return nil, fmt.Errorf("write fields such as \"%s%s: ...\", not a list or a single value", prefix, listed[0])
	}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(listed, field) {
			return nil, fmt.Errorf("it cannot set %q, only %s%s", prefix+field, prefix, strings.Join(listed, ", "+prefix))
		}
		if string(fields[field]) == "null" {
			return nil, fmt.Errorf("%s has no value: give it one, or remove it", prefix+field)
		}
	}
	return fields, nil
}
