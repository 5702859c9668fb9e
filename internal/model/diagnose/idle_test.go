package diagnose

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

func about(path string, event corev1.Event) corev1.Event {
	event.InvolvedObject.FieldPath = path
	return event
}

func withHook(pod *corev1.Pod) {
	pod.Spec.Containers[0].Lifecycle = &corev1.Lifecycle{PostStart: &corev1.LifecycleHandler{}}
}

func TestOnlyAPodThatNobodyIsStartingIsIdle(t *testing.T) {
	const idle, first, main = "idle:Retry@1900", "spec.initContainers{first}", "spec.containers{main}"
	lastPulling := func(pod Pod) Pod {
		pod.LastSummary = v1alpha1.PodSummary{Reason: reasonPulling, Message: "as before"}
		return pod
	}
	unread, spawned := podAfter(story{beingCreated}), podAfter(story{beingCreated})
	unread.EventsFailed, spawned.Role = true, v1alpha1.RoleSpawned
	for name, tc := range map[string]struct {
		pod        Pod
		want, says string
	}{
		"no word of it":             {pod: podAfter(story{beingCreated}), want: idle},
		"a warning without a rule":  {pod: podAfter(story{beingCreated}, warning("Odd", 5)), want: idle + " :", says: "Odd: detail"},
		"a warning with a rule":     {pod: podAfter(story{beingCreated}, warning("FailedMount", 5)), want: "volume:Retry@700"},
		"a rule that waits":         {pod: podAfter(story{beingCreated}, warning("VolumePermissionChangeInProgress", 5)), want: "volume-permissions:Wait"},
		"a long pull":               {pod: podAfter(story{beingCreated}, about(main, normal("Pulling", 5))), says: "still pulling"},
		"nothing after a pull":      {pod: podAfter(story{beingCreated}, about(main, normal("Pulling", 5)), about(main, normal("Pulled", 5))), want: idle},
		"a pull after another":      {pod: podAfter(story{beingCreated}, about(first, normal("Pulled", 5)), about(main, normal("Pulling", 5))), says: "still pulling"},
		"a pull outlasts its event": {pod: lastPulling(podAfter(story{beingCreated})), says: "as before"},
		"and then ends":             {pod: lastPulling(podAfter(story{beingCreated}, about(main, normal("Pulled", 90)))), want: idle},
		"a long postStart hook":     {pod: podAfter(story{withHook, beingCreated}, about(main, normal("Started", 5))), says: "main is in its postStart hook"},
		"a long init container":     {pod: podAfter(story{behindInit, pt.Running("first"), pt.Up("first")})},
		"nothing after that":        {pod: podAfter(story{behindInit, pt.ExitedAt("first", 0, 9)}), want: idle},
		"a sidecar is starting":     {pod: podAfter(story{asSidecar, behindInit, pt.Running("first")})},
		"nothing after a sidecar":   {pod: podAfter(story{asSidecar, behindInit, pt.Running("first"), pt.Up("first")}), want: idle},
		"bound a moment ago":        {pod: podAfter(story{beingCreated, pt.Condition(corev1.PodScheduled, corev1.ConditionTrue, "", 41)})},
		"not bound":                 {pod: podAfter(nil)},
		"events cannot be read":     {pod: unread},
		"spawned":                   {pod: spawned},
	} {
		if got := brief(find(checksWith(t), 100, nil, tc.pod)); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
		if got := examine(100, tc.pod)[0].Message; !strings.Contains(got, tc.says) {
			t.Errorf("%s: the message is %q, want %q", name, got, tc.says)
		}
	}
}

func TestAFailedReadOfEventsHoldsTheIdleClockAndKeepsIt(t *testing.T) {
	var findings []v1alpha1.Finding
	for i, want := range []string{"idle:Retry@1900", "idle:Retry(quiet)", "idle:Retry@1900"} {
		pod := podAfter(story{beingCreated})
		pod.EventsFailed = i == 1
		findings = find(checksWith(t), 100+i, findings, pod)
		if brief(findings) != want {
			t.Errorf("read %d: got %q, want %q", i, brief(findings), want)
		}
	}
}

func TestANodeThatIgnoresADeletionIsSilent(t *testing.T) {
	// The node controller has left this pod as it was.
	unready := podAfter(story{pt.Running("main"), failsProbe, pt.Readiness(pt.At(1)), pt.Deleted(130)})
	answered := podAfter(story{pt.Running("main"), pt.Deleted(130), pt.Seen})
	tooOld := podAfter(story{pt.Running("main"), pt.Deleted(130), func(pod *corev1.Pod) { pod.Status.ObservedGeneration = 0 }})
	for i, tc := range []struct {
		pod    Pod
		second int
		want   v1alpha1.PodState
	}{
		{unready, 159, v1alpha1.PodTerminating},
		{unready, 160, v1alpha1.PodUnknown},
		{answered, 999, v1alpha1.PodTerminating},
		{tooOld, 999, v1alpha1.PodTerminating},
	} {
		if got := examine(tc.second, tc.pod)[0].State; got != tc.want {
			t.Errorf("row %d: got %s, want %s", i, got, tc.want)
		}
	}
}
