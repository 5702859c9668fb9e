package scenetest

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

// Steps gives the engine steps with pods of their own, each with its name as its command.
func Steps(names ...string) func(*Spec) {
	return func(s *Spec) {
		s.Steps = nil
		for _, name := range names {
			s.Steps = append(s.Steps, v1alpha1.Step{Name: name, Command: []string{name}})
		}
	}
}

// Step edits the step of that name.
func Step(name string, edit func(*v1alpha1.Step)) func(*Spec) {
	return func(s *Spec) { edit(enginestate.StepNamed(s.Steps, name)) }
}

// RunsStep makes a pass, and starts the last pod, which must be new and for that step.
func (sc *Scene) RunsStep(name string) *Scene {
	sc.T.Helper()
	sc.Pass()
	if pod := sc.LastPod(); pod.Labels[v1alpha1.LabelStep] != name || pod.Spec.NodeName != "" {
		sc.T.Fatalf("step %s has no new pod: the last is %s, of step %q\n%s", name, pod.Name, pod.Labels[v1alpha1.LabelStep], sc.Status().Message)
	}
	sc.Pod(pt.Running("runner")).Pass()
	return sc
}

// Reports ends the last pod's runner with a termination message.
func (sc *Scene) Reports(code int32, message string) *Scene {
	phase := corev1.PodFailed
	if code == 0 {
		phase = corev1.PodSucceeded
	}
	return sc.Pod(pt.Exited("runner", code, "", message), pt.Phase(phase, ""))
}

// WorkerReports does the same for a worker.
func (sc *Scene) WorkerReports(worker string, code int32, message string) *Scene {
	sc.LastPodName = sc.workerPods()[worker].Name
	return sc.Reports(code, message).At(sc.Second + 1)
}

// StepStates has each step's name and state.
func (sc *Scene) StepStates() (states []string) {
	for _, step := range sc.Status().Steps {
		states = append(states, step.Name+" "+string(step.State))
	}
	return states
}
