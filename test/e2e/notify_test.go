//go:build e2e

package e2e

import (
	"fmt"
	"net"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/cluster"
)

// setSinks fills the Secret of hack/testdeploy. A manager reads it when it starts.
func (ns *namespace) setSinks(file string) {
	ns.t.Helper()
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: cluster.ManagerNamespace, Name: "runengine-sinks"}}
	ns.must(api.Patch(ns.ctx, secret, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"stringData":{"sinks.yaml":%q}}`, file))))
}

func TestTheSampleAndAManagedJobNotifyTheirSinks(t *testing.T) {
	ns := exclusive(t)
	receiver := ns.start(ns.engine("receiver", step{"receive", "8080"}, untilStopped)).Status.PodName
	address := net.JoinHostPort(ns.awaitPod(receiver, "to have an address", func(pod *corev1.Pod) bool { return pod.Status.PodIP != "" }).Status.PodIP, "8080")
	defer ns.setSinks("sinks: []")
	ns.withoutManager(func() {
		ns.setSinks(fmt.Sprintf(`
- {name: ops, url: "http://%[1]s/s3cret", format: Slack, namespaces: [%[2]s]}
- {name: pipeline, url: "http://%[1]s/s3cret", format: CloudEvents, namespaces: [%[2]s]}`, address, ns.name))
	})

	backup := ns.apply("backup")
	job := ns.managedJob("tidy", "notify: [{to: pipeline, when: [Completed]}]")
	job.Spec.TTLSecondsAfterFinished = new(int32(0))
	ns.create(job)

	ns.awaitOutcome(backup, 1, failed(v1alpha1.ReasonRunnerFailed))
	ns.awaitLog(receiver, ns.name+"/backup: run 1 failed")
	ns.awaitLog(receiver, `"type":"dev.runengine.Completed"`)
	// The engine has finished by now, and its status still changes.
	ns.await(backup, "to have nothing pending", func() bool { return len(backup.Status.Notify.Pending) == 0 })
	got := ns.logs(receiver)
	t.Log(got)
	expect.Contains(t, "what the sinks got", got, "The bucket is full", "/runengines/tidy")
	expect.Equal(t, "notifications", strings.Count(got, "\n{"), 2)
}
