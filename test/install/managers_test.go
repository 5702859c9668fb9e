//go:build e2e

package install

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/cluster"
)

const (
	system  = cluster.ManagerNamespace
	crdName = "runengines.runengine.dev"

	clusterKinds = "clusterroles,clusterrolebindings,validatingadmissionpolicies,validatingadmissionpolicybindings"
)

var allCRDs = []string{crdName, "runrecords.runengine.dev", "runlocks.runengine.dev", "runmarkers.runengine.dev", "runrequests.runengine.dev", "runfreezes.runengine.dev"}

// removeRunEngine clears away what a deploy, another suite or a failed test has left.
func (r reader) removeRunEngine() {
	r.t.Helper()
	r.run("kubectl delete namespace " + system + " " + team + " --ignore-not-found --wait=false")
	r.awaitNoManager()
	if r.run("kubectl get crd "+crdName+" --ignore-not-found") != "" {
		r.freeByHand()
	}
	r.run("kubectl delete --ignore-not-found crd/" + strings.Join(allCRDs, " crd/") + " namespace/" + system + " namespace/" + team +
		" $(kubectl get " + clusterKinds + " --output name | grep /runengine-)")
}

func (r reader) awaitNoManager() {
	r.t.Helper()
	expect.Eventually(r.t, "the managers to go", func() error {
		pods, err := api.Managers(r.t.Context())
		return errors.Join(err, expect.That(len(pods) == 0, "%d remain", len(pods)))
	})
}

// wantHelperImage reads it from a pod that asks for files.
func (r reader) wantHelperImage(image string) {
	r.t.Helper()
	r.submit(working("files").Command("touch", "/results/a").Files("/results"))
	engine := r.await("files", 1, v1alpha1.PhaseCompleted)
	expect.Equal(r.t, "the problem with its files", engine.Status.FilesProblem, "")
	expect.Equal(r.t, "the sidecar's image", r.run("kubectl get pod "+engine.Status.PodName+" --output jsonpath='{.spec.initContainers[0].image}'"), image)
	r.run("kubectl delete runengine/files --cascade=foreground")
}

// awaitLeader returns the leader, once two managers run the image and no other is left.
func (r reader) awaitLeader(image string) (leader corev1.Pod) {
	r.t.Helper()
	expect.Eventually(r.t, "two managers with "+image+", one of them leading", func() error {
		pods, err := api.Managers(r.t.Context())
		if err != nil || len(pods) != 2 {
			return errors.Join(err, fmt.Errorf("there are %d", len(pods)))
		}
		for _, pod := range pods {
			if pod.Spec.Containers[0].Image != image || !cluster.Ready(&pod) {
				return fmt.Errorf("%s has %s and the status %+v", pod.Name, pod.Spec.Containers[0].Image, pod.Status)
			}
		}
		_, holder, err := api.Leader(r.t.Context(), pods[0].Namespace)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(pods, func(pod corev1.Pod) bool { return pod.Name == holder })
		if i >= 0 {
			leader = pods[i]
		}
		return expect.That(i >= 0, "%q holds the Lease", holder)
	})
	return leader
}

var alarming = regexp.MustCompile(`(?im)^.*(is forbidden: User |panic).*$`)

// wantHealthyManagers finds crashes, and rights that the installation forgot.
func (r reader) wantHealthyManagers() {
	r.t.Helper()
	pods, err := api.Managers(r.t.Context())
	r.must(errors.Join(err, expect.That(len(pods) > 0, "there is no manager")))
	for _, pod := range pods {
		if status := pod.Status.ContainerStatuses[0]; status.RestartCount > 0 {
			r.t.Errorf("%s was restarted: %v", pod.Name, status.LastTerminationState.Terminated)
		}
		for _, line := range alarming.FindAllString(r.run("kubectl logs --namespace "+pod.Namespace+" "+pod.Name), 5) {
			r.t.Errorf("%s logged: %s", pod.Name, line)
		}
	}
}

func (r reader) wantNothingInstalled() {
	r.t.Helper()
	for line := range strings.Lines(r.run("kubectl get crds,namespaces," + clusterKinds + " --output name")) {
		if strings.Contains(line, "/runengine") || strings.Contains(line, ".runengine.dev") {
			r.t.Errorf("the uninstall has left %s", line)
		}
	}
}
