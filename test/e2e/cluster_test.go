//go:build e2e

package e2e

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/cluster"
)

// scaleManager returns once exactly that many managers exist, all of them ready.
func scaleManager(ctx context.Context, replicas int) error {
	if err := api.ScaleManagers(ctx, replicas); err != nil {
		return err
	}
	return expect.Poll(ctx, fmt.Sprintf("%d ready managers", replicas), func() error {
		pods, err := api.Managers(ctx)
		unready := slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return !cluster.Ready(&pod) })
		return errors.Join(err, expect.That(len(pods) == replicas && !unready, "there are %v", names(pods)))
	})
}

func startManager(ctx context.Context) error {
	return scaleManager(ctx, 1)
}

// withoutManager is for exclusive tests.
func (ns *namespace) withoutManager(meanwhile func()) {
	ns.t.Helper()
	// Its log goes with its pod.
	if err := checkManagerHealth(ns.ctx); err != nil {
		ns.t.Error(err)
	}
	defer func() { ns.must(startManager(ns.ctx)) }()
	ns.must(scaleManager(ns.ctx, 0))
	meanwhile()
}

// alarming matches RBAC refusals and panics. Quotas and the like are "forbidden" too, in other words.
var alarming = regexp.MustCompile(`(?im)^.*(is forbidden: User |cannot set blockOwnerDeletion|cannot set an ownerRef|panic).*$`)

// suiteBegan excuses what a kept cluster's manager did earlier.
var suiteBegan = metav1.NewTime(time.Now())

// checkManagerHealth finds crashes and alarming log lines.
func checkManagerHealth(ctx context.Context) error {
	pods, err := api.Managers(ctx)
	problems := []error{err, expect.That(len(pods) > 0, "the manager has no pod")}
	for _, pod := range pods {
		for _, container := range pod.Status.ContainerStatuses {
			if last := container.LastTerminationState.Terminated; last != nil && suiteBegan.Before(&last.FinishedAt) {
				problems = append(problems, fmt.Errorf("the manager exited with code %d: %s", last.ExitCode, last.Message))
			}
		}
		log, err := clientset.CoreV1().Pods(pod.Namespace).GetLogs(pod.Name, &corev1.PodLogOptions{SinceTime: &suiteBegan}).DoRaw(ctx)
		lines := alarming.FindAllString(string(log), 10)
		problems = append(problems, err, expect.That(len(lines) == 0, "the manager logged:\n%s", strings.Join(lines, "\n")))
	}
	return errors.Join(problems...)
}

// withoutKubelet is for exclusive tests. Containers keep running, the manager's too.
func (ns *namespace) withoutKubelet(meanwhile func()) {
	ns.t.Helper()
	defer func() { ns.must(errors.Join(resumeKubelet(ns.ctx), startManager(ns.ctx))) }()
	_, err := api.Node(ns.ctx, "pause-kubelet")
	ns.must(err)
	meanwhile()
}

func resumeKubelet(ctx context.Context) error {
	if _, err := api.Node(ctx, "resume-kubelet"); err != nil {
		return err
	}
	return expect.Poll(ctx, "the node to take pods", func() error {
		var nodes corev1.NodeList
		if err := api.List(ctx, &nodes); err != nil {
			return err
		}
		for _, node := range nodes.Items {
			isReady := slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
				return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
			})
			if !isReady || len(node.Spec.Taints) > 0 {
				return fmt.Errorf("%s has ready=%t and the taints %v", node.Name, isReady, node.Spec.Taints)
			}
		}
		return nil
	})
}

// process is a line of the node's process list.
type process struct {
	pid, uid, command string
}

func (ns *namespace) nodeProcesses(commandPrefix string) []process {
	ns.t.Helper()
	output, err := api.Node(ns.ctx, "exec", "ps", "-eww", "-o", "pid=,uid=,args=")
	ns.must(err)
	var found []process
	for line := range strings.Lines(output) {
		pid, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		uid, command, _ := strings.Cut(strings.TrimSpace(rest), " ")
		if strings.HasPrefix(command, commandPrefix) {
			found = append(found, process{pid, uid, command})
		}
	}
	return found
}

// processes returns what the node runs of this namespace's scripts, whatever the API says.
// signalProcess is for the one process of the test's own whose command begins like that.
func (ns *namespace) signalProcess(signal, commandPrefix string) {
	ns.t.Helper()
	found := ns.nodeProcesses(commandPrefix)
	if len(found) != 1 {
		ns.t.Fatalf("these processes run %q: %v", commandPrefix, found)
	}
	_, err := api.Node(ns.ctx, "exec", "kill", "-s", signal, found[0].pid)
	ns.must(err)
}

func (ns *namespace) processes() []process {
	ns.t.Helper()
	return ns.nodeProcesses("/runner tag " + ns.name + " ")
}

func (ns *namespace) awaitNoProcesses() {
	ns.t.Helper()
	expect.Eventually(ns.t, "the node to end the test's processes", func() error {
		left := ns.processes()
		return expect.That(len(left) == 0, "it runs %v", left)
	})
}

func (ns *namespace) wantProcesses(want int) {
	ns.t.Helper()
	if got := ns.processes(); len(got) != want {
		ns.t.Errorf("the node runs %d of the test's processes, want %d: %v", len(got), want, got)
	}
}
