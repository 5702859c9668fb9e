package fromjob

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestTheSinksOfABrokenAnnotationAreFound(t *testing.T) {
	const ops = "notify: [{to: ops}]"
	for name, tc := range map[string]struct{ key, text, onPod, asWritten, bare string }{
		"an unknown field": {text: "{lcok: 1, series: a, records: {keep: 2}, " + ops + "}", asWritten: "series: a, records: {keep: 2}, " + ops, bare: ops},
		"no YAML":          {text: "lock: {name: db\nnotify:\n# who\n- to: ops\n\n  when: [Failed]\nsteps: ]", asWritten: "notify: [{to: ops, when: [Failed]}]", bare: ops},
		"two documents":    {text: "runID: a\n---\n" + ops, asWritten: ops, bare: ops},
		"a wrong type":     {text: "series: [a]\nnotify: [{to: ops, when: Failed}]", asWritten: ops, bare: ops},
		"bad sinks":        {text: "notify: [{to: A_B}, {to: ops}, {to: ops}]", asWritten: "notify: [{to: A_B}, {to: ops}, {to: ops}]", bare: ops},
		"a misspelt name":  {key: "runengine.io/spec", text: ops, asWritten: ops, bare: ops},
		"on the pod":       {onPod: ops, asWritten: ops, bare: ops},
		"no fields":        {text: "lock"},
	} {
		t.Run(name, func(t *testing.T) {
			job := written(t, "", "")
			job.Annotations = map[string]string{v1alpha1.AnnotationSpec: tc.text}
			if tc.key != "" {
				job.Annotations = map[string]string{tc.key: tc.text}
			}
			job.Spec.Template.Annotations = map[string]string{v1alpha1.AnnotationSpec: tc.onPod}
			var want, got [2]v1alpha1.RunEngineSpec
			decode(t, tc.asWritten, &want[0])
			decode(t, tc.bare, &want[1])
			got[0], got[1] = Salvage(job)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
