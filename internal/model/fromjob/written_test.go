package fromjob

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
)

// written is a Job with these fields in its spec and in its pod's, and a container named main unless they have others.
func written(t *testing.T, spec, pod string) (job batchv1.JobTemplateSpec) {
	t.Helper()
	decode(t, spec, &job.Spec)
	decode(t, pod, &job.Spec.Template.Spec)
	if job.Spec.Template.Spec.Containers == nil {
		job.Spec.Template.Spec.Containers = []corev1.Container{{Name: "main"}}
	}
	return job
}

func decode[T any](t *testing.T, fields string, into *T) {
	t.Helper()
	if err := yaml.UnmarshalStrict([]byte("{"+fields+"}"), into); err != nil {
		t.Fatal(err)
	}
}

func policy(rules ...string) string {
	return "podFailurePolicy: {rules: [{" + strings.Join(rules, "}, {") + "}]}"
}

const (
	twoContainers = "containers: [{name: main}, {name: second}]"
	withState     = "restartPolicy: OnFailure, volumes: [{name: v, emptyDir: {}}]"
	restartOn42   = "containers: [{name: main, restartPolicy: Never, restartPolicyRules: [{action: Restart, exitCodes: {operator: NotIn, values: [42]}}]}]"
	once          = "{runID: a, once: true}"
)

func TestAJobsFieldsBecomeRulesOrAreNamed(t *testing.T) {
	// rules are besides a backoffLimit of 6, and limit is retry.limit if that is not 6.
	for name, tc := range map[string]struct{ spec, pod, annotation, rules, limit, differs string }{
		"one pod":              {spec: "backoffLimit: 4", rules: "backoffLimit: 4", limit: "4"},
		"a deadline and a TTL": {spec: "activeDeadlineSeconds: 100, ttlSecondsAfterFinished: 100"},
		"suspended":            {spec: "suspend: true"},
		"a replacement policy": {spec: "podReplacementPolicy: Failed"},
		"a native sidecar":     {pod: "initContainers: [{name: logs, restartPolicy: Always}]"},
		"a pod's deadline":     {pod: "activeDeadlineSeconds: 9"},
		"two containers":       {pod: twoContainers, rules: "awaitContainers: true"},
		"no completions":       {spec: "parallelism: 2", rules: "untilFirstSuccess: true"},
		"paused":               {spec: "parallelism: 0, completions: 2", rules: "paused: true"},
		"nothing to do":        {spec: "parallelism: 0, completions: 0", rules: "empty: true"},
		"a limit by index":     {spec: "completions: 9, backoffLimitPerIndex: 1, maxFailedIndexes: 5", rules: "backoffLimit: null, maxFailedIndexes: 5", limit: "1"},
		"a runner's own limit": {annotation: "retry: {limit: 2}", rules: "backoffLimit: 2", limit: "2"},
		"a worker's own limit": {spec: "completions: 3", annotation: "retry: {limit: 2}", rules: "backoffLimit: null", limit: "2"},
		"a success policy": {
			spec:  `successPolicy: {rules: [{succeededCount: 1}, {succeededIndexes: "0-2"}]}`,
			rules: `successRules: [{count: 1}, {indexes: "0-2"}]`,
		},

		"OnFailure":                      {pod: withState, rules: "restartInPlace: true"},
		"OnFailure under once":           {pod: "restartPolicy: OnFailure", annotation: once},
		"a state that once would lose":   {pod: withState, annotation: once, differs: "template.spec.restartPolicy"},
		"a state that a teardown loses":  {pod: withState, annotation: "cleanup: {teardown: {command: [undo]}}", differs: "template.spec.restartPolicy"},
		"a state that is never restored": {spec: "backoffLimit: 0", pod: withState, annotation: once, rules: "backoffLimit: 0", limit: "0"},
		"restart rules under once":       {pod: restartOn42, annotation: once, differs: "template.spec.containers[0].restartPolicy"},
		"restart rules": {
			pod:   restartOn42,
			rules: "containerRestarts: [{container: main, policy: Never, rules: [{action: Restart, exitCodes: {values: [42], except: true}}]}]",
		},

		"exit codes": {
			spec:  policy("action: FailJob, onExitCodes: {containerName: main, operator: In, values: [42]}", "action: FailIndex, onExitCodes: {operator: NotIn, values: [1]}"),
			rules: "failureRules: [{ruling: FailRun, container: main, exitCodes: {values: [42]}}, {ruling: FailWorker, exitCodes: {values: [1], except: true}}]",
		},
		"conditions": {
			spec:  policy("action: Ignore, onPodConditions: [{type: DisruptionTarget}]", `action: Count, onPodConditions: [{type: Fit, status: "False"}]`),
			rules: `failureRules: [{ruling: Ignore, conditions: [{type: DisruptionTarget, status: "True"}]}, {ruling: Count, conditions: [{type: Fit, status: "False"}]}]`,
		},
		"an unknown action": {spec: policy("action: Later"), rules: "failureRules: [{ruling: Count}]", differs: "podFailurePolicy.rules[0].action"},
	} {
		t.Run(name, func(t *testing.T) {
			job, want, limit := written(t, tc.spec, tc.pod), &v1alpha1.JobRules{BackoffLimit: new(int32(6))}, "6"
			job.Annotations = map[string]string{v1alpha1.AnnotationSpec: tc.annotation}
			decode(t, tc.rules, want)
			if tc.limit != "" {
				limit = tc.limit
			}
			spec, differences, err := Managed(job)
			if diff := cmp.Diff(want, spec.Job); err != nil || diff != "" || fields(differences) != tc.differs || fmt.Sprint(*spec.Retry.Limit) != limit {
				t.Errorf("it gives %v, the differences %q and %+v, and the rules are (-want +got):\n%s", err, differences, spec.Retry, diff)
			}
			copied, _ := mustCopy(t, job)
			if pod := copied.Template.Spec; !cmp.Equal(copied.Job, want) || pod.RestartPolicy != corev1.RestartPolicyNever || pod.Containers[0].RestartPolicy != nil {
				t.Errorf("a copy would be retried otherwise: %+v", copied)
			}
		})
	}
}

// Each line of the file has the settings of a Job that a public project ships, and says where.
func TestTheJobsOfPublicProjectsAreTakenAsTheyAre(t *testing.T) {
	lines, err := os.ReadFile("testdata/public.jsonl")
	if err != nil || len(lines) == 0 {
		t.Fatalf("no Jobs were read: %v", err)
	}
	for line := range bytes.Lines(lines) {
		var shape struct {
			Source string          `json:"source"`
			Spec   batchv1.JobSpec `json:"spec"`
		}
		if err := yaml.UnmarshalStrict(line, &shape); err != nil {
			t.Fatal(err)
		}
		job := batchv1.JobTemplateSpec{Spec: shape.Spec}
		job.Name = "shape"
		spec, differences, err := Managed(job)
		if err != nil || len(differences) > 0 {
			t.Errorf("%s gives %v and the differences %q", shape.Source, err, differences)
		} else if onFailure := shape.Spec.Template.Spec.RestartPolicy == corev1.RestartPolicyOnFailure; spec.Job.RestartInPlace != onFailure {
			t.Errorf("%s has restartInPlace %t", shape.Source, spec.Job.RestartInPlace)
		}
	}
}

func TestTheAnnotationAddsToTheSpec(t *testing.T) {
	job := written(t, "backoffLimit: 1, activeDeadlineSeconds: 60", twoContainers)
	job.Annotations = map[string]string{v1alpha1.AnnotationSpec: "---\nrunID: a\nonce: true\nlock: {name: db}\nworkContainers: [second]\nretry: {backoffSeconds: 1}\n"}
	var want v1alpha1.RunEngineSpec
	decode(t, "runID: a, once: true, lock: {name: db}, workContainers: [second], retry: {limit: 1, backoffSeconds: 1, maxBackoffSeconds: 600}, "+
		"job: {backoffLimit: 1}, timeoutSeconds: 60", &want)
	got, differences, err := Managed(job)
	got.Template = nil
	if diff := cmp.Diff(want, got); err != nil || len(differences) > 0 || diff != "" {
		t.Errorf("it gives %v, %q and (-want +got):\n%s", err, differences, diff)
	}
}

func TestTheAnnotationTakesOnlyItsList(t *testing.T) {
	for text, want := range map[string]string{
		"cleanup: {resources: [{resource: secrets}]}": `cannot set "cleanup.resources"`,
		"cleanup: {Resources: [{resource: secrets}]}": `cannot set "cleanup.Resources"`,
		"inspectReadiness: true":                      `cannot set "inspectReadiness"`,
		"template: {}":                                `cannot set "template"`,
		"podTemplateRef: {name: a}":                   `cannot set "podTemplateRef"`,
		"engineState: stop":                           `cannot set "engineState"`,
		"rerunOn: [SpecChange]":                       `cannot set "rerunOn"`,
		"ttlSecondsAfterFinished: 0":                  `cannot set "ttlSecondsAfterFinished"`,
		"workers: {count: 3}":                         `cannot set "workers.count", only workers.canary`,
		"workers: {tolerateFailures: 1}":              `cannot set "workers.tolerateFailures"`,
		"runId: a":                                    `cannot set "runId", only cleanup,`,
		"lock: {title: db}":                           `unknown field "lock.title"`,
		"lock:\nonce: false":                          "lock has no value",
		"runID: 42":                                   "runID of type string",
		"runID: a\nrunID: b":                          "already set",
		"runID: a\n---\nlock: {name: db}":             "several documents",
		"lock":                                        "write fields such as",
		"lock: {name: db":                             "line 1",
	} {
		job := written(t, "", "")
		job.Annotations = map[string]string{v1alpha1.AnnotationSpec: text}
		if _, _, err := Managed(job); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestAnAnnotationUnderAnotherNameOrOnThePodIsRefused(t *testing.T) {
	annotated := func(key string) batchv1.JobTemplateSpec {
		job := written(t, "", "")
		job.Annotations = map[string]string{key: "lock: {name: db}"}
		return job
	}
	misplaced := written(t, "", "")
	misplaced.Spec.Template.Annotations = annotated(v1alpha1.AnnotationSpec).Annotations
	for want, job := range map[string]batchv1.JobTemplateSpec{
		"runengine.dev/lock is unknown": annotated("runengine.dev/lock"), "runengine/spec is unknown": annotated("runengine/spec"),
		"run-engine.dev/spec is unknown": annotated("run-engine.dev/spec"), "on the pod template": misplaced,
	} {
		if _, _, err := Managed(job); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("it gives %v, want %q", err, want)
		}
		if _, differences, err := Copy(job, ""); err != nil || !strings.Contains(fmt.Sprint(differences), want) {
			t.Errorf("a copy gives %v and %q, want the warning %q", err, differences, want)
		}
	}
}
