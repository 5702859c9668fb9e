//go:build e2e

package e2e

import (
	"slices"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestCrashingSidecarKeepsItsClockAndFailsTheRun(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("proxied").TerminationGracePeriod(1).
		NativeSidecar("proxy", runnerImage, ns.script(sleep(4), exit(1))...).InitContainer("wait", runnerImage, ns.script(untilStopped)...))
	var crashes v1alpha1.Finding
	awaitFinding := func(what string, quiet bool) {
		ns.awaitStatus(engine, what, func(s *v1alpha1.RunEngineStatus) bool {
			i := slices.IndexFunc(s.Findings, func(f v1alpha1.Finding) bool { return f.PodCheck == "crash-loop" && (f.ClearTime != nil) == quiet })
			if i >= 0 {
				crashes = s.Findings[i]
			}
			return i >= 0
		})
	}
	awaitFinding("to find the crash loop", false)
	since := crashes.Since
	awaitFinding("to see the sidecar up again", true)
	awaitFinding("to see it crash again", false)
	expect.Equal(t, "the clock", crashes.Since, since)

	ns.edit(engine, func() {
		engine.Spec.PodChecks = []v1alpha1.PodCheck{{
			Name: "impatient", Source: v1alpha1.SourceWaiting, Reason: "CrashLoopBackOff", GracePeriodSeconds: 15, Action: v1alpha1.ActionFail,
		}}
	})
	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonPodCheckFailed))
	expect.Contains(t, "message", engine.Status.Message, "impatient", "container proxy", "CrashLoopBackOff")
}
