package fromjob

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
)

// maxSinks is the most that spec.notify takes.
const maxSinks = 4

// Salvage reads who is to hear of a Job's failure and where it is recorded, however much else of
// the annotation is wrong. The API server may refuse the first spec too; the second has only what it accepts.
func Salvage(job batchv1.JobTemplateSpec) (asWritten, bare v1alpha1.RunEngineSpec) {
	texts := meantForUs(job)
	asWritten.Series = firstValue[string](texts, "series")
	asWritten.Records = firstValue[*v1alpha1.RecordsSpec](texts, "records")
	asWritten.Notify = firstValue[[]v1alpha1.Subscription](texts, "notify")
	bare.Notify = validSinks(asWritten.Notify)
	joinCronJobSeries(job, &asWritten)
	joinCronJobSeries(job, &bare)
	return asWritten, bare
}

// meantForUs has the annotation, and then those that are misplaced or misspelt.
func meantForUs(job batchv1.JobTemplateSpec) []string {
	texts := []string{job.Annotations[v1alpha1.AnnotationSpec], job.Spec.Template.Annotations[v1alpha1.AnnotationSpec]}
	if misspelt := slices.DeleteFunc(slices.Sorted(maps.Keys(job.Annotations)), func(key string) bool { return !isMisspelt(key) }); len(misspelt) > 0 {
		texts = append(texts, job.Annotations[misspelt[0]])
	}
	return texts
}

// firstValue tries the field's own lines where a whole text is no YAML, or too costly.
// Of a value with a wrong type, it keeps the parts that fit.
func firstValue[T string | *v1alpha1.RecordsSpec | []v1alpha1.Subscription](texts []string, field string) (value T) {
	ownLines := regexp.MustCompile(`(?m)^` + field + `:.*(\n([-# ].*)?)*`)
	for _, text := range texts {
		for _, candidate := range []string{text, ownLines.FindString(text)} {
			if checkAliases(candidate) != nil {
				continue
			}
			var fields map[string]json.RawMessage
			if err := yaml.Unmarshal([]byte(candidate), &fields); err == nil && fields[field] != nil {
				_ = json.Unmarshal(fields[field], &value)
				return value
			}
		}
	}
	return value
}

func validSinks(subscriptions []v1alpha1.Subscription) (valid []v1alpha1.Subscription) {
	for _, subscription := range subscriptions {
		repeated := slices.ContainsFunc(valid, func(s v1alpha1.Subscription) bool { return s.To == subscription.To })
		if len(valid) < maxSinks && !repeated && len(validation.IsDNS1123Label(subscription.To)) == 0 {
			valid = append(valid, v1alpha1.Subscription{To: subscription.To})
		}
	}
	return valid
}
