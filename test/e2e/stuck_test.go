//go:build e2e

package e2e

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// awaitWorstPod waits until the head of status.pods is in this state, for one of these reasons.
func (ns *namespace) awaitWorstPod(engine *v1alpha1.RunEngine, state v1alpha1.PodState, reasons ...string) v1alpha1.PodSummary {
	ns.t.Helper()
	ns.awaitStatus(engine, "to list a pod as "+string(state), func(s *v1alpha1.RunEngineStatus) bool {
		return len(s.Pods) > 0 && s.Pods[0].State == state && slices.Contains(reasons, s.Pods[0].Reason)
	})
	ns.t.Logf("%s/%s: %s", engine.Status.Phase, engine.Status.Reason, engine.Status.Message)
	return engine.Status.Pods[0]
}

// awaitDegraded returns the condition's message.
func (ns *namespace) awaitDegraded(engine *v1alpha1.RunEngine, conditionType string) string {
	ns.t.Helper()
	ns.awaitStatus(engine, "to be "+conditionType, func(s *v1alpha1.RunEngineStatus) bool {
		return enginestate.Condition(s, conditionType).Status == metav1.ConditionTrue
	})
	return ns.conditionMessage(engine, conditionType)
}

func (ns *namespace) conditionMessage(engine *v1alpha1.RunEngine, conditionType string) string {
	ns.t.Helper()
	condition := enginestate.Condition(&engine.Status, conditionType)
	if condition.Status == "" {
		ns.t.Fatalf("%s has no condition %s", engine.Name, conditionType)
	}
	ns.t.Logf("%s=%s (%s): %s", conditionType, condition.Status, condition.Reason, condition.Message)
	return condition.Message
}

func degradeAtOnce(spec *v1alpha1.RunEngineSpec) { spec.DegradedAfterSeconds = new(int32(1)) }

func mountAbsentConfigMap(builder enginetest.EngineBuilder) enginetest.EngineBuilder {
	return builder.Pod(func(pod *corev1.PodSpec) {
		pod.Volumes = []corev1.Volume{{Name: "settings", VolumeSource: corev1.VolumeSource{
			ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: "absent"}},
		}}}
		pod.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "settings", MountPath: "/settings"}}
	})
}

func needsPassword(c *corev1.Container) {
	c.EnvFrom = append(c.EnvFrom, corev1.EnvFromSource{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: "password"}}})
}

func TestPullErrorIsShownAndFailsTheRunAfterItsGracePeriod(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("typo").Image(unpullableImage))
	ns.awaitWorstPod(engine, v1alpha1.PodError, "ErrImagePull", "ImagePullBackOff")
	expect.Contains(t, "message", engine.Status.Message, unpullableImage, "connection refused")
	expect.Equal(t, "rule", engine.Status.Findings[0].PodCheck, "image-pull")
	ns.kubectl("get", "re", "-o", "wide")

	ns.edit(engine, func() {
		engine.Spec.PodChecks = []v1alpha1.PodCheck{{
			Name: "impatient", Source: v1alpha1.SourceWaiting, Reason: "ErrImagePull|ImagePullBackOff", GracePeriodSeconds: 3, Action: v1alpha1.ActionFail,
		}}
	})
	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonPodCheckFailed))
	expect.Contains(t, "message", engine.Status.Message, "impatient", unpullableImage, "connection refused")
	ns.wantNothingLeft()
	ns.wantRunnersEver(engine, 1)
}

func TestPullThatFailsAndThenSucceedsCompletes(t *testing.T) {
	ns := parallel(t)
	image := unpullableImage + ":" + ns.name
	engine := ns.submit(ns.engine("late").Image(image))
	ns.awaitWorstPod(engine, v1alpha1.PodError, "ErrImagePull", "ImagePullBackOff")

	images := []string{"exec", "ctr", "--namespace", "k8s.io", "images"}
	_, err := api.Node(ns.ctx, append(images, "tag", runnerImage, image)...)
	ns.must(err)
	t.Cleanup(func() {
		_, err := api.Node(ns.ctx, append(images, "remove", image)...)
		ns.must(err)
	})

	ns.awaitOutcome(engine, 1, completed)
	expect.Equal(t, "findings", engine.Status.Findings, nil)
	ns.wantRunnersEver(engine, 1)
}

func TestInvalidImageNameFailsWithoutARetry(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("shouting").Image("Not/An:Image:%s"))

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonPodCheckFailed))
	expect.Contains(t, "message", engine.Status.Message, "invalid-image", "InvalidImageName", "Not/An:Image:%s")
	expect.Equal(t, "may have started", engine.Status.MayHaveStarted, false)
	ns.wantRunnersEver(engine, 1)
}

func TestMissingSecretIsShownUntilItExists(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("early").Runner(needsPassword).Spec(degradeAtOnce))
	pod := ns.awaitWorstPod(engine, v1alpha1.PodError, "CreateContainerConfigError")
	expect.Contains(t, "message", engine.Status.Message, `secret "password" not found`)
	expect.Contains(t, "condition", ns.awaitDegraded(engine, v1alpha1.ConditionContainerWaitingDegraded), pod.Name, pod.Node, "runner", `"password"`)
	ns.kubectl("describe", "re", engine.Name)

	ns.create(&corev1.Secret{ObjectMeta: named("password")})
	ns.awaitOutcome(engine, 1, completed)
	ns.wantCondition(engine, v1alpha1.ConditionContainerWaitingDegraded, metav1.ConditionFalse)
	expect.Equal(t, "findings", engine.Status.Findings, nil)
	ns.wantRunnersEver(engine, 1)
}

func TestMissingConfigMapVolumeIsShownUntilItExists(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(mountAbsentConfigMap(ns.engine("early")))
	ns.awaitMessage(engine, "FailedMount", `configmap "absent" not found`)
	expect.Equal(t, "rule", engine.Status.Findings[0].PodCheck, "volume")

	ns.create(&corev1.ConfigMap{ObjectMeta: named("absent")})
	ns.awaitOutcome(engine, 1, completed)
	expect.Equal(t, "findings", engine.Status.Findings, nil)
	ns.wantRunnersEver(engine, 1)
}

func TestUnschedulableRequestIsShownAndCanBeCorrected(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("greedy").Spec(degradeAtOnce).Runner(func(c *corev1.Container) {
		c.Resources.Requests = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("100000")}
	}))
	pod := ns.awaitWorstPod(engine, v1alpha1.PodBlocked, "Unschedulable")
	expect.Contains(t, "message", engine.Status.Message, "Insufficient cpu")
	expect.Contains(t, "condition", ns.awaitDegraded(engine, v1alpha1.ConditionPodPendingDegraded), pod.Name, "Insufficient cpu")

	ns.edit(engine, func() {
		engine.Spec.Template.Spec.Containers[0].Resources.Requests = nil
		engine.Spec.DegradedAfterSeconds = nil
	})
	ns.awaitOutcome(engine, 1, completed)
	ns.wantCondition(engine, v1alpha1.ConditionPodPendingDegraded, metav1.ConditionFalse)
}

func TestSchedulingGateIsNamedAndNoPodCheckCountsItsTime(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("queued").
		Pod(func(pod *corev1.PodSpec) {
			pod.SchedulingGates = []corev1.PodSchedulingGate{{Name: "example.com/queue"}}
		}).
		Spec(func(spec *v1alpha1.RunEngineSpec) {
			spec.PodChecks = []v1alpha1.PodCheck{{Name: "no-room", Source: v1alpha1.SourceUnschedulable, Action: v1alpha1.ActionFail}}
		}))
	pod := ns.pod(ns.awaitWorstPod(engine, v1alpha1.PodAllocating, "SchedulingGated").Name)
	expect.Contains(t, "message", engine.Status.Message, "example.com/queue")

	ns.edit(pod, func() { pod.Spec.SchedulingGates = nil })
	ns.awaitOutcome(engine, 1, completed)
	ns.wantRunnersEver(engine, 1)
}

func TestFinishedInitContainerDoesNotHideAFailingOne(t *testing.T) {
	ns := parallel(t)
	spec := ns.podSpec(1)
	spec.RestartPolicy = corev1.RestartPolicyOnFailure
	spec.InitContainers = []corev1.Container{
		{Name: "fine", Image: runnerImage, Command: ns.script()},
		{Name: "broken", Image: runnerImage, Command: ns.script(exit(7))},
	}
	engine := ns.start(ns.engine("parent", ns.spawnPod("worker", spec), untilStopped))

	pod := ns.awaitWorstPod(engine, v1alpha1.PodError, "Error", "CrashLoopBackOff")
	expect.Equal(t, "role", pod.Role, v1alpha1.RoleSpawned)
	expect.Equal(t, "phase", engine.Status.Phase, v1alpha1.PhaseRunning)
	expect.Contains(t, "message", engine.Status.Message, "worker", "container broken")
}

func TestFailingReadinessChecksAreListedByName(t *testing.T) {
	ns := parallel(t)
	const body = `{"status":"DOWN","checks":[{"name":"cache","status":"UP"},{"name":"database","status":"DOWN","data":{"url":"private"}}]}`
	engine := ns.start(ns.engine("unready", step{"serve", "8080", body}, untilStopped).
		Spec(func(spec *v1alpha1.RunEngineSpec) { spec.InspectReadiness = true }).
		Runner(func(c *corev1.Container) {
			c.Ports = []corev1.ContainerPort{{Name: "health", ContainerPort: 8080}}
			c.ReadinessProbe = &corev1.Probe{PeriodSeconds: 1, ProbeHandler: corev1.ProbeHandler{
				HTTPGet: &corev1.HTTPGetAction{Path: "/health/ready", Port: intstr.FromString("health")},
			}}
		}))

	ns.awaitMessage(engine, v1alpha1.ReasonRunnerStarted, "failing checks: database")
	expect.Equal(t, "state", engine.Status.Pods[0].State, v1alpha1.PodNotReady)
	wantNoText(t, "status", ns.kubectl("get", "re", engine.Name, "-o", "jsonpath={.status}"), "cache", "private")
}

func TestExitCodeAndLastOutputSurviveThePod(t *testing.T) {
	t.Parallel()
	for name, ending := range map[string]struct {
		edit func(*v1alpha1.RunEngineSpec)
		want outcome
	}{
		"stop":    {func(spec *v1alpha1.RunEngineSpec) { spec.EngineState = v1alpha1.EngineStateStop }, stopped},
		"timeout": {func(spec *v1alpha1.RunEngineSpec) { spec.TimeoutSeconds = new(int32(1)) }, failed(v1alpha1.ReasonTimedOut)},
	} {
		t.Run(name, func(t *testing.T) {
			ns := parallel(t)
			engine := ns.start(ns.engine("ended", awaitTerm, leaveMessage("last words"), exit(143)).
				Cleanup(v1alpha1.CleanupSpec{Policy: v1alpha1.CleanupPolicyDelete}))
			ns.edit(engine, func() { ending.edit(&engine.Spec) })

			ns.awaitOutcome(engine, 1, ending.want)
			ns.wantNothingLeft()
			ns.wantExitCode(engine, 143)
			expect.Contains(t, "output", enginestate.LatestAttempt(&engine.Status).Output, "last words")
		})
	}
}
