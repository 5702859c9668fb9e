package integration

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"
	runtimeconfig "sigs.k8s.io/controller-runtime/pkg/config"
	runtimemanager "sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/runengine/runengine/internal/jobs"
	"github.com/runengine/runengine/internal/manager"
	"github.com/runengine/runengine/internal/manager/metrics"
	"github.com/runengine/runengine/pkg/lifecycle"
)

var errCrashed = errors.New("the manager crashed")

// testManager is the real manager, in this process, behind a wire that the test controls.
type testManager struct {
	*wire
	w       *world
	options lifecycle.Options
	cancel  context.CancelFunc
	stopped chan struct{}
	// acting is true once the present life has filled its caches.
	acting atomic.Bool
	// withheld is a resource that the test has left out of the manager's role on purpose.
	withheld string
	// elects makes the next life wait for the Lease.
	elects bool
	// servesJobs gives the next life the controller of Jobs.
	servesJobs bool
}

// addManager starts a manager. It takes part in no election, so two act as if both led.
func (w *world) addManager(options lifecycle.Options) *testManager {
	return w.launch(&testManager{options: options})
}

func (w *world) launch(m *testManager) *testManager {
	m.wire, m.w, m.options.Namespaces = newWire(), w, []string{w.namespace}
	// On a busy machine a write would else be late at random.
	m.options.RecordPatience = cmp.Or(m.options.RecordPatience, time.Minute)
	m.start()
	w.t.Cleanup(func() {
		m.stop()
		for _, denied := range filter(m.allCalls(), func(r call) bool { return r.denied && r.resource != m.withheld && r.resource != m.withheld+"/status" }) {
			w.t.Errorf("the manager's role does not allow %s", denied)
		}
	})
	if w.manager != nil {
		// A later manager stops before the world's audit.
		w.t.Cleanup(w.awaitTidiness)
	}
	return m
}

// start runs a manager with empty memory, and another after each crash.
func (m *testManager) start() {
	ctx, cancel := context.WithCancel(m.w.ctx)
	m.cancel, m.stopped = cancel, make(chan struct{})
	go func() {
		defer close(m.stopped)
		for ctx.Err() == nil {
			if err := m.live(ctx); err != nil {
				m.w.t.Errorf("the manager failed: %v", err)
				return
			}
		}
	}()
}

func (m *testManager) live(ctx context.Context) error {
	life, end := context.WithCancelCause(ctx)
	defer end(nil)
	config := rest.CopyConfig(managerConfig)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return &connection{wire: m.wire, next: next, life: life, end: end}
	})
	mgr, err := manager.New(config, manager.Options{
		Namespaces: []string{m.w.namespace}, Selector: m.options.Selector, LeaderElect: m.elects, LeaderElectionNamespace: m.w.namespace,
	})
	if err == nil {
		err = lifecycle.Setup(life, oneOfMany{mgr}, m.options)
	}
	if err == nil && m.servesJobs {
		err = jobs.Setup(oneOfMany{mgr}, jobs.Options{Namespaces: m.options.Namespaces, Selector: m.options.Selector})
	}
	if err == nil {
		err = mgr.Add(runtimemanager.RunnableFunc(func(context.Context) error { m.acting.Store(true); return nil }))
	}
	if err == nil {
		err = mgr.Start(life)
		m.acting.Store(false)
	}
	select {
	case <-life.Done():
		return nil
	default:
		return err
	}
}

// oneOfMany is a manager that shares its process with others. It gives up the two things
// that a process has only once: the controller's name, and the gauges of the census.
type oneOfMany struct {
	runtimemanager.Manager
}

func (m oneOfMany) GetControllerOptions() runtimeconfig.Controller {
	options := m.Manager.GetControllerOptions()
	options.SkipNameValidation = new(true)
	return options
}

func (m oneOfMany) Add(runnable runtimemanager.Runnable) error {
	switch runnable.(type) {
	case *metrics.Census, metrics.JobCensus:
		return nil
	}
	return m.Manager.Add(runnable)
}

// stop lets the caches fill first: controller-runtime never returns if it is cancelled before.
func (m *testManager) stop() {
	m.w.eventually("the manager to start", func() bool {
		select {
		case <-m.stopped:
			return true
		default:
			return m.acting.Load()
		}
	})
	m.cancel()
	<-m.stopped
}

func (m *testManager) restart() {
	m.stop()
	m.start()
}

// whileDown hides the changes from the manager, which sees only their result.
func (m *testManager) whileDown(changes func()) {
	m.stop()
	changes()
	m.start()
}
