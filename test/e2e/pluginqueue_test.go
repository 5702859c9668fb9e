//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/watch"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/browser"
)

// podsByValue counts the runner pods that each value has had, present or gone.
func (ns *namespace) podsByValue() map[string]int {
	counts := map[string]int{}
	for _, e := range ns.journal.read() {
		for _, variable := range e.pod.Spec.Containers[0].Env {
			if e.change == watch.Added && variable.Name == v1alpha1.EnvValue {
				counts[strings.ReplaceAll(variable.Value, "$$", "$")]++
			}
		}
	}
	return counts
}

func TestAQueueNamesTheValueThatFailedAndIsContinuedWithoutRepeatingAnother(t *testing.T) {
	ns := parallel(t)
	const odd = `it's "$(X)" <b>$HOME</b>`
	const script = `echo "got $RUNENGINE_VALUE"; [ "$RUNENGINE_VALUE" != "$BROKEN" ] || exit 3`
	builder := ns.shellEngine("tenants", script).Env("X", "expanded").Env("BROKEN", "initech").
		Workers(v1alpha1.WorkersSpec{Values: []string{"acme", odd, "initech", "hooli"}, Parallelism: 1}).
		Retry(v1alpha1.RetrySpec{Limit: new(int32(1)), BackoffSeconds: new(int32(1))}).
		With(func(engine *v1alpha1.RunEngine) { engine.Labels = map[string]string{"kind": "migration"} })
	const failures = "initech | got initech\ninitech | got initech\n"
	const firstLog = "acme | got acme\n" + odd + " | got " + odd + "\n" + failures

	run := ns.plugin("run", "-f", ns.file(builder))
	expect.Equal(t, "the followed log", run.exits(3, "Worker initech has another pod", "1 of 4 workers failed: initech", "kubectl runengine continue tenants"), firstLog)
	expect.Contains(t, "status", ns.plugin("status", "tenants").exits(0),
		"3 of 4 ended: 1 not started, 2 succeeded, 1 failed", "Failed       initech\n", odd, "Of worker initech:", "--worker initech", "kubectl runengine continue tenants")
	expect.Equal(t, "the pods' log", ns.plugin("logs", "tenants").exits(0), firstLog)
	expect.Equal(t, "one value's log", ns.plugin("logs", "tenants", "--worker", odd).exits(0), "got "+odd+"\n")
	ns.plugin("logs", "tenants", "--worker", "hooli").exits(125, "has started in run 1")

	tab := browser.Start(t)
	tab.Open(ns.enginePage(ns.page(), "tenants")).Shows("#progress", "3 of 4 ended", "Failed", "initech", "code 3")
	tab.Shows("#timeline", "Worker "+odd)
	wantNoMarkup(t, tab)
	tab.Press("#failures a").Shows("run-log", "got initech", "got initech", "Ended")

	// The list is edited too, so that no index stays with its value.
	engine := &v1alpha1.RunEngine{ObjectMeta: named("tenants")}
	ns.must(ns.read(engine))
	ns.edit(engine, func() {
		engine.Spec.Env[1].Value, engine.Spec.Workers.Values = "none", []string{"initech", "hooli", "acme", odd}
	})
	continued := ns.plugin("continue", "tenants", "--follow")
	expect.Equal(t, "the continued log", continued.exits(0, "skips the 2 workers that succeeded: acme, "+odd, "All 4 workers exited 0"), "initech | got initech\nhooli | got hooli\n")
	expect.Equal(t, "the earlier run's log", ns.plugin("logs", "tenants", "--run", "1", "--worker", "initech").exits(0), "got initech\ngot initech\n")
	ns.plugin("continue", "-l", "kind=migration").exits(0, "it has completed, so it is left alone")
	ns.plugin("wait", "-l", "kind=migration").exits(0, "1 of 1 engine completed")
	expect.Contains(t, "history", ns.plugin("history", "tenants").exits(0), "2 succeeded, 2 skipped", "Continue")
	expect.Equal(t, "the pods of each value", fmt.Sprint(ns.podsByValue()), fmt.Sprint(map[string]int{"acme": 1, odd: 1, "initech": 3, "hooli": 1}))
}
