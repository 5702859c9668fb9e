package diagnose

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

// moment is what has happened to a pod by some second, and the findings that follow.
type moment struct {
	second int
	story  story
	want   string
}

func play(t *testing.T, checks Checks, pod Pod, moments ...moment) {
	t.Helper()
	var findings []v1alpha1.Finding
	for _, m := range moments {
		pod.Pod = pt.With(pod.Pod, m.story...)
		findings = find(checks, m.second, findings, pod)
		if brief(findings) != m.want {
			t.Fatalf("at second %d: got %q, want %q", m.second, brief(findings), m.want)
		}
	}
}

func asSidecar(pod *corev1.Pod) {
	pod.Spec.InitContainers[0].RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
}

func waits(reason string) story {
	return story{pt.Waiting("main", reason, "")}
}

func TestAClockSurvivesFlappingBetweenFaults(t *testing.T) {
	play(t, checksWith(t), podAfter(nil),
		moment{0, waits("ErrImagePull"), "image-pull:Fail@600"},
		moment{10, waits("ImagePullBackOff"), "image-pull:Fail@600"},
		moment{20, waits("CreateContainerConfigError"), "container-config:Fail@320 image-pull:Fail(quiet)"},
		moment{30, waits("ContainerCreating"), "container-config:Fail(quiet) image-pull:Fail(quiet)"},
		moment{40, waits("ErrImagePull"), "image-pull:Fail@600 container-config:Fail(quiet)"},
		moment{50, waits("CreateContainerConfigError"), "container-config:Fail@320 image-pull:Fail(quiet)"},
	)
}

func TestAFaultThatStaysAwayForItsGracePeriodGetsANewClock(t *testing.T) {
	patient := v1alpha1.PodCheck{Name: "own", Source: v1alpha1.SourceWaiting, Reason: "CreateContainerConfigError", Action: v1alpha1.ActionWait}
	play(t, checksWith(t, patient), podAfter(nil),
		moment{0, waits("ErrImagePull"), "image-pull:Fail@600"},
		moment{10, waits("CreateContainerConfigError"), "image-pull:Fail(quiet) own:Wait"},
		moment{609, nil, "image-pull:Fail(quiet) own:Wait"},
		moment{610, waits("ErrImagePull"), "image-pull:Fail@1210 own:Wait(quiet)"},
		moment{670, nil, "image-pull:Fail@1210"},
	)
}

func TestAClockClearsWhenItsContainerStarts(t *testing.T) {
	play(t, checksWith(t), podAfter(story{behindInit}),
		moment{0, story{pt.Waiting("first", "ErrImagePull", "")}, "image-pull:Fail@600"},
		moment{10, story{pt.Running("first")}, ""},
	)
}

func TestASidecarsRestartsDoNotResetItsClock(t *testing.T) {
	impatient := v1alpha1.PodCheck{Name: "own", Source: v1alpha1.SourceWaiting, Reason: "CrashLoopBackOff", GracePeriodSeconds: 45, Action: v1alpha1.ActionFail}
	backsOff := story{pt.Waiting("first", "CrashLoopBackOff", "")}
	for _, code := range []int32{0, 1} {
		play(t, checksWith(t, impatient), podAfter(story{asSidecar, behindInit}),
			moment{4, story{pt.ExitedAt("first", code, 4)}, ""},
			moment{5, story{pt.Restarted("first", 5)}, ""},
			moment{9, story{pt.ExitedAt("first", code, 9)}, "own:Fail@54"},
			moment{10, backsOff, "own:Fail@54"},
			// Another init container waits for it.
			moment{20, story{pt.Restarted("first", 20), pt.Up("first"), pt.Running("second")}, "own:Fail(quiet)"},
			moment{24, backsOff, "own:Fail@54"},
			moment{50, story{pt.Restarted("first", 50), pt.Up("first")}, "own:Fail(quiet)"},
			moment{55, story{pt.ExitedAt("first", code, 55)}, "own:Fail@54"},
		)
	}
}

func TestASidecarThatRecoversDoesNotEndALongInitContainer(t *testing.T) {
	play(t, checksWith(t), podAfter(story{asSidecar, behindInit, pt.Running("second")}),
		moment{0, story{pt.Waiting("first", "CrashLoopBackOff", "")}, "crash-loop:Fail@300"},
		moment{10, story{pt.Restarted("first", 10), pt.Up("first")}, "crash-loop:Fail(quiet)"},
		moment{305, nil, "crash-loop:Fail(quiet)"},
		moment{310, nil, ""},
		moment{4000, story{pt.ExitedAt("first", 1, 4000)}, "crash-loop:Fail@4300"},
	)
}

func TestASidecarThatItsStartupProbeKeepsKillingIsACrashLoop(t *testing.T) {
	play(t, checksWith(t), podAfter(story{asSidecar, behindInit}),
		moment{400, story{pt.Restarted("first", 400)}, ""},
		moment{800, story{pt.Restarted("first", 800)}, "crash-loop:Fail@1100"},
		moment{900, nil, "crash-loop:Fail@1100"},
	)
}

func TestTheNextChangeMayBeAClearing(t *testing.T) {
	findings := []v1alpha1.Finding{{Deadline: new(pt.At(90))}, {ClearTime: new(pt.At(70))}, {}}
	if got := NextChange(findings); !got.Equal(pt.At(70).Time) || !NextChange(findings[2:]).IsZero() {
		t.Errorf("got %s", got)
	}
}

func TestAClockOutlivesItsEvent(t *testing.T) {
	stored := find(checksWith(t), 10, nil, podAfter(story{beingCreated}, warning("FailedMount", 5), warning("DNSConfigForming", 5)))
	for want, pod := range map[string]Pod{
		"volume:Retry@610":  podAfter(story{beingCreated}),
		"network:Retry@350": podAfter(story{beingCreated}, warning("FailedCreatePodSandBox", 40)),
		"":                  podAfter(story{beingCreated}, normal("Pulling", 40)),
	} {
		pod.Events = WithExpired(pod, stored)
		if got := brief(find(checksWith(t), 50, stored, pod)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
