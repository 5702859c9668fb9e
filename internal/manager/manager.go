// Package manager assembles what the reconciler runs in: caches, probes and leader election.
package manager

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/leaderelection"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/filters"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/runengine/runengine/api/v1alpha1"
)

// syncPatience is ample for reading several hundred thousand objects.
const syncPatience = 15 * time.Minute

// Options are the manager's flags.
type Options struct {
	// Namespaces is empty to watch all.
	Namespaces []string
	// Selector is nil to serve all engines. Only LeaderElect keeps two whose selectors overlap apart.
	Selector                labels.Selector
	LeaderElect             bool
	LeaderElectionNamespace string
	// The addresses turn their server off if they are empty or "0".
	MetricsAddress string
	ProbeAddress   string
	PprofAddress   string
	// MetricsCertDir is empty for a self-signed certificate.
	MetricsCertDir string
}

// New returns a manager with no controller yet.
func New(restConfig *rest.Config, opts Options) (manager.Manager, error) {
	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), v1alpha1.AddToScheme(scheme)); err != nil {
		return nil, fmt.Errorf("building the scheme: %w", err)
	}
	term := &term{now: time.Now}
	if opts.LeaderElect {
		restConfig = term.confine(restConfig)
	}
	caches, err := cacheOptions(restConfig, opts.Namespaces)
	if err != nil {
		return nil, err
	}
	if opts.Selector != nil {
		caches.ByObject[&v1alpha1.RunEngine{}] = cache.ByObject{Label: opts.Selector}
	}
	mgr, err := manager.New(restConfig, manager.Options{
		Scheme:                              scheme,
		Cache:                               caches,
		Controller:                          config.Controller{CacheSyncTimeout: syncPatience},
		Client:                              client.Options{FieldOwner: name},
		Metrics:                             metricsOptions(opts),
		HealthProbeBindAddress:              opts.ProbeAddress,
		PprofBindAddress:                    opts.PprofAddress,
		LeaderElection:                      opts.LeaderElect,
		LeaderElectionID:                    LeaseName(opts.Selector),
		LeaderElectionResourceLockInterface: term,
		LeaseDuration:                       new(leaseDuration),
		RenewDeadline:                       new(renewDeadline),
		RetryPeriod:                         new(retryPeriod),
		LeaderElectionReleaseOnCancel:       true,
	})
	if err != nil {
		return nil, fmt.Errorf("creating the manager: %w", err)
	}
	// The lock sends its events through the manager, so it comes second.
	term.Interface, err = leaderelection.NewResourceLock(rest.CopyConfig(restConfig), mgr, leaderelection.Options{
		LeaderElection:          opts.LeaderElect,
		LeaderElectionID:        LeaseName(opts.Selector),
		LeaderElectionNamespace: opts.LeaderElectionNamespace,
		RenewDeadline:           renewDeadline,
	})
	if err != nil {
		return nil, fmt.Errorf("setting up leader election: %w", err)
	}
	if lease, elects := term.Interface.(*resourcelock.LeaseLock); elects {
		term.Interface = newExclusiveLock(lease, opts.Selector)
	}
	if err := awaitCRDs(mgr.GetRESTMapper(), crdPatience); err != nil {
		return nil, err
	}
	if err := errors.Join(mgr.AddHealthzCheck("ping", healthz.Ping), mgr.AddReadyzCheck("caches", synced(mgr.GetCache()))); err != nil {
		return nil, fmt.Errorf("adding the probes: %w", err)
	}
	return mgr, nil
}

// Run runs a manager until ctx ends. Its own Start never returns if that happens before
// the caches have synced, as when it lacks a right.
func Run(ctx context.Context, mgr manager.Manager) error {
	stopped, synced := make(chan error, 1), make(chan bool, 1)
	go func() { stopped <- mgr.Start(ctx) }()
	go func() { synced <- mgr.GetCache().WaitForCacheSync(ctx) }()
	select {
	case err := <-stopped:
		return err
	case ok := <-synced:
		if !ok {
			return ctx.Err()
		}
		return <-stopped
	}
}

func metricsOptions(opts Options) metricsserver.Options {
	return metricsserver.Options{
		BindAddress:    cmp.Or(opts.MetricsAddress, "0"),
		SecureServing:  true,
		CertDir:        opts.MetricsCertDir,
		FilterProvider: filters.WithAuthenticationAndAuthorization,
	}
}

func synced(caches cache.Cache) healthz.Checker {
	return func(call *http.Request) error {
		ctx, cancel := context.WithTimeout(call.Context(), 500*time.Millisecond)
		defer cancel()
		if !caches.WaitForCacheSync(ctx) {
			return errors.New("the caches have not synced")
		}
		return nil
	}
}
