package trim

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/runengine/runengine/api/v1alpha1"
)

var long = strings.Repeat("x", 100_000)

func TestWhatIsKeptDoesNotGrowWithATemplate(t *testing.T) {
	meta := metav1.ObjectMeta{Labels: map[string]string{"a": long}, Annotations: map[string]string{corev1.LastAppliedConfigAnnotation: long}}
	env, exec := []corev1.EnvVar{{Name: "A", Value: long}}, &corev1.ExecAction{Command: []string{long}}
	container := corev1.Container{
		Command: []string{long}, Args: []string{long}, Env: env, WorkingDir: long, VolumeMounts: []corev1.VolumeMount{{MountPath: long}},
		LivenessProbe:  &corev1.Probe{ProbeHandler: corev1.ProbeHandler{Exec: exec}},
		ReadinessProbe: &corev1.Probe{ProbeHandler: corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{HTTPHeaders: []corev1.HTTPHeader{{Value: long}}}}},
		Lifecycle:      &corev1.Lifecycle{PostStart: &corev1.LifecycleHandler{Exec: exec}},
	}
	template := corev1.PodTemplateSpec{ObjectMeta: meta, Spec: corev1.PodSpec{
		InitContainers: []corev1.Container{container}, Containers: []corev1.Container{container},
		NodeSelector: map[string]string{"a": long}, Volumes: []corev1.Volume{{VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: long}}}},
	}}
	engine := func(spec v1alpha1.RunEngineSpec) runtime.Object {
		return &v1alpha1.RunEngine{ObjectMeta: meta, Spec: spec}
	}
	mounted := corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{VolumeMounts: []corev1.VolumeMountStatus{{MountPath: long}}}}}
	for name, whole := range map[string]runtime.Object{
		"an engine's template": engine(v1alpha1.RunEngineSpec{Template: &template}),
		"its env":              engine(v1alpha1.RunEngineSpec{Env: env}),
		"its teardown":         engine(v1alpha1.RunEngineSpec{Cleanup: v1alpha1.CleanupSpec{Teardown: &v1alpha1.Teardown{Args: []string{long}}}}),
		"its targets":          engine(v1alpha1.RunEngineSpec{Targets: []v1alpha1.Target{{Selector: &metav1.LabelSelector{MatchLabels: meta.Labels}}}}),
		"a pod":                &corev1.Pod{ObjectMeta: meta, Spec: template.Spec, Status: mounted},
		"a Job":                &batchv1.Job{ObjectMeta: meta, Spec: batchv1.JobSpec{Template: template}},
		"a PodTemplate":        &corev1.PodTemplate{ObjectMeta: meta, Template: template},
		"a ConfigMap":          &corev1.ConfigMap{ObjectMeta: meta, Data: map[string]string{"a": long}},
	} {
		t.Run(name, func(t *testing.T) {
			before := whole.DeepCopyObject()
			trimmed := Object(whole)
			if kept, err := json.Marshal(trimmed); err != nil || len(kept) > 1000 {
				t.Errorf("%d bytes are kept: %v", len(kept), err)
			}
			if !cmp.Equal(whole, before) {
				t.Error("the argument was changed")
			}
			if diff := cmp.Diff(trimmed, Object(trimmed)); diff != "" {
				t.Errorf("trimming again changes it:\n%s", diff)
			}
		})
	}
}

func TestOnlyLargeInputsAreLeftToBeRead(t *testing.T) {
	for args, lacks := range map[string]bool{"up": false, long: true} {
		template := corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Args: []string{args}}}}}
		engine := Engine(&v1alpha1.RunEngine{Spec: v1alpha1.RunEngineSpec{Template: &template}})
		shared := podTemplate(&corev1.PodTemplate{Template: template})
		if LacksInputs(engine) != lacks || LacksInputs(shared) != lacks || cmp.Equal(*engine.Spec.Template, template) == lacks || cmp.Equal(shared.Template, template) == lacks {
			t.Errorf("with %d bytes of arguments, got %v and %v", len(args), engine, shared)
		}
	}
}
