package main

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	ours        = "RunEngine"
	floor       = "floor"
	unthrottled = "unthrottled"
	asShipped   = "shipped"
)

// contender is a controller, and how to ask it for a run.
type contender struct {
	name    string
	command []string
	// model, if set, is the manager's command, which serves one run first.
	model  []string
	newRun func(metav1.ObjectMeta, corev1.PodTemplateSpec) client.Object
	// stopPatch ends a run and keeps its object.
	stopPatch string
	succeeded func(client.Object) bool
}

func runEngine(program string) contender {
	return contender{
		name:    ours,
		command: []string{program, "--health-probe-bind-address=0", "--leader-elect", "--leader-election-namespace=" + namespace, "--cluster-lock-namespace=" + managersNamespace},
		newRun: func(meta metav1.ObjectMeta, template corev1.PodTemplateSpec) client.Object {
			return &v1alpha1.RunEngine{ObjectMeta: meta, Spec: v1alpha1.RunEngineSpec{Template: &template}}
		},
		stopPatch: `{"spec":{"engineState":"stop"}}`,
		succeeded: func(object client.Object) bool {
			if request, ok := object.(*v1alpha1.RunRequest); ok {
				return request.Status.Phase == v1alpha1.RequestCompleted
			}
			engine, ok := object.(*v1alpha1.RunEngine)
			return ok && engine.Status.Phase == v1alpha1.PhaseCompleted
		},
	}
}

func jobController(name, program string, flags ...string) contender {
	return contender{
		name:    name,
		command: append([]string{program, "--controllers=job-controller", "--secure-port=0"}, flags...),
		newRun: func(meta metav1.ObjectMeta, template corev1.PodTemplateSpec) client.Object {
			return &batchv1.Job{ObjectMeta: meta, Spec: batchv1.JobSpec{Template: template, BackoffLimit: new(int32(0))}}
		},
		stopPatch: `{"spec":{"suspend":true}}`,
		succeeded: func(object client.Object) bool {
			job, ok := object.(*batchv1.Job)
			return ok && slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
				return c.Type == batchv1.JobComplete && c.Status == corev1.ConditionTrue
			})
		},
	}
}

// run returns a run whose pod the node treats as the script says.
func (c contender) run(name string, how script) client.Object {
	return c.newRun(metav1.ObjectMeta{Namespace: namespace, Name: name}, corev1.PodTemplateSpec{Spec: podSpec(how)})
}

func podSpec(how script) corev1.PodSpec {
	return corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever,
		Containers:    []corev1.Container{{Name: "runner", Image: "registry.invalid/work:1", Command: []string{string(how)}}},
	}
}
