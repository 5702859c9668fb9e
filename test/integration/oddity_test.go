package integration

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestAnyValidNameRuns(t *testing.T) {
	w := newWorld(t)
	long := strings.Repeat("a", 252)
	pods := map[string]bool{}
	names := []string{long + "b", long + "c", "0", "v1.2.3", strings.Repeat("a.", 126) + "a", strings.Repeat("a-", 126) + "a"}
	for _, name := range names {
		_, pod := w.completed(enginetest.Engine(name).Image(image))
		pods[pod.Name] = true
	}
	expect.Equal(t, "distinct pods", len(pods), len(names))
}

func TestOddEnginesAreAnsweredAndDelayNoOther(t *testing.T) {
	w := newWorld(t, withOneWorker)
	most := new(int32(math.MaxInt32))
	invalid := []enginetest.EngineBuilder{
		plain.Pod(func(pod *corev1.PodSpec) { pod.Containers = []corev1.Container{} }),
		plain.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Template.Labels = map[string]string{"not a key": "%s%d"} }),
		plain.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Template.Finalizers = []string{"not a finalizer"} }),
		plain.Container(strings.Repeat("é", 20_000), image),
		plain.Env("A=B", ""),
		plain.Pod(func(pod *corev1.PodSpec) { pod.ActiveDeadlineSeconds = new(int64(-1)) }),
	}
	valid := []enginetest.EngineBuilder{
		plain.Timeout(*most).TTL(*most).Cleanup(v1alpha1.CleanupSpec{GracePeriodSeconds: most, StuckAfterSeconds: most}),
		plain.RunID("$(HOME) %s ünï \"quoted\""),
		plain.Env("LARGE", strings.Repeat("x", 200_000)),
		plain.Spec(func(spec *v1alpha1.RunEngineSpec) {
			spec.Template.Name, spec.Template.Namespace = "mine", "default"
			spec.Template.Labels = map[string]string{v1alpha1.LabelEngineUID: "mine", v1alpha1.LabelRun: "9", v1alpha1.LabelRole: "mine"}
		}),
	}
	applyAll := func(prefix string, builders []enginetest.EngineBuilder) (engines []*engine) {
		for i, builder := range builders {
			engines = append(engines, w.apply(builder.With(func(e *v1alpha1.RunEngine) { e.Name = fmt.Sprint(prefix, i) })))
		}
		return engines
	}
	failing, running := applyAll("invalid-", invalid), applyAll("valid-", valid)

	w.completed(plain)
	for _, e := range failing {
		e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidSpec)
	}
	for _, e := range running {
		e.complete(1)
	}
}

func TestHangingCallDelaysNoOtherEngine(t *testing.T) {
	w := newWorld(t)
	paused, resume := pause()
	hanging := w.manager.once(calls("create", "pods"), paused)
	slow := w.apply(enginetest.Engine("slow").Image(image))
	w.awaitHits(hanging, 1)
	w.completed(plain)
	resume()
	slow.complete(1)
}

func TestStatusStaysBoundedWithManyLeftovers(t *testing.T) {
	w := newWorld(t)
	e, pod := w.running(impatient)
	const children = 60
	for i := range children {
		child := &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprintf("%s-%d", strings.Repeat("a", 240), i), Labels: e.runLabel()},
			Spec:       podSpec(),
		}
		child.Spec.NodeName = w.node.name
		w.create(child)
	}
	e.setState(v1alpha1.EngineStateStop)
	w.node.terminate(pod, exit{code: sigterm, message: strings.Repeat("é", 2048)})
	e.awaitStuck()

	// With more pods than the status names, the rest are only counted.
	w.waive(finishedMeansDead)
	s := e.killUnconfirmed()
	expect.Equal(t, "pods given up on", len(s.Cleanup.Unconfirmed)+int(s.Cleanup.Omitted), children)
	encoded, err := json.Marshal(s)
	w.must(err)
	if len(encoded) > 256<<10 {
		t.Errorf("the status has %d bytes", len(encoded))
	}
}
