// Package differential plays the same Jobs under Kubernetes' Job controller and under the manager, on one API server
// with a simulated node. After each step the two must agree, apart from the differences that docs/reference/jobs.md lists.
package differential

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/go-logr/logr"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/jobs"
	"github.com/runengine/runengine/internal/manager"
	"github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/lifecycle"
	"github.com/runengine/runengine/test/internal/controlplane"
)

var (
	admin client.WithWatch
	// changes has a channel for each game's namespace, which is signalled when something there changes.
	changes sync.Map
)

func TestMain(m *testing.M) {
	if err := runWithBothControllers(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runWithBothControllers(m *testing.M) (err error) {
	// A game mostly waits, so one for each core is too few. -parallel still wins.
	if err := flag.Set("test.parallel", "12"); err != nil {
		return err
	}
	log.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	root, err := controlplane.ModuleRoot()
	if err != nil {
		return err
	}
	program := cmp.Or(os.Getenv("CONTROLLER_MANAGER"), ".cache/programs/conda/bin/kube-controller-manager")
	if !filepath.IsAbs(program) {
		program = filepath.Join(root, program)
	}
	if _, err := os.Stat(program); err != nil {
		if os.Getenv("CI") == "true" {
			return fmt.Errorf("set CONTROLLER_MANAGER to a kube-controller-manager: %w", err)
		}
		fmt.Println("The differential tests did not run: set CONTROLLER_MANAGER to a kube-controller-manager, or install micromamba.")
		return nil
	}
	env, err := controlplane.Start(controlplane.Options{WithoutQueueing: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, env.Stop()) }()
	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), v1alpha1.AddToScheme(scheme)); err != nil {
		return err
	}
	admin, err = client.NewWithWatch(env.Config, client.Options{Scheme: scheme})
	if err != nil {
		return err
	}

	ctx, cancel := context.WithCancel(context.Background())
	var programs sync.WaitGroup
	defer programs.Wait()
	defer cancel()
	if err := errors.Join(serveLogs(ctx), watchChanges(ctx)); err != nil {
		return err
	}
	for name, run := range map[string]func() error{
		"The Job controller": func() error { return runJobController(ctx, program, env.KubeConfig) },
		"The manager":        func() error { return runManager(ctx, env.Config) },
	} {
		programs.Go(func() {
			if err := run(); ctx.Err() == nil {
				fmt.Fprintf(os.Stderr, "%s has ended: %v\n", name, err)
			}
		})
	}
	m.Run()
	return nil
}

func runJobController(ctx context.Context, program string, kubeconfig []byte) error {
	dir, err := os.MkdirTemp("", "runengine-differential")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "kubeconfig")
	if err := os.WriteFile(file, kubeconfig, 0o600); err != nil {
		return err
	}
	output, err := exec.CommandContext(ctx, program, "--kubeconfig="+file, "--controllers=job-controller", "--secure-port=0",
		"--leader-elect=false", "--kube-api-qps=1000", "--kube-api-burst=1000").CombinedOutput()
	return fmt.Errorf("%w\n%s", err, bytes.TrimSpace(output))
}

func runManager(ctx context.Context, config *rest.Config) error {
	mgr, err := manager.New(rest.CopyConfig(config), manager.Options{})
	if err != nil {
		return err
	}
	if err := errors.Join(lifecycle.Setup(ctx, mgr, lifecycle.Options{}), jobs.Setup(mgr, jobs.Options{})); err != nil {
		return err
	}
	return manager.Run(ctx, mgr)
}

// serveLogs is the node's kubelet, as far as logs go. They are all empty.
func serveLogs(ctx context.Context) error {
	kubelet := httptest.NewTLSServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	context.AfterFunc(ctx, kubelet.Close)
	address := kubelet.Listener.Addr().(*net.TCPAddr)
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: podtest.Node}}
	node.Status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: address.IP.String()}}
	node.Status.DaemonEndpoints.KubeletEndpoint.Port = int32(address.Port)
	return admin.Create(ctx, node)
}

func watchChanges(ctx context.Context) error {
	for _, list := range []client.ObjectList{&corev1.PodList{}, &batchv1.JobList{}, &v1alpha1.RunEngineList{}} {
		watch, err := admin.Watch(ctx, list)
		if err != nil {
			return err
		}
		go func() {
			for event := range watch.ResultChan() {
				if object, ok := event.Object.(client.Object); ok {
					signalChange(object.GetNamespace())
				}
			}
		}()
	}
	return nil
}

func signalChange(namespace string) {
	if changed, watched := changes.Load(namespace); watched {
		select {
		case changed.(chan struct{}) <- struct{}{}:
		default:
		}
	}
}
