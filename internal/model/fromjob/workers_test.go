package fromjob

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestAJobThatRunsAllItsPodsAtOnceGetsWorkers(t *testing.T) {
	const three, once = "parallelism: 3, completions: 3, ", "backoffLimit: 0, "
	for name, tc := range map[string]struct{ spec, annotation, workers, differs string }{
		"one pod":                    {spec: "parallelism: 1, completions: 1"},
		"one index":                  {spec: "completions: 1, completionMode: Indexed", workers: "count: 1"},
		"no retries":                 {spec: three + once, workers: "count: 3"},
		"the most":                   {spec: once + "parallelism: 100, completions: 100", workers: "count: 100"},
		"a work queue":               {spec: once + "parallelism: 3", workers: "count: 3"},
		"room for more":              {spec: once + "parallelism: 500, completions: 3", workers: "count: 3"},
		"together":                   {spec: three + once, annotation: "workers: {startTogether: true}", workers: "count: 3, startTogether: true"},
		"one together":               {annotation: "workers: {startTogether: true}", workers: "count: 1, startTogether: true"},
		"a Job's retries":            {spec: three, workers: "count: 3", differs: "backoffLimit"},
		"a policy is no acceptance":  {spec: three + policy(failOn42), workers: "count: 3", differs: "backoffLimit"},
		"an engine's retries":        {spec: three, annotation: "retry: {limit: 2}", workers: "count: 3"},
		"too many":                   {spec: once + "parallelism: 101, completions: 101", differs: "completions"},
		"too long a queue":           {spec: once + "parallelism: 101", differs: "parallelism"},
		"none":                       {spec: "completions: 0", differs: "completions"},
		"paused":                     {spec: "parallelism: 0, completions: 1", differs: "parallelism"},
		"indexes in turns":           {spec: "parallelism: 2, completions: 3, completionMode: Indexed", differs: "parallelism completionMode"},
		"indexes that fail alone":    {spec: three + "backoffLimitPerIndex: 1", workers: "count: 3", differs: "backoffLimitPerIndex"},
		"a success before all exits": {spec: three + once + "successPolicy: {rules: [{succeededCount: 1}]}", workers: "count: 3", differs: "successPolicy"},
	} {
		t.Run(name, func(t *testing.T) {
			job := written(t, tc.spec, "")
			job.Annotations = map[string]string{v1alpha1.AnnotationSpec: tc.annotation}
			var want *v1alpha1.WorkersSpec
			if tc.workers != "" {
				decode(t, tc.workers, &want)
			}
			spec, differences, err := Managed(job)
			if err != nil || !cmp.Equal(spec.Workers, want) || fields(differences) != tc.differs {
				t.Errorf("a managed Job gets %v, %+v and %q", err, spec.Workers, differences)
			}
			if spec, differences := mustCopy(t, job); !cmp.Equal(spec.Workers, want) || fields(differences) != tc.differs {
				t.Errorf("a copy gets %+v and %q", spec.Workers, differences)
			}
		})
	}
}

func TestAnIndexedJobsPodsAskForTheirIndex(t *testing.T) {
	const (
		own   = "{name: own, env: [{name: JOB_COMPLETION_INDEX, value: mine}]}"
		index = `{name: JOB_COMPLETION_INDEX, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['batch.kubernetes.io/job-completion-index']"}}}`
	)
	job := written(t, "parallelism: 2, completions: 2, completionMode: Indexed, backoffLimit: 0", "subdomain: peers, initContainers: [{name: fetch}, "+own+"]")
	if _, differences := mustCopy(t, job); fields(differences) != "template.spec.subdomain" {
		t.Errorf("with no name, it has the differences %q", differences)
	}

	job.Name = "shards"
	var want corev1.PodTemplateSpec
	want.Labels = map[string]string{batchv1.JobCompletionIndexAnnotation: ""}
	want.Annotations = want.Labels
	decode(t, "restartPolicy: Never, hostname: shards, subdomain: peers, initContainers: [{name: fetch, env: ["+index+"]}, "+own+"], "+
		"containers: [{name: main, env: ["+index+"]}]", &want.Spec)
	spec, differences := mustCopy(t, job)
	if diff := cmp.Diff(&want, spec.Template); diff != "" || len(differences) > 0 {
		t.Errorf("it has the differences %q, and (-want +got):\n%s", differences, diff)
	}
}

func TestAGuardIsNeitherTheRunnerNorWork(t *testing.T) {
	job := written(t, "", "containers: [{name: slo}, {name: main}]")
	job.Annotations = map[string]string{v1alpha1.AnnotationSpec: "{guards: [{container: slo}], failFast: true}"}
	managed, differences, err := Managed(job)
	copied, ofCopy := mustCopy(t, job)
	for _, spec := range []v1alpha1.RunEngineSpec{managed, copied} {
		if err != nil || len(differences)+len(ofCopy) > 0 || spec.RunnerContainer != "main" || len(spec.WorkContainers) > 0 || len(spec.Guards) != 1 || !spec.FailFast {
			t.Errorf("it gives %v, %q, %q and %+v", err, differences, ofCopy, spec)
		}
	}
}
