// Package admission tests the admission policies and the users' roles against a real API server.
package admission

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/controlplane"
)

var (
	admin        kubernetes.Interface
	adminKubectl controlplane.Kubectl
	minorVersion uint
	// scratch has the administrator's kubeconfig.
	scratch string
)

func TestMain(m *testing.M) {
	if err := runWithControlPlane(context.Background(), m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runWithControlPlane(ctx context.Context, m *testing.M) (err error) {
	env, err := controlplane.Start(controlplane.Options{MutatingPolicies: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, env.Stop()) }()
	admin, err = kubernetes.NewForConfig(env.Config)
	if err != nil {
		return err
	}
	minorVersion, err = controlplane.MinorVersion(env.Config)
	if err != nil {
		return err
	}

	scratch, err = os.MkdirTemp("", "runengine-admission-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	adminKubectl, err = controlplane.NewKubectl(env, scratch)
	if err != nil {
		return err
	}

	if err := install(ctx); err != nil {
		return err
	}
	m.Run()
	return nil
}

// install returns once the policies are in force.
func install(ctx context.Context) error {
	earlier := "---\n{apiVersion: v1, kind: Namespace, metadata: {name: " + beforeThePolicies + "}}\n" + job(annotated, "") + "\n" + cronJob(annotated, "")
	if err := kubectl(ctx, earlier, "create", "-f", "-", "--namespace="+beforeThePolicies); err != nil {
		return err
	}
	if err := kubectl(ctx, "", "apply", "-k", "../../config/default"); err != nil {
		return err
	}
	probe := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "probe"}}
	if _, err := admin.CoreV1().Namespaces().Create(ctx, probe, metav1.CreateOptions{}); err != nil {
		return err
	}
	if err := grant(ctx, probe.Name, "probe", writeEngines, createRequests, patchJobs, may("create", "batch", "cronjobs")); err != nil {
		return err
	}
	refuses := func(manifest, because string) error {
		err := kubectl(ctx, manifest, "create", "-f", "-", "--dry-run=server", "--namespace=probe", "--as=probe")
		return expect.That(err != nil && strings.Contains(err.Error(), because), "creating it gave %v, want %q", err, because)
	}
	return expect.Poll(ctx, "the policies to be in force", func() error {
		if err := kubectl(ctx, heldEngine+"\n---"+managedJob, "apply", "-f", "-", "--namespace=probe"); err != nil {
			return err
		}
		err := kubectl(ctx, "", "patch", "runengines.runengine.dev/work", "--type=merge", "--patch=metadata: {finalizers: null}", "--dry-run=server", "--namespace=probe", "--as=probe")
		guarded := expect.That(err != nil && strings.Contains(err.Error(), takesPods), "removing the finalizers gave %v", err)
		err = kubectl(ctx, "", "patch", "job/work", "--type=merge", "--patch="+addTeardown, "--dry-run=server", "--namespace=probe", "--as=probe")
		jobGuarded := expect.That(err != nil && strings.Contains(err.Error(), takesPodsOrJobs), "giving a Job a teardown gave %v", err)
		return errors.Join(guarded, jobGuarded, refuses(cronJob(annotated, ""), wouldBeIgnored), refuses(plainEngine, mayNotCreatePods), refuses(request("work", "requestedBy: another"), notYourRequest))
	})
}

func kubectl(ctx context.Context, stdin string, args ...string) error {
	_, err := adminKubectl.Run(ctx, stdin, args...)
	return err
}
