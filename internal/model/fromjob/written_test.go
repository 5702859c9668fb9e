package fromjob

import (
	"fmt"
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
	failOn42        = "action: FailJob, onExitCodes: {operator: In, values: [42]}"
	failOn42OfMain  = "action: FailJob, onExitCodes: {containerName: main, operator: In, values: [42]}"
	onDisruption    = "onPodConditions: [{type: DisruptionTarget}]"
	twoContainers   = "containers: [{name: main}, {name: second}]"
	initContainer   = "initContainers: [{name: fetch}]"
	withoutExitCode = "{exitCodes: [0]}, {reason: RunnerLost}"
)

// The rows are the kinds of Job that Kubernetes' documentation shows.
func TestAJobIsTranslatedFaithfullyOrItsFieldsAreNamed(t *testing.T) {
	for name, tc := range map[string]struct{ spec, pod, retry, differs string }{
		"one pod":                {spec: "backoffLimit: 4", retry: "limit: 4"},
		"a deadline and a TTL":   {spec: "activeDeadlineSeconds: 100, ttlSecondsAfterFinished: 100"},
		"suspended":              {spec: "suspend: true"},
		"a replacement policy":   {spec: "podReplacementPolicy: Failed"},
		"a native sidecar":       {pod: "initContainers: [{name: logs, restartPolicy: Always}], volumes: [{name: v, emptyDir: {}}]"},
		"OnFailure":              {pod: "restartPolicy: OnFailure"},
		"OnFailure with a state": {pod: "restartPolicy: OnFailure, volumes: [{name: v, emptyDir: {}}]", differs: "template.spec.restartPolicy"},
		"OnFailure after init":   {pod: "restartPolicy: OnFailure, " + initContainer, differs: "template.spec.restartPolicy"},
		"OnFailure, never used":  {spec: "backoffLimit: 0", pod: "restartPolicy: OnFailure, " + initContainer, retry: "limit: 0"},
		"a pod's deadline":       {pod: "activeDeadlineSeconds: 9", differs: "template.spec.activeDeadlineSeconds"},
		"two containers":         {pod: twoContainers, differs: "template.spec.containers"},
		"restart rules": {
			pod:     "containers: [{name: main, restartPolicy: OnFailure, restartPolicyRules: [{action: Restart}]}]",
			differs: "template.spec.containers[0].restartPolicy template.spec.containers[0].restartPolicyRules",
		},
		"a work queue":     {spec: "parallelism: 2", differs: "backoffLimit"},
		"a count":          {spec: "completions: 8, parallelism: 2", differs: "parallelism"},
		"one index":        {spec: "completions: 1, completionMode: Indexed"},
		"a limit by index": {spec: "backoffLimitPerIndex: 1, maxFailedIndexes: 5", retry: "limit: 1", differs: "backoffLimitPerIndex maxFailedIndexes"},
		"a success policy": {spec: "successPolicy: {rules: [{succeededCount: 1}]}", differs: "successPolicy"},

		"FailJob on a code":       {spec: policy(failOn42), retry: "exceptExitCodes: [42]"},
		"FailJob on main's code":  {spec: policy(failOn42OfMain), pod: initContainer, retry: "exceptExitCodes: [42]"},
		"FailJob on anyone's":     {spec: policy(failOn42), pod: initContainer, retry: "exceptExitCodes: [42]", differs: "podFailurePolicy.rules[0].onExitCodes"},
		"the first rule decides":  {spec: policy("action: Count, onExitCodes: {operator: NotIn, values: [1]}", "action: FailJob, onExitCodes: {operator: In, values: [1, 2]}"), retry: "exceptExitCodes: [1]"},
		"FailJob on all but some": {spec: policy(failOn42, "action: FailJob, onExitCodes: {operator: NotIn, values: [0, 40, 42]}"), retry: "when: [{exitCodes: [40]}, " + withoutExitCode + "]"},
		"the same after init": {
			spec: policy("action: FailJob, onExitCodes: {containerName: main, operator: NotIn, values: [0]}"), pod: initContainer,
			retry: "when: [{reason: InitFailed}, " + withoutExitCode + "]",
		},
		"FailJob on init's code": {
			spec: policy("action: FailJob, onExitCodes: {containerName: fetch, operator: In, values: [1]}"), pod: initContainer,
			differs: "podFailurePolicy.rules[0].onExitCodes.containerName",
		},
		"ignored disruptions":    {spec: policy(failOn42OfMain, "action: Ignore, "+onDisruption), retry: "exceptExitCodes: [42]", differs: "podFailurePolicy.rules[1].action"},
		"counted disruptions":    {spec: policy(failOn42, "action: Count, "+onDisruption), retry: "exceptExitCodes: [42]"},
		"FailJob on a condition": {spec: policy("action: FailJob, onPodConditions: [{type: ConfigIssue}]"), differs: "podFailurePolicy.rules[0].onPodConditions"},
	} {
		t.Run(name, func(t *testing.T) {
			job, want := written(t, tc.spec, tc.pod), v1alpha1.RetrySpec{Limit: new(int32(6))}
			decode(t, tc.retry, &want)
			spec, differences, err := Managed(job)
			if diff := cmp.Diff(want, spec.Retry); err != nil || diff != "" || fields(differences) != tc.differs {
				t.Errorf("it gives %v and the differences %q, and retry is (-want +got):\n%s", err, differences, diff)
			}
			copied, _ := mustCopy(t, job)
			if pod := copied.Template.Spec; !cmp.Equal(copied.Retry, want) || pod.RestartPolicy != corev1.RestartPolicyNever || pod.Containers[0].RestartPolicy != nil {
				t.Errorf("a copy would be retried otherwise: %+v", copied)
			}
		})
	}
}

func TestTheAnnotationAddsToTheSpec(t *testing.T) {
	job := written(t, "backoffLimit: 1, activeDeadlineSeconds: 60", twoContainers)
	job.Annotations = map[string]string{v1alpha1.AnnotationSpec: "---\nrunID: a\nonce: true\nlock: {name: db}\nworkContainers: [second]\nretry: {backoffSeconds: 1}\n"}
	var want v1alpha1.RunEngineSpec
	decode(t, "runID: a, once: true, lock: {name: db}, workContainers: [second], retry: {limit: 1, backoffSeconds: 1}, timeoutSeconds: 60", &want)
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
		"workers: {count: 3}":                         `cannot set "workers.count", only workers.startTogether`,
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
