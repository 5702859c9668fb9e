package runner

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

type story = []pt.Change

var (
	running   = pt.Running("runner")
	exit0     = pt.Exited("runner", 0, "Completed", "")
	succeeded = pt.Phase(corev1.PodSucceeded, "")
	failed    = pt.Phase(corev1.PodFailed, "")
	deleted   = pt.Deleted(40)
	killing   = corev1.Event{Reason: "Killing", Message: "Stopping container", InvolvedObject: corev1.ObjectReference{FieldPath: "spec.containers{runner}"}}
)

func marked(reason string, second int) pt.Change {
	return pt.Condition(corev1.DisruptionTarget, corev1.ConditionTrue, reason, second)
}

func withSidecar(pod *corev1.Pod) {
	pod.Spec.Containers = append(pod.Spec.Containers, corev1.Container{Name: "proxy"})
}

func withInit(pod *corev1.Pod) {
	pod.Spec.InitContainers = []corev1.Container{{Name: "setup"}, {Name: "native", RestartPolicy: new(corev1.ContainerRestartPolicyAlways)}}
}

func withDeadline(seconds int64) pt.Change {
	return func(pod *corev1.Pod) { pod.Spec.ActiveDeadlineSeconds = &seconds }
}

func withLiveness(pod *corev1.Pod) { pod.Spec.Containers[0].LivenessProbe = &corev1.Probe{} }

func withStorageLimit(pod *corev1.Pod) {
	pod.Spec.Containers[0].Resources.Limits = corev1.ResourceList{corev1.ResourceEphemeralStorage: resource.MustParse("1Mi")}
}

func podAfter(t *testing.T, changes story) *corev1.Pod {
	pod := mustBuild(t, options("runner"))
	pod.Generation = 1
	return pt.With(pod, changes...)
}

func TestJudge(t *testing.T) {
	pastDeadline := pt.Phase(corev1.PodFailed, "DeadlineExceeded")
	for name, tc := range map[string]struct {
		story story
		// events is nil where the verdict must not need them.
		events []corev1.Event
		want   v1alpha1.Reason
		says   string
	}{
		"pending":                          {},
		"running":                          {story: story{running}},
		"silent node":                      {story: story{running, pt.NodeSilent}},
		"marked, but not evicted yet":      {story: story{running, marked("PreemptionByScheduler", 5)}},
		"native sidecar fails":             {story: story{withInit, pt.Exited("native", 1, "Error", "")}},
		"exit 0":                           {story: story{exit0, succeeded}, want: v1alpha1.ReasonRunnerSucceeded},
		"exit 0 beside a running sidecar":  {story: story{withSidecar, pt.Running("proxy"), exit0}, want: v1alpha1.ReasonRunnerSucceeded},
		"exit 0 beside a failed sidecar":   {story: story{withSidecar, pt.Exited("proxy", 1, "Error", ""), exit0, failed}, want: v1alpha1.ReasonRunnerSucceeded},
		"exit 0 beside a waiting sidecar":  {story: story{withSidecar, pt.Waiting("proxy", "ErrImagePull", ""), exit0}, want: v1alpha1.ReasonRunnerSucceeded},
		"exit 0 after an eviction in vain": {story: story{marked("EvictionByEvictionAPI", 5), exit0, succeeded}, want: v1alpha1.ReasonRunnerSucceeded},
		"exit 3":                           {story: story{pt.Exited("runner", 3, "Error", "a\n100%d\n"), failed}, want: v1alpha1.ReasonRunnerFailed, says: "code 3. Last output: a | 100%d"},
		"out of memory":                    {story: story{pt.Exited("runner", 137, "OOMKilled", ""), failed}, want: v1alpha1.ReasonOOMKilled},
		"no such command":                  {story: story{pt.Exited("runner", 128, "StartError", "not found"), failed}, want: v1alpha1.ReasonRunnerFailed, says: "check its command"},
		"init container fails":             {story: story{withInit, pt.Exited("setup", 2, "Error", ""), failed}, want: v1alpha1.ReasonInitFailed, says: "Init container setup"},
		"kubelet refuses":                  {story: story{pt.Bound, pt.Phase(corev1.PodFailed, "OutOfcpu")}, want: v1alpha1.ReasonDisrupted, says: "refused pod"},
		"kubelet loses the container":      {story: story{running, pt.Unknown("runner"), failed}, want: v1alpha1.ReasonRunnerLost},
		"deleted while running":            {story: story{running, deleted}, want: v1alpha1.ReasonDisrupted},
		"deleted while waiting":            {story: story{deleted, pt.Unknown("runner"), failed}, want: v1alpha1.ReasonDisrupted},
		"deleted on a silent node":         {story: story{running, pt.NodeSilent, deleted}, want: v1alpha1.ReasonRunnerLost, says: "node-1"},
		"collected with its node":          {story: story{running, marked("DeletionByPodGC", 60), failed, deleted}, want: v1alpha1.ReasonRunnerLost},
		"exit 0 on the deadline":           {story: story{withDeadline(5), exit0, pastDeadline}, want: v1alpha1.ReasonTimedOut},
		"exit 0 before the deadline":       {story: story{withDeadline(20), exit0, pastDeadline}, want: v1alpha1.ReasonRunnerSucceeded},
		"exit 0 on node pressure":          {story: story{marked("TerminationByKubelet", 10), exit0, succeeded}, want: v1alpha1.ReasonDisrupted},
		"evicted, then exit 0":             {story: story{marked("EvictionByEvictionAPI", 9), deleted, exit0, succeeded}, want: v1alpha1.ReasonDisrupted},
		"exit 0, then evicted":             {story: story{exit0, succeeded, marked("EvictionByEvictionAPI", 11), deleted, pt.Seen}, events: []corev1.Event{}, want: v1alpha1.ReasonRunnerSucceeded},
		"deleted, exit 0, then evicted": {
			story: story{deleted, exit0, succeeded, marked("EvictionByEvictionAPI", 11)}, events: []corev1.Event{killing}, want: v1alpha1.ReasonDisrupted,
		},
		"deleted, exit 0, then collected": {
			story: story{deleted, exit0, marked("DeletionByPodGC", 60), failed}, events: []corev1.Event{}, want: v1alpha1.ReasonRunnerLost, says: "code 0",
		},
		"exit 0, then collected": {
			story: story{exit0, marked("DeletionByPodGC", 60), failed, deleted}, events: []corev1.Event{}, want: v1alpha1.ReasonRunnerSucceeded,
		},
		"evicted in the second of the exit": {
			story: story{marked("EvictionByEvictionAPI", 10), deleted, exit0, succeeded}, events: []corev1.Event{killing}, want: v1alpha1.ReasonDisrupted,
		},
		"deleted, then exit 0":  {story: story{deleted, exit0, succeeded}, events: []corev1.Event{killing}, want: v1alpha1.ReasonDisrupted},
		"exit 0, then deleted":  {story: story{exit0, succeeded, deleted}, events: []corev1.Event{}, want: v1alpha1.ReasonRunnerSucceeded},
		"nothing tells":         {story: story{deleted, exit0, succeeded}, events: []corev1.Event{{Reason: "Killing"}}, want: v1alpha1.ReasonRunnerLost, says: "code 0"},
		"probe never failed":    {story: story{withLiveness, exit0, succeeded}, events: []corev1.Event{}, want: v1alpha1.ReasonRunnerSucceeded},
		"exit 0 on a probe":     {story: story{withLiveness, exit0, succeeded}, events: []corev1.Event{killing}, want: v1alpha1.ReasonRunnerFailed},
		"exit 0 on a full disk": {story: story{withStorageLimit, exit0, succeeded}, events: []corev1.Event{killing, {Reason: "Evicted"}}, want: v1alpha1.ReasonDisrupted},
	} {
		t.Run(name, func(t *testing.T) {
			evidence := Evidence{Pod: podAfter(t, tc.story), Now: pt.At(11).Time}
			if needs := Judge(evidence).NeedsEvents; needs != (tc.events != nil) {
				t.Errorf("needs events: %v", needs)
			}
			evidence.Events, evidence.EventsRead = tc.events, true
			if got := Judge(evidence); got.Reason != tc.want || !strings.Contains(got.Message, tc.says) || !got.Deferred.IsZero() {
				t.Errorf("got %+v, want %q saying %q", got, tc.want, tc.says)
			}
		})
	}
}

func TestAnExitWaitsBrieflyForTheFinalPhase(t *testing.T) {
	pod := podAfter(t, story{running, exit0})
	first := Judge(Evidence{Pod: pod, Now: pt.At(50).Time})
	if first != (Verdict{Deferred: pt.At(60).Time}) {
		t.Errorf("on seeing an exit of long ago: %+v", first)
	}
	if got := Judge(Evidence{Pod: pod, Now: pt.At(59).Time, Deferred: first.Deferred}); got != first {
		t.Errorf("meanwhile: %+v", got)
	}
	if got := Judge(Evidence{Pod: pod, Now: pt.At(60).Time, Deferred: first.Deferred}); got.Reason != v1alpha1.ReasonRunnerSucceeded {
		t.Errorf("in the end: %+v", got)
	}
}

func TestNeverStartedNeedsProof(t *testing.T) {
	creating := pt.Waiting("runner", "ContainerCreating", "")
	for name, tc := range map[string]struct {
		story          story
		started, never bool
	}{
		"unscheduled":               {},
		"unscheduled and deleted":   {story: story{deleted}, never: true},
		"deleted, not dead yet":     {story: story{creating, deleted}},
		"deleted while waiting":     {story: story{creating, deleted, pt.Unknown("runner"), failed}, never: true},
		"refused":                   {story: story{pt.Bound, pt.Phase(corev1.PodFailed, "NodeAffinity")}, never: true},
		"behind a failed init":      {story: story{withInit, pt.Waiting("runner", "PodInitializing", ""), pt.Exited("setup", 1, "Error", ""), failed}, never: true},
		"collected with its node":   {story: story{creating, marked("DeletionByPodGC", 60), failed, deleted}},
		"node taken out of service": {story: story{creating, deleted, failed}},
		"running":                   {story: story{running}, started: true},
		"started while deleted":     {story: story{deleted, exit0, succeeded}, started: true},
		"container lost":            {story: story{running, pt.Unknown("runner"), failed}, started: true},
	} {
		if got := StateOf(podAfter(t, tc.story)); got.Started != tc.started || got.NeverStarted != tc.never {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAMadeUpExitHasNoCode(t *testing.T) {
	if got := StateOf(podAfter(t, story{pt.Unknown("runner"), failed})); got.ExitCode != nil {
		t.Errorf("exit code %d", *got.ExitCode)
	}
}
