package diagnose

import (
	"fmt"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

type story = []pt.Change

var (
	beingCreated = pt.Waiting("main", "ContainerCreating", "")
	behindInit   = pt.Waiting("main", "PodInitializing", "")
	noRoom       = pt.Condition(corev1.PodScheduled, corev1.ConditionFalse, "Unschedulable", 0)
)

func gated(pod *corev1.Pod) {
	pod.Spec.SchedulingGates = []corev1.PodSchedulingGate{{Name: "queue"}}
	pt.Condition(corev1.PodScheduled, corev1.ConditionFalse, "SchedulingGated", 0)(pod)
}

func gateLifted(pod *corev1.Pod) {
	pod.Spec.SchedulingGates = nil
	pod.Generation++
}

func secondIsASidecar(pod *corev1.Pod) {
	pod.Spec.InitContainers[1].RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
}

func failsProbe(pod *corev1.Pod) {
	pod.Spec.Containers[0].ReadinessProbe = &corev1.Probe{}
	pod.Status.ContainerStatuses[0].Ready = false
}

func podAfter(changes story, events ...corev1.Event) Pod {
	return Pod{Role: v1alpha1.RoleRunner, Events: events, Pod: pt.With(&corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: "p", Generation: 1, CreationTimestamp: pt.At(0)},
		Spec: corev1.PodSpec{
			InitContainers: []corev1.Container{{Name: "first"}, {Name: "second"}},
			Containers:     []corev1.Container{{Name: "main"}},
		},
	}, changes...)}
}

func warning(reason string, second int) corev1.Event {
	return corev1.Event{Type: corev1.EventTypeWarning, Reason: reason, Message: "detail", LastTimestamp: pt.At(second)}
}

func normal(reason string, second int) corev1.Event {
	return corev1.Event{Type: corev1.EventTypeNormal, Reason: reason, LastTimestamp: pt.At(second)}
}

func examine(second int, pods ...Pod) []Diagnosis {
	return ExamineAll(pods, pt.At(second).Time)
}

func TestExamine(t *testing.T) {
	firstDone := pt.Exited("first", 0, "Completed", "")
	pullEcho := warning("Failed", 6)
	pullEcho.Message = "Error: ImagePullBackOff"
	for want, pod := range map[string]Pod{
		"Allocating//it is waiting to be scheduled by default-scheduler": podAfter(nil),
		"Allocating//it is waiting":                                      podAfter(story{gated, gateLifted}),
		"Allocating/SchedulingGated/scheduling gate queue":               podAfter(story{gated}),
		"Blocked/Unschedulable/":                                         podAfter(story{noRoom}),
		"Unknown/NodeSilent/node node-1 reports nothing":                 podAfter(story{pt.Bound}),
		"Unknown/NodeSilent/node node-1 has stopped":                     podAfter(story{pt.Running("main"), pt.NodeSilent, pt.Deleted(90)}),
		"Preparing/ContainerCreating/container main is being created":    podAfter(story{beingCreated}),
		"Preparing/PodInitializing/init container second is running":     podAfter(story{firstDone, pt.Running("second"), behindInit}),
		"Preparing/FailedMount/FailedMount: detail":                      podAfter(story{beingCreated}, warning("FailedScheduling", 9), warning("FailedMount", 5)),
		"Preparing/FailedCreatePodSandBox/":                              podAfter(story{beingCreated}, warning("FailedMount", 5), warning("FailedCreatePodSandBox", 5)),
		"Preparing/Failed/Failed: detail":                                podAfter(story{beingCreated}, warning("Failed", 5), pullEcho),
		"Preparing/NeverSeenEvent/":                                      podAfter(story{beingCreated}, warning("NeverSeenEvent", 5)),
		"Preparing/Pulling/node node-1 is still pulling":                 podAfter(story{beingCreated}, warning("FailedMount", 5), normal("Pulling", 5)),
		"Error/ErrImagePull/container second: ErrImagePull: 100%s":       podAfter(story{firstDone, pt.Waiting("second", "ErrImagePull", "100%s"), behindInit}),
		"Error/NeverSeen/container main: NeverSeen":                      podAfter(story{pt.Waiting("main", "NeverSeen", "")}),
		"Error/Error/container second exited with code 2: a | last":      podAfter(story{firstDone, pt.Exited("second", 2, "Error", "a\nlast\n"), pt.Phase(corev1.PodFailed, "")}),

		"Preparing/PodInitializing/init container second is running, and has not passed its startup probe": podAfter(story{secondIsASidecar, firstDone, pt.Running("second"), behindInit}),

		"Error/OutOfcpu/": podAfter(story{pt.Bound, pt.Phase(corev1.PodFailed, "OutOfcpu")}),
		"NotReady/ContainersNotReady/container main is not passing": podAfter(story{pt.Running("main"), failsProbe}),

		"Running//":     podAfter(story{firstDone, pt.Running("main")}),
		"Terminating//": podAfter(story{pt.Running("main"), pt.Deleted(90)}),
		"Succeeded//":   podAfter(story{pt.Exited("main", 0, "", ""), pt.Phase(corev1.PodSucceeded, "")}),
	} {
		r := examine(60, pod)[0]
		if got := fmt.Sprintf("%s/%s/%s", r.State, r.Reason, r.Message); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestANodeGetsTimeToTakeAPodUp(t *testing.T) {
	if r := examine(1, podAfter(story{pt.Bound}))[0]; r.Troubled || !r.Changes.Equal(pt.At(30).Time) {
		t.Errorf("got %+v", r)
	}
}

func TestWorstCountsAndNamesTheWorst(t *testing.T) {
	healthy, slow, broken := podAfter(story{pt.Running("main")}), podAfter(story{beingCreated}), podAfter(story{pt.Waiting("main", "ErrImagePull", "no")})
	broken.Name = "broken"
	for want, pods := range map[string][]Pod{
		"": {healthy, healthy},
		"Pod broken has not started: container main: ErrImagePull: no":            {broken},
		"2 of 3 pods are not ready: pod broken: container main: ErrImagePull: no": {healthy, slow, broken},
	} {
		if got := Worst(examine(9, pods...), len(pods)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestHintOnlyForAJobThatHidesItsPods(t *testing.T) {
	label := map[string]string{v1alpha1.LabelEngineUID: "uid"}
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Name: "workers", Labels: label}}
	if got := Hint([]*batchv1.Job{job}); !strings.Contains(got, "Job workers") || !strings.Contains(got, "$RUNENGINE_LABEL") {
		t.Errorf("got %q", got)
	}
	job.Spec.Template.Labels = label
	if got := Hint([]*batchv1.Job{job}); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestDegraded(t *testing.T) {
	for want, pod := range map[string]Pod{
		"PodPendingDegraded: Pod p has been pending without a node since 2026-01-01T00:00:00Z: Unschedulable": podAfter(story{noRoom}),
		"PodPendingDegraded: Pod p has been pending on node node-1":                                           podAfter(story{pt.Bound}),
		"ContainerWaitingDegraded: Pod p":                                                                     podAfter(story{pt.Waiting("main", "ErrImagePull", "")}),
		"NetworkingDegraded: Pod p":                                                                           podAfter(story{beingCreated}, warning("FailedCreatePodSandBox", 5)),
	} {
		if early, next := Degraded(examine(299, pod), nil, 5*time.Minute, pt.At(299).Time); len(early) > 0 || !next.Equal(pt.At(300).Time) {
			t.Errorf("%s: a second early got %v, next %v", want, early, next)
		}
		degraded, _ := Degraded(examine(300, pod), nil, 5*time.Minute, pt.At(300).Time)
		conditionType, message, _ := strings.Cut(want, ": ")
		if len(degraded) != 1 || !strings.HasPrefix(degraded[conditionType].Message, message) {
			t.Errorf("got %v, want %s", degraded, want)
		}
	}
	justBound := story{gated, gateLifted, beingCreated, pt.Condition(corev1.PodScheduled, corev1.ConditionTrue, "", 299)}
	for _, pod := range []Pod{podAfter(story{gated}), podAfter(justBound), podAfter(story{pt.Running("main")})} {
		if degraded, _ := Degraded(examine(300, pod), nil, 5*time.Minute, pt.At(300).Time); len(degraded) > 0 {
			t.Errorf("got %v", degraded)
		}
	}
}
