//go:build e2e

package e2e

import (
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/browser"
)

// logInStatus is how a template asks for the end of a failure's log in the status.
func logInStatus(container *corev1.Container) {
	container.TerminationMessagePolicy = corev1.TerminationMessageFallbackToLogsOnError
}

func TestAPasswordThatARunnerPrintsIsOnlyInTheLogAndTheRecord(t *testing.T) {
	ns := exclusive(t)
	receiver := ns.start(ns.engine("receiver", step{"receive", "8080"}, untilStopped)).Status.PodName
	address := net.JoinHostPort(ns.awaitPod(receiver, "to have an address", func(pod *corev1.Pod) bool { return pod.Status.PodIP != "" }).Status.PodIP, "8080")
	defer ns.setSinks("sinks: []")
	ns.withoutManager(func() {
		ns.setSinks(fmt.Sprintf(`[{name: ops, url: "http://%s/", format: CloudEvents, namespaces: [%s]}]`, address, ns.name))
	})
	// The spec has the password only in two halves.
	const password, leak = "hunter2", `printf 'password=%s%s\n' hun ter2; exit 1`
	job := ns.managedJob("job", "{notify: [{to: ops}], records: {}}")
	job.Spec.BackoffLimit = new(int32(0))
	job.Spec.Template.Spec.Containers[0].Image, job.Spec.Template.Spec.Containers[0].Command = busyboxImage, []string{"sh", "-c", leak}
	ns.create(job)
	told := func(spec *v1alpha1.RunEngineSpec) { spec.Notify = []v1alpha1.Subscription{{To: "ops"}} }
	engines := map[v1alpha1.Reason]*v1alpha1.RunEngine{
		v1alpha1.ReasonRunnerFailed: ns.submit(ns.shellEngine("runner", leak).Spec(told)),
		v1alpha1.ReasonInitFailed:   ns.submit(ns.engine("init").InitContainer("prepare", busyboxImage, "sh", "-c", leak).Spec(told)),
		v1alpha1.ReasonGuardTripped: ns.submit(ns.engine("guard", untilStopped).Container("slo", busyboxImage, "sh", "-c", leak).Guard("slo").Spec(told)),
	}

	for reason, engine := range engines {
		ns.awaitOutcome(engine, 1, failed(reason))
		ns.awaitEventAbout(v1alpha1.Kind, engine.Name, v1alpha1.EventRunFailed)
		ns.awaitLog(receiver, "/runengines/"+engine.Name)
		expect.Contains(t, "the status verb", ns.plugin("status", engine.Name).exits(0), password)
	}
	ns.awaitJobCondition("job", batchv1.JobFailed)
	ns.awaitLog(receiver, "/runengines/job")
	for place, content := range map[string]string{
		"the objects and events": ns.kubectl("get", "runengines,jobs,pods,events", "-o", "yaml"),
		"the sink":               ns.logs(receiver),
	} {
		expect.Equal(t, "the password is in "+place, strings.Contains(content, password), false)
	}
	status := ns.stored("job").Status
	expect.Contains(t, "the log", ns.logs(status.PodName), password)
	expect.Contains(t, "the record", ns.recordedLogs(status.Record.Name)[v1alpha1.RoleRunner], password)
}

func TestTheLastLinesAreShownToThoseWhoMayReadThem(t *testing.T) {
	t.Parallel()
	const psql = `printf 'ERROR: no table ord%s\nLINE 1: ALTER TABLE\n        ^\n' res; exit 3`
	for source, policy := range map[string]v1alpha1.CleanupPolicy{"pod": v1alpha1.CleanupPolicyRetain, "record": v1alpha1.CleanupPolicyDelete} {
		t.Run(source, func(t *testing.T) {
			ns := parallel(t)
			kept := func(builder enginetest.EngineBuilder) *v1alpha1.RunEngine {
				return ns.submit(builder.Cleanup(v1alpha1.CleanupSpec{Policy: policy}).Spec(withRecord))
			}
			engine := kept(ns.shellEngine("migrate", psql))
			init := kept(ns.engine("init").InitContainer("prepare", busyboxImage, "sh", "-c", psql))
			work := kept(ns.withWork(ns.engine("work", untilStopped), say("no table ordres"), exit(3)))
			ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
			ns.awaitOutcome(init, 1, failed(v1alpha1.ReasonInitFailed))
			ns.awaitOutcome(work, 1, failed(v1alpha1.ReasonRunnerFailed))

			for _, name := range []string{"migrate", "init", "work"} {
				expect.Contains(t, "status", ns.plugin("status", name).exits(0), "no table ordres")
			}
			report := filepath.Join(t.TempDir(), "report.xml")
			ns.plugin("wait", "migrate", "--junit", report).exits(3, "ERROR: no table ordres", "LINE 1", "^")
			_, whole := ns.junitCases(report)
			expect.Contains(t, "the JUnit report", whole, "ERROR: no table ordres")
			tab := browser.Start(t)
			tab.Open(ns.enginePage(ns.page(), "migrate")).Shows("main", "ERROR: no table ordres", "^")

			stranger := ns.userWho("stranger", "get,list,watch runengines")
			expect.Equal(t, "a stranger sees the log", strings.Contains(ns.plugin("status", "migrate", stranger).exits(0, "you may not read it"), "ordres"), false)
			ns.plugin("wait", "migrate", stranger).exits(3, "you may not read it")
			tab.Open(ns.enginePage(ns.page(stranger), "migrate")).Shows("main", "you may not read it")
		})
	}
}

func TestATemplateThatAsksGetsTheLastLinesInItsMessage(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("migrate", say("ERROR: no table ordres"), say("LINE 1: ALTER TABLE"), say("    ^"), exit(3)).Runner(logInStatus))
	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
	expect.Contains(t, "the message", engine.Status.Message, "ERROR: no table ordres | LINE 1: ALTER TABLE | ^")
}

func TestALogCollectorGetsNothingOfTheFiles(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.shellEngine("payroll", "echo 42 >/results/salaries; ln -s salaries /results/salaries-link").Files("/results"))
	ns.awaitOutcome(engine, 1, completed)

	log := ns.followFiles(engine)
	collected := ns.kubectl("logs", engine.Status.PodName, "-c", v1alpha1.FilesContainer)
	expect.Equal(t, "the log has a name", strings.Contains(collected, "salaries"), false)
	expect.Equal(t, "the log has gzip's first bytes", strings.Contains(collected, "\nH4sI"), false)
	expect.Equal(t, "the key is outside the pod", strings.Contains(collected+ns.kubectl("get", "runengines,runrecords,events", "-o", "yaml"), string(log.key)), false)
	ns.wantFiles(log, sums{"salaries": sumOf([]byte("42\n"))})
}

func TestARequestersTextIsNeverRunAsACommand(t *testing.T) {
	ns := parallel(t)
	ns.submit(ns.shellEngine("pasted", "echo $(TEXT)").Spec(takingText))
	ns.submit(ns.shellEngine("escaped", `echo '$$(TEXT)' "$TEXT"`).Spec(takingText))
	expect.Equal(t, "the log", ns.plugin("start", "pasted", "-p", "TEXT=a; echo ran").exits(125, "InvalidSpec", `write "$TEXT"`), "")
	expect.Equal(t, "the log", ns.plugin("start", "escaped", "-p", "TEXT=a; echo ran").exits(0), "$(TEXT) a; echo ran\n")
}
