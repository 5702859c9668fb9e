package integration

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestSpecThatGivesNoPodIsInvalid(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		engine enginetest.EngineBuilder
		words  []string
	}{
		"unknown runnerContainer": {plain.Spec(func(spec *v1alpha1.RunEngineSpec) { spec.RunnerContainer = "typo" }), []string{"typo", enginetest.RunnerName}},
		"no image":                {plain.Image(""), []string{enginetest.RunnerName, "no image"}},
		"rejected by the pod API": {
			plain.Runner(func(c *corev1.Container) { c.VolumeMounts = []corev1.VolumeMount{{Name: "absent", MountPath: "/data"}} }),
			[]string{"volumeMounts", "absent"},
		},
		"rejected by Pod Security": {plain.Pod(func(pod *corev1.PodSpec) { pod.HostPID = true }), []string{"PodSecurity", "hostPID"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, withNamespaceLabel("pod-security.kubernetes.io/enforce", "baseline"))
			e := w.apply(tc.engine)
			expect.Contains(t, "the message", e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonInvalidSpec).Message, tc.words...)
			e.expectEvents("Normal RunStarted", "Warning RunFailed")
		})
	}
}

func TestQuotasRefusalIsShownOnceAndRetried(t *testing.T) {
	w := newWorld(t)
	quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Name: "few"}}
	allow := func(pods string) {
		w.updateStatus(quota, func() {
			quota.Status.Hard = corev1.ResourceList{corev1.ResourcePods: resource.MustParse(pods)}
			quota.Status.Used = corev1.ResourceList{corev1.ResourcePods: resource.MustParse("0")}
		})
	}
	w.create(quota)
	allow("0")
	w.eventually("the quota to take effect", func() bool {
		probe := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace, Name: "probe"}, Spec: podSpec()}
		return admin.Create(w.ctx, probe, client.DryRunAll) != nil
	})

	creates := w.manager.always(calls("create", "pods"), (*openCall).send)
	e := w.apply(plain)
	expect.Contains(t, "the message", e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonPodRefused).Message, "exceeded quota: few")
	w.awaitHits(creates, 3)
	allow("1")
	e.complete(1)
	e.expectEvents("Normal RunStarted", "Warning PodRefused", "Normal RunCompleted")
}

func TestRunWaitsForItsServiceAccount(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain.ServiceAccount("migrator"))
	expect.Contains(t, "the message", e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonPodRefused).Message, "migrator")
	w.create(&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: "migrator"}})
	e.complete(1)
}

func TestRefusedRunTakesACorrection(t *testing.T) {
	w := newWorld(t)
	e := w.apply(plain.ServiceAccount("typo"))
	e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonPodRefused)
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Template.Spec.ServiceAccountName = "default" })
	e.complete(1)
	expectCondition(t, e.Status, v1alpha1.ConditionUpToDate, metav1.ConditionTrue)
}

func TestServerErrorOnCreateIsShownAndRetried(t *testing.T) {
	w := newWorld(t)
	outage := w.manager.always(calls("create", "pods"), refuse(errInternal))
	e := w.apply(plain)
	expect.Contains(t, "the message", e.awaitPhase(1, v1alpha1.PhaseInitialized, v1alpha1.ReasonPodRefused).Message, errInternal.Error())
	outage.lift()
	e.complete(1)
}
