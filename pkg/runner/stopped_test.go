package runner

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

func TestAKillByAProbeNamesItsLastFailure(t *testing.T) {
	unhealthy := func(message string, second int) corev1.Event { return eventOn("runner", "Unhealthy", message, second) }
	byLiveness := eventOn("runner", "Killing", "Container runner failed liveness probe", 9)
	byStartup := eventOn("runner", "Killing", "Container runner failed startup probe", 9)
	for want, events := range map[string][]corev1.Event{
		"code 143 after the kubelet stopped it: Liveness probe failed: 500. Last output: row 7": {
			unhealthy("Liveness probe failed: 500", 8), unhealthy("Liveness probe failed: refused", 3), unhealthy("Readiness probe failed: 503", 9), byLiveness,
			eventOn("proxy", "Unhealthy", "Liveness probe failed: not ours", 9),
		},
		"stopped it: Startup probe failed. Last":     {unhealthy("Startup probe failed: ", 8), byStartup},
		"stopped it: Liveness probe errored: no sh.": {unhealthy("(combined from similar events): Liveness probe errored: no sh", 8), byLiveness},
		"stopped it: Container runner failed liveness probe.": {
			unhealthy("Startup probe failed: not yet", 1), unhealthy("(combined from similar events): Readiness probe failed", 8), byLiveness,
		},
		"stopped it: PostStartHook failed.":   {eventOn("runner", "FailedPostStartHook", "PostStartHook failed", 2), eventOn("runner", "Killing", "FailedPostStartHook", 2)},
		"…" + " Last output: row 7":           {unhealthy("Liveness probe failed: "+strings.Repeat("x", 10000), 8), byLiveness},
		"exited with code 143. Last output: ": {unhealthy("Liveness probe failed: once", 2)},
	} {
		evidence := Evidence{Pod: podAfter(t, story{withLiveness, pt.Exited("runner", 143, "Error", "row 7"), failed})}
		if !Judge(evidence).NeedsEvents {
			t.Fatal("it does not ask for the events")
		}
		evidence.Events, evidence.EventsRead = events, true
		if got := Judge(evidence); got.Reason != v1alpha1.ReasonRunnerFailed || !strings.Contains(got.Message, want) {
			t.Errorf("got %+v, want it to say %q", got, want)
		}
	}
}

func TestAnExitThatExplainsItselfNeedsNoEvents(t *testing.T) {
	for want, changes := range map[string]story{
		"ran out of memory; raise":           {withLiveness, pt.Exited("runner", 137, "OOMKilled", "")},
		"exited 0, but one of its processes": {withLiveness, pt.Exited("runner", 0, "OOMKilled", ""), succeeded},
		"could not be executed":              {withLiveness, pt.Exited("runner", 128, "StartError", "")},
		"exited with code 1":                 {withStorageLimit, pt.Exited("runner", 1, "Error", "")},
	} {
		got := Judge(Evidence{Pod: podAfter(t, append(story{failed}, changes...))})
		if !strings.Contains(got.Message, want) || got.Reason == v1alpha1.ReasonRunnerSucceeded {
			t.Errorf("got %+v, want a failure that says %q", got, want)
		}
	}
}
