//go:build e2e

package e2e

import (
	"maps"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestContainerSeesItsLabelsAndVariables(t *testing.T) {
	ns := parallel(t)
	const runID = "v1 $(HOME) $(RUNENGINE_NAME) $$ done"
	engine := ns.submit(ns.engine("vars", printEnv).RunID(runID).
		Env("COLOUR", "from the spec").Env("WHO", "$(RUNENGINE_NAME)").Env("RUNENGINE_ATTEMPT", "forged").
		With(func(e *v1alpha1.RunEngine) {
			e.Spec.Template.Labels = map[string]string{"team": "shop", "runengine.dev/run": "forged"}
			e.Spec.Template.Spec.Containers[0].Env = []corev1.EnvVar{
				{Name: "HOME", Value: "/home"},
				{Name: "COLOUR", Value: "from the template"},
				{Name: "RUNENGINE_RUN", Value: "forged"},
			}
		}))
	ns.awaitOutcome(engine, 1, completed)

	uid, pod := string(engine.UID), ns.pod(engine.Status.PodName)
	want := map[string]string{
		"RUNENGINE_LABEL":           "runengine.dev/engine-uid=" + uid,
		"RUNENGINE_UID":             uid,
		"RUNENGINE_NAME":            "vars",
		"RUNENGINE_NAMESPACE":       ns.name,
		"RUNENGINE_POD":             pod.Name,
		"RUNENGINE_SERVICE_ACCOUNT": "default",
		"RUNENGINE_RUN":             "1",
		"RUNENGINE_RUN_ID":          runID,
		"RUNENGINE_ATTEMPT":         "1",
		"COLOUR":                    "from the spec",
		"WHO":                       "vars",
	}
	got := map[string]string{}
	for line := range strings.SplitSeq(ns.logs(pod.Name), "\n") {
		if name, value, _ := strings.Cut(line, "="); want[name] != "" {
			got[name] = value
		}
	}
	expect.Equal(t, "variables", got, want)

	// Newer clusters add labels of their own.
	maps.DeleteFunc(pod.Labels, func(key, _ string) bool { return strings.Contains(key, "kubernetes.io/") })
	expect.Equal(t, "labels", pod.Labels, map[string]string{
		"team":                          "shop",
		"velero.io/exclude-from-backup": "true",
		"runengine.dev/engine-uid":      uid,
		"runengine.dev/engine":          "vars",
		"runengine.dev/run":             "1",
		"runengine.dev/attempt":         "1",
		"runengine.dev/role":            "runner",
	})
	expect.Equal(t, "selected pods", ns.kubectl("get", "pods", "--output=name", "--selector", engine.Status.Selector), "pod/"+pod.Name+"\n")
}

func TestLongNamesThatDifferInTheLastLetterBothRun(t *testing.T) {
	ns := parallel(t)
	stem := strings.Repeat("n", 252)
	engines := []*v1alpha1.RunEngine{ns.submit(ns.engine(stem+"a", printEnv)), ns.submit(ns.engine(stem+"b", printEnv))}

	for _, engine := range engines {
		ns.awaitOutcome(engine, 1, completed)
		expect.Contains(t, "logs", ns.logs(engine.Status.PodName), "RUNENGINE_NAME="+engine.Name+"\n")
		ns.awaitEvents(engine, v1alpha1.EventRunStarted, v1alpha1.EventRunCompleted)
	}
}
