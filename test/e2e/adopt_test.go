//go:build e2e

package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/pages"
)

// followAdopting runs the block of the guide that has the excerpt, with a chart that knows nothing of RunEngine.
func (ns *namespace) followAdopting(excerpt string) {
	ns.t.Helper()
	all, err := pages.Read(os.DirFS(repositoryRoot))
	ns.must(err)
	guide := all[slices.IndexFunc(all, func(page pages.Page) bool { return page.Path == "docs/guides/adopting.md" })]
	blocks := slices.DeleteFunc(guide.Blocks("sh"), func(block string) bool { return !strings.Contains(block, excerpt) })
	if len(blocks) != 1 {
		ns.t.Fatalf("%d blocks of the guide have %q, want one", len(blocks), excerpt)
	}
	output, err := execute(ns.ctx, "env", "KUBECONFIG="+ns.readerKubeconfig(), "HELM_DATA_HOME="+ns.t.TempDir(), "CHART=test/e2e/testdata/shop",
		"sh", "-ec", "cd "+repositoryRoot+"\n"+blocks[0])
	ns.must(err)
	ns.t.Log(output)
}

func TestAdoptedManifestRunsAsAnEngine(t *testing.T) {
	ns := parallel(t)
	ns.followAdopting("kubectl create job")
	ns.wantRunNow(engineOfJob("tidy"), 1, completed)
}

func TestHelmHandsAChartsJobsOverThroughAdopt(t *testing.T) {
	ns := parallel(t)
	version, err := execute(ns.ctx, "helm", "version", "--short")
	ns.must(err)
	excerpt, managerOfHook := "helm plugin install", new(v1alpha1.JobManager)
	if strings.HasPrefix(version, "v3.") {
		excerpt, managerOfHook = "--post-renderer-args", nil
	}

	// The second time is an upgrade, which must leave the Job and run the hook anew.
	for range 2 {
		ns.followAdopting(excerpt)
		ns.wantRunNow(engineOfJob("seed"), 1, completed)

		hook, nightly, settings := &batchv1.Job{ObjectMeta: named("migrate")}, &batchv1.CronJob{ObjectMeta: named("nightly")}, &corev1.ConfigMap{ObjectMeta: named("settings")}
		ns.must(ns.read(hook))
		ns.must(ns.read(nightly))
		ns.must(ns.read(settings))
		expect.Equal(t, "the hook's manager, under Helm "+version, hook.Spec.ManagedBy, managerOfHook)
		expect.Equal(t, "its successes", hook.Status.Succeeded, 1)
		expect.Equal(t, "the CronJob's manager", nightly.Spec.JobTemplate.Spec.ManagedBy, new(v1alpha1.JobManager))
		expect.Equal(t, "the ConfigMap", settings.Data["example"], "---\nkind: Job\n")
	}
}
