//go:build e2e

package e2e

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestQuotaRefusalIsShownUntilTheQuotaIsRaised(t *testing.T) {
	ns := parallel(t)
	quota := &corev1.ResourceQuota{
		ObjectMeta: named("no-pods"),
		Spec:       corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{corev1.ResourcePods: resource.MustParse("0")}},
	}
	ns.create(quota)
	ns.await(quota, "to take effect", func() bool { return len(quota.Status.Used) > 0 })
	engine := ns.submit(ns.engine("limited"))

	ns.awaitMessage(engine, v1alpha1.ReasonPodRefused, "exceeded quota: no-pods")
	expect.Equal(t, "phase", engine.Status.Phase, v1alpha1.PhaseInitialized)

	ns.edit(quota, func() { quota.Spec.Hard[corev1.ResourcePods] = resource.MustParse("1") })
	ns.awaitOutcome(engine, 1, completed)
	expect.Equal(t, "attempt", engine.Status.Attempt, 1)
	ns.awaitEvents(engine, v1alpha1.EventRunStarted, v1alpha1.EventPodRefused, v1alpha1.EventRunCompleted)
}

func TestMissingServiceAccountIsShownUntilItExists(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("early", printEnv).ServiceAccount("migrator"))
	ns.awaitMessage(engine, v1alpha1.ReasonPodRefused, `serviceaccount "migrator" not found`)

	ns.create(&corev1.ServiceAccount{ObjectMeta: named("migrator")})
	ns.awaitOutcome(engine, 1, completed)
	expect.Contains(t, "logs", ns.logs(engine.Status.PodName), "RUNENGINE_SERVICE_ACCOUNT=migrator\n")
}

func TestMissingPodTemplateIsShownUntilItExists(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(enginetest.Engine("early").TemplateRef("shared"))
	ns.awaitMessage(engine, v1alpha1.ReasonWaitingForTemplate, "PodTemplate shared")

	spec := ns.podSpec(shortGrace, say("shared work"))
	// Left out, as most authors do. The API server then stores Always.
	spec.RestartPolicy = ""
	ns.create(&corev1.PodTemplate{ObjectMeta: named("shared"), Template: corev1.PodTemplateSpec{Spec: spec}})
	ns.awaitOutcome(engine, 1, completed)
	expect.Contains(t, "logs", ns.logs(engine.Status.PodName), "shared work")
}

func TestUnpullableImageIsShownAndCanBeCorrected(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("typo").Image(unpullableImage))
	// The reason flaps between ErrImagePull and ImagePullBackOff.
	ns.awaitStatus(engine, "to name the image", func(s *v1alpha1.RunEngineStatus) bool {
		return strings.Contains(string(s.Reason), "ImagePull") && strings.Contains(s.Message, unpullableImage)
	})

	ns.edit(engine, func() { engine.Spec.Template.Spec.Containers[0].Image = runnerImage })
	ns.awaitOutcome(engine, 1, completed)
	ns.wantRunnersEver(engine, 2)
}

func TestPodThatPodSecurityRejectsIsAnInvalidSpec(t *testing.T) {
	ns := parallel(t)
	ns.kubectl("label", "namespace", ns.name, "pod-security.kubernetes.io/enforce=restricted")
	expect.Eventually(ns.t, "Pod Security to take effect", func() error {
		probe := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: ns.name, Name: "probe"}, Spec: ns.podSpec(shortGrace)}
		err := api.Create(ns.ctx, probe, client.DryRunAll)
		return expect.That(apierrors.IsForbidden(err), "a dry run gave %v", err)
	})
	engine := ns.submit(ns.engine("root"))

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonInvalidSpec))
	expect.Contains(t, "message", engine.Status.Message, "PodSecurity", "runAsNonRoot")
	ns.awaitRelease(engine)
}
