package fromjob

import (
	"encoding/json"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func FuzzNoAnnotationSetsWhatTakesAnotherRight(f *testing.F) {
	for _, annotation := range []string{
		"lock: {name: db, limit: 2}\nrunID: '1'\nnotify: [{sink: ops}]\nretry: {limit: 1}\ntimeoutSeconds: 5",
		"cleanup:\n  teardown: {command: [undo], resources: {limits: {cpu: 1}}}\n  resources: [{resource: secrets}]",
		"steps: [{name: a, command: [x]}, &b {name: b}, *b]\nworkers: {canary: 1}\nfiles: {path: /out}",
		`{"env": [{"name": "A", "value": "1"}], "guards": ["g"], "workContainers": ["main"], "<<": {"schedule": {}}}`,
	} {
		f.Add(annotation)
	}
	f.Fuzz(func(t *testing.T, annotation string) {
		var job batchv1.JobTemplateSpec
		job.Annotations = map[string]string{v1alpha1.AnnotationSpec: annotation}
		job.Spec.Template.Spec = corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "main", Image: "work"}}}
		if _, bare := Salvage(job); len(bare.Notify) != len(validSinks(bare.Notify)) {
			t.Errorf("a stand-in would be refused for %+v", bare.Notify)
		}
		spec, _, err := Managed(job)
		if err != nil {
			return
		}
		if len(spec.Cleanup.Resources) > 0 || spec.Schedule != nil || spec.Approval != nil || spec.PodTemplateRef != nil || len(spec.Parameters)+len(spec.RerunOn) > 0 {
			t.Errorf("the spec is %+v", spec)
		}
		_, err = json.Marshal(spec)
		expect.NoError(t, err)
		expect.NoError(t, FollowEdits(job, &spec))
	})
}
