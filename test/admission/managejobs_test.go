package admission

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/adopt"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/pages"
)

// The tests here do not run beside others, as each has a policy of its own installed.

const ours = v1alpha1.JobManager

// componentForThisServer ends the test on a Kubernetes that the label is not offered for.
func componentForThisServer(t *testing.T) string {
	t.Helper()
	if minorVersion < 34 {
		t.Skipf("Kubernetes 1.%d has no MutatingAdmissionPolicy of v1beta1 or v1", minorVersion)
	}
	if minorVersion < 36 {
		return "../../config/components/manage-jobs-v1beta1"
	}
	return "../../config/components/manage-jobs"
}

// labelled runs the guide's command.
func (u user) labelled() user {
	u.t.Helper()
	all, err := pages.Read(os.DirFS("../.."))
	u.allowed(err)
	for _, page := range all {
		for _, command := range page.Commands() {
			if page.Path == "docs/guides/adopting.md" && strings.HasPrefix(command, "kubectl label namespace shop ") {
				u.allowed(u.kubectl("", strings.Fields(strings.Replace(command, "shop", u.namespace, 1))[1:]...))
				return u
			}
		}
	}
	u.t.Fatal("the guide labels no namespace")
	return u
}

// manager applies a Job or a CronJob, and returns its managedBy.
func (u user) manager(manifest string, flags ...string) string {
	u.t.Helper()
	args := []string{"apply", "-f", "-", "--namespace=" + u.namespace, "--output=jsonpath={.spec.managedBy}{.spec.jobTemplate.spec.managedBy}"}
	managedBy, err := adminKubectl.Run(u.t.Context(), manifest, append(args, flags...)...)
	u.allowed(err)
	return managedBy
}

func (u user) awaitManagerOfNewJobs(want string) {
	u.t.Helper()
	expect.Eventually(u.t, "the policy to take effect", func() error {
		// The API server may not know the Job's schema yet.
		got, err := adminKubectl.Run(u.t.Context(), strings.Replace(job("", ""), "name: work", "name: new", 1),
			"create", "-f", "-", "--dry-run=server", "--namespace="+u.namespace, "--output=jsonpath={.spec.managedBy}")
		return expect.That(err == nil && got == want, "a new Job has managedBy %q, want %q: %v", got, want, err)
	})
}

func TestTheLabelHandsNewJobsToTheManager(t *testing.T) {
	component := componentForThisServer(t)
	ns, unlabelled, earlier := createNamespace(t).labelled(), createNamespace(t), createNamespace(t).labelled()
	earlier.manager(job("", ""))
	ns.allowed(kubectl(t.Context(), "", "apply", "-k", component))
	t.Cleanup(func() { ns.allowed(kubectl(context.Background(), "", "delete", "--ignore-not-found", "-k", component)) })
	ns.awaitManagerOfNewJobs(ours)

	for _, c := range []struct{ metadata, spec, want string }{
		{"", "", ours},
		{"labels: {team: a}", "", ours},
		{annotated, "", ours},
		{"", "managedBy: kubernetes.io/job-controller,", "kubernetes.io/job-controller"},
		{"labels: {kueue.x-k8s.io/queue-name: batch}", "", ""},
		{"labels: {kueue.x-k8s.io/queue-name: batch}", theLine, ours},
		{"labels: {" + v1alpha1.LabelEngineUID + ": a1}", "", ""},
	} {
		manifest := job(c.metadata, c.spec)
		expect.Equal(t, "the label, for "+manifest, ns.manager(manifest, "--dry-run=server"), c.want)
		adopted, err := adopt.Manifests(strings.NewReader(manifest))
		expect.NoError(t, err)
		expect.Equal(t, "adopt, for "+manifest, unlabelled.manager(adopted.Text, "--dry-run=server"), c.want)
	}
	ns.refused(ns.apply(job(annotated+", labels: {kueue.x-k8s.io/queue-name: batch}", "")), wouldBeIgnored)
	expect.Equal(t, "without the label", unlabelled.manager(job("", "")), "")
	expect.Equal(t, "a Job from before, after an edit", earlier.manager(job("labels: {team: a}", "")), "")
	expect.Contains(t, "the answer to giving it the line", fmt.Sprint(earlier.apply(job("", theLine))), "field is immutable")

	// The line cannot be removed, so no later sync of the same manifest may try to.
	for _, flag := range []string{"--server-side=false", "--server-side"} {
		expect.Equal(t, "a new Job, with "+flag, ns.manager(job("", ""), flag), ours)
		expect.Equal(t, "after an edit", ns.manager(job("labels: {team: a}", ""), flag), ours)
		ns.allowed(ns.kubectl("", "delete", "job/work"))
	}

	expect.Equal(t, "a new CronJob with the annotation", ns.manager(cronJob(annotated, ""), "--dry-run=server"), ours)
	expect.Equal(t, "a plain one", ns.manager(cronJob("", "")), "")
	expect.Equal(t, "once it has the annotation", ns.manager(cronJob(annotated, "")), ours)

	earlier.allowed(earlier.kubectl("", "label", "--overwrite", "namespace", earlier.namespace, "runengine.dev/manage-jobs=false"))
	earlier.awaitManagerOfNewJobs("")
	ns.allowed(kubectl(t.Context(), "", "delete", "-k", component))
	ns.awaitManagerOfNewJobs("")
}

func TestTheChartHandsOverJobsOnlyWhileItsManagerWouldRunThem(t *testing.T) {
	componentForThisServer(t)
	served, unserved := createNamespace(t).labelled(), createNamespace(t).labelled()
	helm := func(args ...string) string {
		t.Helper()
		command := exec.CommandContext(t.Context(), "helm", append(args, "--namespace", served.namespace, "--kubeconfig", filepath.Join(scratch, "kubeconfig"))...)
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v: %s", command, err, output)
		}
		return string(output)
	}
	install := func(values string) string {
		return helm("upgrade", "--install", "runengine", "../../charts/runengine", "--set", "crd.enabled=false,watchNamespaces={"+served.namespace+"},"+values)
	}

	expect.Contains(t, "the notes", install("jobs.enabled=true"), "runengine.dev/manage-jobs=true hands")
	served.awaitManagerOfNewJobs(ours)
	expect.Equal(t, "in a namespace that it does not serve", unserved.manager(job("", "")), "")

	install("jobs.enabled=false")
	served.awaitManagerOfNewJobs("")

	install("jobs.enabled=true")
	served.awaitManagerOfNewJobs(ours)
	// No kubelet would run the hook.
	helm("uninstall", "runengine", "--no-hooks")
	served.awaitManagerOfNewJobs("")
}
