package fromjob

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestAJobsCountsBecomeWorkers(t *testing.T) {
	const three, abort = "parallelism: 3, completions: 3, ", ", onFailure: Abort"
	for name, tc := range map[string]struct{ spec, annotation, workers, differs string }{
		"one pod":                 {spec: "parallelism: 1, completions: 1"},
		"one pod, paused":         {spec: "parallelism: 0, completions: 1"},
		"none":                    {spec: "completions: 0"},
		"one index":               {spec: "completions: 1, completionMode: Indexed", workers: "count: 1" + abort},
		"all at once":             {spec: three, workers: "count: 3" + abort},
		"in turns":                {spec: "parallelism: 2, completions: 8", workers: "count: 8, parallelism: 2" + abort},
		"room for more":           {spec: "parallelism: 5000, completions: 3", workers: "count: 3" + abort},
		"no completions":          {spec: "parallelism: 3", workers: "count: 3, parallelism: 3" + abort},
		"indexes that fail alone": {spec: three + "completionMode: Indexed, backoffLimitPerIndex: 1", workers: "count: 3, onFailure: Continue"},
		"a canary":                {spec: three, annotation: "workers: {canary: 1}", workers: "count: 3, canary: 1" + abort},
		"together":                {spec: three, annotation: "workers: {startTogether: true}", workers: "count: 3, startTogether: true" + abort},
		"one together":            {annotation: "workers: {startTogether: true}", workers: "count: 1, startTogether: true" + abort},
		"together, in turns":      {spec: "parallelism: 2, completions: 3", annotation: "workers: {startTogether: true}", workers: "count: 3, startTogether: true" + abort, differs: "parallelism"},
		"the most":                {spec: "parallelism: 1000, completions: 100000", workers: "count: 100000, parallelism: 1000" + abort},
		"too many":                {spec: "parallelism: 1, completions: 100001", workers: "count: 100000, parallelism: 1" + abort, differs: "completions"},
		"too many at once":        {spec: "parallelism: 1001, completions: 2000", workers: "count: 2000, parallelism: 1000" + abort, differs: "parallelism"},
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

func TestOnlyAManagedJobKeepsRoomForMoreParallelism(t *testing.T) {
	job := written(t, "parallelism: 1", "")
	if managed, _, err := Managed(job); err != nil || managed.Workers == nil || !managed.Job.UntilFirstSuccess {
		t.Errorf("a managed Job gets %v and %+v", err, managed)
	}
	if copied, _ := mustCopy(t, job); copied.Workers != nil {
		t.Errorf("a copy gets %+v", copied.Workers)
	}
}

func TestAnEditedJobGivesTheSpecOfOneThatWasWrittenSo(t *testing.T) {
	const indexed = "completionMode: Indexed, "
	for _, versions := range [][]string{
		{"parallelism: 2, completions: 5", "parallelism: 0, completions: 5", "parallelism: 9, completions: 5"},
		{"parallelism: 1", "parallelism: 4", "parallelism: 0"},
		{indexed + "parallelism: 2, completions: 5", indexed + "parallelism: 0, completions: 0", indexed + "parallelism: 7, completions: 7"},
		{"backoffLimit: 1", "backoffLimit: 3, activeDeadlineSeconds: 9", "backoffLimit: 0"},
		{indexed + "completions: 4, backoffLimitPerIndex: 1", indexed + "completions: 4, backoffLimitPerIndex: 1, maxFailedIndexes: 2, backoffLimit: 3"},
	} {
		got, _, _ := Managed(written(t, versions[0], ""))
		for _, version := range versions[1:] {
			want, _, _ := Managed(written(t, version, ""))
			err := FollowEdits(written(t, version, ""), &got)
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("an edit to %q gives %v and (-want +got):\n%s", version, err, diff)
			}
		}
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
