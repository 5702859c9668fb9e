package runner

import (
	"maps"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

// withWork has the work container "load" and the sidecar "proxy", after two init containers and a native sidecar.
func withWork() Options {
	opts := options("runner", "load", "proxy")
	opts.Inputs.WorkContainers = []string{"load"}
	opts.Inputs.Template.Spec.InitContainers = []corev1.Container{
		{Name: "native", Image: "image", RestartPolicy: new(corev1.ContainerRestartPolicyAlways)}, {Name: "wait", Image: "image"}, {Name: "migrate", Image: "image"},
	}
	return opts
}

func workAfter(t *testing.T, changes story) *corev1.Pod {
	pod := mustBuild(t, withWork())
	pod.Generation = 1
	return pt.With(pod, changes...)
}

func eventOn(container, reason, message string, second int) corev1.Event {
	return corev1.Event{
		Reason: reason, Message: message, LastTimestamp: pt.At(second), InvolvedObject: corev1.ObjectReference{FieldPath: "spec.containers{" + container + "}"},
	}
}

func TestWorkContainersAreJudgedWithTheRunner(t *testing.T) {
	const none = -1
	loading, loaded, proxyDone := pt.Running("load"), pt.ExitedAt("load", 0, 5), pt.ExitedAt("proxy", 0, 5)
	probed := func(pod *corev1.Pod) { pod.Spec.Containers[1].LivenessProbe = &corev1.Probe{} }
	for name, tc := range map[string]struct {
		story  story
		events []corev1.Event
		want   v1alpha1.Reason
		says   string
		code   int32
	}{
		"the runner is done first": {story: story{loading, exit0}, code: none},
		"the other is done first":  {story: story{running, loaded}, code: none},
		"the other cannot start":   {story: story{pt.Waiting("load", "ErrImagePull", ""), exit0}, code: none},
		"both exit 0":              {story: story{pt.Running("proxy"), loaded, exit0}, want: v1alpha1.ReasonRunnerSucceeded, says: "every work container"},
		"a sidecar fails":          {story: story{pt.ExitedAt("proxy", 1, 2), loaded, exit0, failed}, want: v1alpha1.ReasonRunnerSucceeded},
		"it fails after the runner's exit 0": {
			story: story{proxyDone, pt.ExitedAt("runner", 0, 5), pt.Exited("load", 1, "Error", "no rows"), failed},
			want:  v1alpha1.ReasonRunnerFailed, says: "Container load in pod migrate-4a49acf8-2-3 exited with code 1. Last output: no rows", code: 1,
		},
		"it fails beside the runner": {story: story{running, pt.ExitedAt("load", 2, 5)}, want: v1alpha1.ReasonRunnerFailed, says: "Container load", code: 2},
		"the runner fails beside it": {story: story{loading, pt.ExitedAt("runner", 3, 5)}, want: v1alpha1.ReasonRunnerFailed, says: "The runner", code: 3},
		"both fail": {
			story: story{proxyDone, pt.ExitedAt("runner", 3, 9), pt.ExitedAt("load", 2, 5), failed}, want: v1alpha1.ReasonRunnerFailed, says: "Container load", code: 2,
		},
		"it runs out of memory": {story: story{running, pt.Exited("load", 137, "OOMKilled", "")}, want: v1alpha1.ReasonOOMKilled, says: "Container load", code: 137},
		"its child does":        {story: story{running, pt.Exited("load", 0, "OOMKilled", "")}, want: v1alpha1.ReasonOOMKilled, says: "exited 0, but"},
		"the kubelet loses it":  {story: story{pt.Unknown("load"), running}, want: v1alpha1.ReasonRunnerLost, says: "container load", code: none},
		"an init container fails": {
			story: story{pt.ExitedAt("migrate", 1, 5), failed}, want: v1alpha1.ReasonInitFailed, code: none,
		},
		"deleted while it runs": {story: story{exit0, loading, deleted, pt.Seen}, events: []corev1.Event{}, want: v1alpha1.ReasonDisrupted, says: "its work had", code: none},
		"it exits 0 on the deletion": {
			story:  story{proxyDone, exit0, deleted, pt.ExitedAt("load", 0, 20), succeeded},
			events: []corev1.Event{eventOn("load", "Killing", "", 19)}, want: v1alpha1.ReasonDisrupted,
		},
		"it exits 0 on an eviction": {
			story: story{proxyDone, exit0, marked("EvictionByEvictionAPI", 15), deleted, pt.ExitedAt("load", 0, 20), succeeded}, events: []corev1.Event{}, want: v1alpha1.ReasonDisrupted,
		},
		"evicted after both": {
			story: story{pt.Running("proxy"), loaded, exit0, marked("EvictionByEvictionAPI", 15), deleted}, events: []corev1.Event{}, want: v1alpha1.ReasonRunnerSucceeded,
		},
		"it fails, then an eviction": {
			story: story{running, pt.ExitedAt("load", 2, 5), marked("EvictionByEvictionAPI", 15), deleted}, events: []corev1.Event{}, want: v1alpha1.ReasonRunnerFailed, code: 2,
		},
		"it exits 0 on the deadline": {
			story: story{withDeadline(15), exit0, pt.ExitedAt("load", 0, 20), pt.Phase(corev1.PodFailed, "DeadlineExceeded")}, want: v1alpha1.ReasonTimedOut,
		},
		"it exits 0 on its probe": {
			story:  story{probed, running, loaded},
			events: []corev1.Event{eventOn("load", "Killing", "Container load failed liveness probe", 4)}, want: v1alpha1.ReasonRunnerFailed, says: "liveness", code: none,
		},
		"lost with its node": {story: story{exit0, loading, marked("DeletionByPodGC", 60), failed, deleted}, events: []corev1.Event{}, want: v1alpha1.ReasonRunnerLost, code: none},
	} {
		t.Run(name, func(t *testing.T) {
			evidence := Evidence{Pod: workAfter(t, tc.story), Now: pt.At(21).Time}
			if needs := Judge(evidence).NeedsEvents; needs != (tc.events != nil) {
				t.Errorf("needs events: %v", needs)
			}
			evidence.Events, evidence.EventsRead = tc.events, true
			if got := Judge(evidence); got.Reason != tc.want || !strings.Contains(got.Message, tc.says) || !got.Deferred.IsZero() {
				t.Errorf("got %+v, want %q saying %q", got, tc.want, tc.says)
			}
			if got := ptr.Deref(WorkOf(evidence.Pod).ExitCode, none); got != tc.code {
				t.Errorf("the exit code is %d, want %d", got, tc.code)
			}
		})
	}
}

func TestWorkLastsFromTheFirstStartToTheLastExit(t *testing.T) {
	unstarted := story{deleted, pt.Unknown("runner"), pt.Unknown("load"), failed}
	if got := WorkOf(workAfter(t, append(unstarted, pt.ExitedAt("proxy", 0, 5)))); got.Started || !got.NeverStarted {
		t.Errorf("after only a sidecar: %+v", got)
	}
	if got := WorkOf(workAfter(t, append(unstarted, pt.ExitedAt("load", 0, 5)))); !got.Started || got.NeverStarted || got.StartTime == nil {
		t.Errorf("after only a work container: %+v", got)
	}
	if got := WorkOf(workAfter(t, story{exit0, pt.Started("load", pt.At(3))})); !got.StartTime.Equal(new(pt.At(1))) || got.FinishTime != nil {
		t.Errorf("while one runs: %+v", got)
	}
	if got := WorkOf(workAfter(t, story{exit0, pt.ExitedAt("load", 0, 20)})); !got.FinishTime.Equal(new(pt.At(20))) {
		t.Errorf("after both: %+v", got)
	}
}

func TestOnlyTheTemplatesOwnInitContainersCountAsStarted(t *testing.T) {
	injected := func(pod *corev1.Pod) {
		pod.Spec.InitContainers = slices.Insert(pod.Spec.InitContainers, 0, corev1.Container{Name: "mesh"})
	}
	ofAnEarlierRelease := func(pod *corev1.Pod) { delete(pod.Annotations, annotationInit) }
	for i, tc := range []struct {
		story story
		want  string
	}{
		{story{pt.Waiting("wait", "ErrImagePull", "")}, ""},
		{story{deleted, pt.Unknown("wait"), failed}, ""},
		{story{injected, pt.ExitedAt("mesh", 0, 2), pt.Running("native")}, ""},
		{story{pt.Running("wait"), pt.Waiting("migrate", "PodInitializing", "")}, "wait"},
		{story{pt.ExitedAt("wait", 0, 2), pt.Running("migrate"), pt.Unknown("migrate")}, "migrate"},
		{story{ofAnEarlierRelease, pt.Running("wait")}, ""},
	} {
		if got := StartedInit(workAfter(t, tc.story)); got != tc.want {
			t.Errorf("row %d: got %q, want %q", i, got, tc.want)
		}
	}
}

func TestAPlainPodNamesNoWorkWhateverItsTemplateSays(t *testing.T) {
	opts := options("runner", "proxy")
	plain := mustBuild(t, opts).Annotations
	opts.Inputs.Template.Annotations = map[string]string{annotationWork: "proxy", annotationInit: "mesh"}
	if got := mustBuild(t, opts).Annotations; !maps.Equal(got, plain) || got[annotationWork]+got[annotationInit] != "" {
		t.Errorf("annotations: %v", got)
	}
}

func TestAWorkContainerMustBeOneOfTheTemplatesContainers(t *testing.T) {
	for name, want := range map[string]string{
		"lod":     `workContainers has "lod", which is not in the template: choose from runner, load, proxy`,
		"migrate": "one of the template's initContainers",
		"native":  "one of the template's initContainers",
	} {
		opts := withWork()
		opts.Inputs.WorkContainers = []string{"runner", "load", name}
		if _, err := Build(opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
