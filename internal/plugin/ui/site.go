package ui

import (
	"context"
	"sync/atomic"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// clockDelay is how often a page is written again with no change, to keep its ages current.
const clockDelay = time.Second

// Options say what the page shows and allows.
type Options struct {
	// Context names the cluster on the page.
	Context string
	// OneNamespace keeps the overview to the client's namespace.
	OneNamespace bool
	// ReadOnly refuses every action.
	ReadOnly bool
	// Connection goes into the commands that the page suggests.
	Connection describe.Connection
}

// site is what all pages share.
type site struct {
	Options
	client   *cluster.Client
	caller   caller
	engines  mirror[*v1alpha1.RunEngine, *v1alpha1.RunEngineList]
	requests mirror[*v1alpha1.RunRequest, *v1alpha1.RunRequestList]
	locks    mirror[*v1alpha1.RunLock, *v1alpha1.RunLockList]
	jobs     mirror[*batchv1.Job, *batchv1.JobList]
	// unmirrored are for a caller whose role names its engines.
	unmirrored answers[types.NamespacedName, *v1alpha1.RunEngine]
	// changes counts those of all mirrors.
	changes atomic.Uint64
}

func newSite(client *cluster.Client, options Options) *site {
	s := &site{Options: options, client: client, caller: newCaller(client)}
	s.engines.changes, s.requests.changes, s.locks.changes, s.jobs.changes = &s.changes, &s.changes, &s.changes, &s.changes
	s.engines.in = func(namespace string) follow.ListerWatcher[*v1alpha1.RunEngineList] {
		return client.In(namespace).Engines
	}
	s.requests.in = func(namespace string) follow.ListerWatcher[*v1alpha1.RunRequestList] {
		return client.In(namespace).Requests
	}
	s.locks.in = func(namespace string) follow.ListerWatcher[*v1alpha1.RunLockList] { return client.In(namespace).Locks }
	s.jobs.in = func(namespace string) follow.ListerWatcher[*batchv1.JobList] { return client.Batch.Jobs(namespace) }
	s.jobs.trim = func(job *batchv1.Job) {
		job.Spec = batchv1.JobSpec{ManagedBy: job.Spec.ManagedBy, Suspend: job.Spec.Suspend}
	}
	s.engines.trim = func(engine *v1alpha1.RunEngine) { engine.Spec.Template = nil }
	s.requests.selector = cluster.UnfinishedOrFailed
	s.unmirrored = newAnswers(clockDelay/2, func(ctx context.Context, key types.NamespacedName) (*v1alpha1.RunEngine, error) {
		return client.In(key.Namespace).GetEngine(ctx, key.Name)
	})
	return s
}

func (s *site) keepCurrent(ctx context.Context) {
	namespaces := []string{metav1.NamespaceAll, s.client.Namespace}
	if s.OneNamespace {
		namespaces = namespaces[1:]
	}
	go s.engines.keepCurrent(ctx, namespaces)
	go s.requests.keepCurrent(ctx, namespaces)
	go s.locks.keepCurrent(ctx, namespaces)
	go s.jobs.keepCurrent(ctx, namespaces)
}

// outage is nil while the cluster answers.
func (s *site) outage() error {
	if err := s.engines.failure(); isOutage(err) {
		return err
	}
	return nil
}

func (s *site) engine(ctx context.Context, key types.NamespacedName) (*v1alpha1.RunEngine, error) {
	if engine, found := s.engines.get(key); found {
		return engine, nil
	}
	if err := s.outage(); err != nil {
		return nil, err
	}
	return s.unmirrored.get(ctx, key)
}
