//go:build e2e

package e2e

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func retryOnce(spec *v1alpha1.RunEngineSpec) {
	spec.Retry = v1alpha1.RetrySpec{Limit: new(int32(1)), BackoffSeconds: new(int32(1))}
}

func TestRetryKeepsTheInputsThatTheRunStartedWith(t *testing.T) {
	ns := parallel(t)
	engine := ns.start(ns.engine("flaky", printEnv, awaitGate("fail"), exit(75)).Env("VERSION", "old").Spec(retryOnce))
	ns.edit(engine, func() {
		engine.Spec.Env[0].Value = "new"
		engine.Spec.Template.Spec.Containers[0].Command = ns.script()
	})
	ns.open("fail")

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
	ns.wantRunnersEver(engine, 2)
	expect.Contains(t, "logs", ns.logs(engine.Status.PodName), "RUNENGINE_ATTEMPT=2\n", "VERSION=old\n")
	ns.wantRetained(engine.Status.Attempts[0].PodName, engine.Status.PodName)
	ns.awaitEvents(engine, v1alpha1.EventRunStarted, v1alpha1.EventRetrying, v1alpha1.EventRunFailed)
	ns.awaitNoRevision()
}

func TestPodThatNeverStartedSpendsOnlyTheStartLimit(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("early").Runner(needsPassword).Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Retry = v1alpha1.RetrySpec{StartLimit: new(int32(1)), BackoffSeconds: new(int32(1))}
		spec.PodChecks = []v1alpha1.PodCheck{{Name: "again", Source: v1alpha1.SourceWaiting, Message: "secret", Action: v1alpha1.ActionRetry}}
	}))

	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonPodCheckFailed))
	expect.Contains(t, "message", engine.Status.Message, "again", `secret "password" not found`)
	expect.Equal(t, "retries", engine.Status.Retries, v1alpha1.RetryStatus{StartLimit: 1})
	ns.wantRunnersEver(engine, 2)

	ns.create(&corev1.Secret{ObjectMeta: named("password")})
	ns.setState(engine, v1alpha1.EngineStateRestart)
	ns.awaitOutcome(engine, 2, completed)
}
