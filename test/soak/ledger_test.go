//go:build e2e

package soak

import (
	"context"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// ledger keeps, for each engine, what its user asked for and all that its status ever claimed.
type ledger struct {
	mutex    sync.Mutex
	accounts map[string]*account
	watcher  *watchtools.RetryWatcher
}

func openLedger(ctx context.Context, api client.WithWatch, namespace string) (*ledger, error) {
	var empty v1alpha1.RunEngineList
	if err := api.List(ctx, &empty, client.InNamespace(namespace)); err != nil {
		return nil, err
	}
	watcher, err := watchtools.NewRetryWatcherWithContext(ctx, empty.ResourceVersion, &cache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return api.Watch(ctx, &empty, &client.ListOptions{Namespace: namespace, Raw: &options})
		},
	})
	if err != nil {
		return nil, err
	}
	l := &ledger{accounts: map[string]*account{}, watcher: watcher}
	go func() {
		for event := range watcher.ResultChan() {
			if engine, ok := event.Object.(*v1alpha1.RunEngine); ok {
				l.note(engine.Name, func(a *account) { a.noteStatus(engine.Status) })
			}
		}
	}()
	return l, nil
}

func (l *ledger) note(engine string, change func(*account)) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.accounts[engine] == nil {
		l.accounts[engine] = &account{}
	}
	change(l.accounts[engine])
}

func (a *account) noteStatus(status v1alpha1.RunEngineStatus) {
	add := func(c claim) {
		if c.run > 0 && c.phase.Final() && !slices.Contains(a.claims, c) {
			a.claims = append(a.claims, c)
		}
	}
	if enginestate.GaveUp(&status) && !slices.Contains(a.givenUp, status.Run) {
		a.givenUp = append(a.givenUp, status.Run)
	}
	if status.Reason == v1alpha1.ReasonWaitingForLock && !slices.Contains(a.waited, status.Run) {
		a.waited = append(a.waited, status.Run)
	}
	for _, past := range status.History {
		add(claim{past.Run, past.Phase, past.Reason, past.LeftBehind != ""})
	}
	add(claim{status.Run, status.Phase, status.Reason, enginestate.Unclean(&status)})
}

func (l *ledger) gaveUpOn(engine string, run int32) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Contains(l.accounts[engine].givenUp, run)
}

func (l *ledger) runs() (total int) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, a := range l.accounts {
		total += len(a.claims)
	}
	return total
}

func (l *ledger) close() map[string]account {
	l.watcher.Stop()
	l.mutex.Lock()
	defer l.mutex.Unlock()
	accounts := map[string]account{}
	for engine, a := range l.accounts {
		accounts[engine] = *a
	}
	return accounts
}
