package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/test/internal/controlplane"
)

const (
	// namespace holds all runs, which is the hardest case for a list by label.
	namespace = corev1.NamespaceDefault
	// quietNamespace exists from the start, and has a node of its own.
	quietNamespace = corev1.NamespaceNodeLease
	// managersNamespace has the freezes for all namespaces.
	managersNamespace = metav1.NamespaceSystem
	// clients is how many calls the users, and the node, each have under way at once.
	clients = 16
	// patience is only ever used up by a trial that has failed.
	patience = 20 * time.Minute
)

var scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(errors.Join(clientgoscheme.AddToScheme(scheme), v1alpha1.AddToScheme(scheme)))
}

// arena is a fresh control plane with one contender, a node, and users.
type arena struct {
	contender
	client.Client
	config     *rest.Config
	meter      *meter
	profiler   profiler
	node       *node
	kubeconfig string
	controller *process
	// waiters has a channel for each run's name, which gets the time of its success.
	waiters sync.Map
	// lastChange is when a run or a pod was last seen to change. burstChanges counts that for a burst's.
	lastChange   atomic.Pointer[time.Time]
	burstChanges atomic.Int64
}

func (t trial) run(ctx context.Context, opts options) (_ figures, err error) {
	env, err := controlplane.Start(controlplane.Options{FeatureGates: opts.featureGates})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, env.Stop()) }()
	dir, err := os.MkdirTemp("", "runengine-bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	a := &arena{contender: t.contender, kubeconfig: filepath.Join(dir, "kubeconfig")}
	if err := os.WriteFile(a.kubeconfig, env.KubeConfig, 0o600); err != nil {
		return nil, err
	}

	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	a.meter, err = newMeter(env.Config, env.ControlPlane.Etcd.URL.String())
	if err != nil {
		return nil, err
	}
	if err := a.connect(ctx, env.Config, fail); err != nil {
		return nil, err
	}
	stopLogs, err := serveLogs(ctx, a)
	if err != nil {
		return nil, err
	}
	defer stopLogs()
	if opts.profiles != "" {
		if err := a.profileTo(opts.profiles, t.name+"-"+t.contender.name); err != nil {
			return nil, err
		}
	}
	defer func() { a.controller.stop() }()
	figures, err := t.workload(ctx, a)
	return figures, errors.Join(err, context.Cause(ctx))
}

func (a *arena) connect(ctx context.Context, config *rest.Config, fail func(error)) (err error) {
	config = rest.CopyConfig(config)
	config.QPS = -1
	config.Wrap(a.meter.exempt)
	a.config = config
	a.Client, err = client.New(config, client.Options{Scheme: scheme})
	if err != nil {
		return err
	}
	watches, err := cache.New(config, cache.Options{Scheme: scheme, DefaultNamespaces: map[string]cache.Config{namespace: {}, quietNamespace: {}}})
	if err != nil {
		return err
	}
	a.node = startNode(ctx, a.Client, fail)
	nodes := map[string]*node{namespace: a.node, quietNamespace: startNode(ctx, a.Client, fail)}
	seePod := func(pod *corev1.Pod) { a.noteChange(pod); nodes[pod.Namespace].see(pod) }
	if err := errors.Join(a.installPolicies(ctx), watch(ctx, watches, &corev1.Pod{}, seePod), watch(ctx, watches, a.run("", exitAtOnce), a.seeRun),
		watch[client.Object](ctx, watches, &v1alpha1.RunRequest{}, a.seeRun)); err != nil {
		return err
	}
	go func() { fail(watches.Start(ctx)) }()
	watches.WaitForCacheSync(ctx)
	return nil
}

func watch[T client.Object](ctx context.Context, watches cache.Cache, kind T, see func(T)) error {
	informer, err := watches.GetInformer(ctx, kind)
	if err != nil {
		return err
	}
	handle := func(object any) {
		if typed, ok := object.(T); ok {
			see(typed)
		}
	}
	_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{AddFunc: handle, UpdateFunc: func(_, after any) { handle(after) }})
	return err
}

// installPolicies adds what a default installation makes each write pay.
func (a *arena) installPolicies(ctx context.Context) error {
	for pattern, kind := range map[string]client.Object{"*policy.yaml": &admissionv1.ValidatingAdmissionPolicy{}, "*binding.yaml": &admissionv1.ValidatingAdmissionPolicyBinding{}} {
		files, _ := filepath.Glob(filepath.Join("config", "admission", pattern)) // Both patterns are valid.
		for _, file := range files {
			object := kind.DeepCopyObject().(client.Object)
			text, err := os.ReadFile(file)
			if err := errors.Join(err, yaml.UnmarshalStrict(text, object)); err != nil {
				return err
			}
			if err := a.Create(ctx, object); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *arena) noteChange(object client.Object) {
	a.lastChange.Store(new(time.Now()))
	if strings.HasPrefix(object.GetName(), "burst") {
		a.burstChanges.Add(1)
	}
}

func (a *arena) seeRun(run client.Object) {
	a.noteChange(run)
	if a.succeeded(run) {
		waiter, _ := a.waiters.LoadAndDelete(run.GetName())
		if done, ok := waiter.(chan time.Time); ok {
			done <- time.Now()
		}
	}
}

// open starts the contender, and returns when it has served a first run.
func (a *arena) open(ctx context.Context) (err error) {
	if a.model != nil {
		if err := a.runModel(ctx, a.model); err != nil {
			return err
		}
	}
	a.controller, err = startProcess(ctx, a.command, a.kubeconfig)
	if err != nil {
		return err
	}
	_, err = a.complete(ctx, "first", 1)
	return err
}

// complete creates runs, and returns the time from the first create to the last success.
func (a *arena) complete(ctx context.Context, prefix string, runs int) (time.Duration, error) {
	began := time.Now()
	successes, err := a.awaitSuccesses(ctx, runs, func(i int) client.Object { return a.run(fmt.Sprint(prefix, "-", i), exitAtOnce) })
	if err != nil {
		return 0, err
	}
	return successes[runs-1].Sub(began), nil
}

// awaitSuccesses creates runs, and returns the times of their successes, in order.
func (a *arena) awaitSuccesses(ctx context.Context, runs int, build func(i int) client.Object) ([]time.Time, error) {
	done := make(chan time.Time, runs)
	if err := inParallel(ctx, runs, func(i int) error {
		run := build(i)
		a.waiters.Store(run.GetName(), done)
		return a.Create(ctx, run)
	}); err != nil {
		return nil, err
	}
	successes := make([]time.Time, runs)
	for i := range successes {
		select {
		case successes[i] = <-done:
		case <-a.controller.exited:
			return nil, a.controller.failure()
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return successes, nil
}

func inParallel(ctx context.Context, n int, do func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(clients)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}
