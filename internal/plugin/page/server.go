// Package page serves the plugin's page on loopback, with the caller's own rights. The server writes all
// HTML; the page's scripts only keep it current, ask before an action, and show a long log.
package page

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
	"k8s.io/utils/lru"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/page/action"
	"github.com/runengine/runengine/internal/plugin/page/runlog"
)

// clockDelay is how often a page is written again with no change, to keep its ages current.
const clockDelay = time.Second

// answerLifetime is how long the page takes to notice that a right was given or taken.
const answerLifetime = 15 * time.Second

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

// Server is the page on a port of its own, with what all its views share.
type Server struct {
	Options
	listener net.Listener
	token    string
	client   *cluster.Client
	engines  mirror[*v1alpha1.RunEngine]
	requests mirror[*v1alpha1.RunRequest]
	locks    mirror[*v1alpha1.RunLock]
	freezes  mirror[*v1alpha1.RunFreeze]
	jobs     mirror[*batchv1.Job]
	records  recordedRuns
	// unmirrored are for a caller whose role names its engines.
	unmirrored answers[types.NamespacedName, *v1alpha1.RunEngine]
	// runs has a *runMemory for each cluster.RunRef.
	runs  *lru.Cache
	deeds action.Deeds
	logs  runlog.Keeper
	// names and rights are what the cluster says of the user. They only disable buttons: the API server decides each action.
	names  answers[struct{}, string]
	rights answers[right, bool]
	// changes counts those of all mirrors.
	changes atomic.Uint64
}

// Listen takes a port of 127.0.0.1, or any free one for 0. The client's namespace is the one
// to fall back on if the caller may not look at all.
func Listen(ctx context.Context, port uint16, client *cluster.Client, options Options) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if err != nil {
		return nil, fmt.Errorf("the page cannot be served: %w", err)
	}
	return newServer(listener, client, options), nil
}

// URL has the token, so whoever knows it acts as the caller.
func (s *Server) URL() string {
	return fmt.Sprintf("http://%s/%s/", s.listener.Addr(), s.token)
}

// Serve returns nil once the context has ended.
func (s *Server) Serve(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.keepCurrent(ctx)
	server := &http.Server{
		Handler:           guard{port: s.listener.Addr().(*net.TCPAddr).Port, token: s.token, readOnly: s.ReadOnly, next: s.routes(ctx)},
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
	}
	context.AfterFunc(ctx, func() { server.Close() })
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// routes are all that the page can do. No path or body is passed on to the API server.
func (s *Server) routes(serving context.Context) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", s.livePage(newOverview))
	mux.HandleFunc("GET /engine", s.livePage(newEnginePage))
	mux.HandleFunc("GET /run", s.livePage(newRunPage))
	mux.HandleFunc("GET /request", s.livePage(newRequestPage))
	mux.HandleFunc("GET /history", s.livePage(newHistoryPage))
	mux.HandleFunc("GET /log", s.streamLog)
	mux.HandleFunc("GET /log.txt", s.downloadLog)
	mux.HandleFunc("GET /file", s.downloadFile)
	mux.HandleFunc("GET /ask/{action}", s.serveStep(s.ask))
	mux.HandleFunc("POST /do/{action}", s.serveStep(s.do(serving)))
	mux.HandleFunc("GET /static/{file}", serveStatic)
	return mux
}

func newServer(listener net.Listener, client *cluster.Client, options Options) *Server {
	s := &Server{Options: options, listener: listener, token: rand.Text(), client: client, runs: lru.New(rememberedRuns)}
	s.engines.changes, s.requests.changes, s.locks.changes, s.freezes.changes, s.jobs.changes = &s.changes, &s.changes, &s.changes, &s.changes, &s.changes
	s.records.changes, s.deeds.Patience = &s.changes, action.DefaultPatience
	s.records.in = func(namespace string) *cache.ListWatch { return client.In(namespace).RecordMetadata() }
	all, open := metav1.ListOptions{}, metav1.ListOptions{FieldSelector: cluster.UnfinishedOrFailed}
	s.engines.in = func(namespace string) *cache.ListWatch { return follow.Select(client.In(namespace).Engines, all) }
	s.requests.in = func(namespace string) *cache.ListWatch { return follow.Select(client.In(namespace).Requests, open) }
	s.locks.in = func(namespace string) *cache.ListWatch { return follow.Select(client.In(namespace).Locks, all) }
	s.freezes.in = func(namespace string) *cache.ListWatch { return follow.Select(client.In(namespace).Freezes, all) }
	s.jobs.in = func(namespace string) *cache.ListWatch { return follow.Select(client.Batch.Jobs(namespace), all) }
	s.jobs.trim = func(job *batchv1.Job) {
		job.Spec = batchv1.JobSpec{ManagedBy: job.Spec.ManagedBy, Suspend: job.Spec.Suspend}
	}
	s.engines.trim = func(engine *v1alpha1.RunEngine) { engine.Spec.Template = nil }
	s.names = newAnswers(answerLifetime, func(ctx context.Context, _ struct{}) (string, error) { return client.WhoAmI(ctx) })
	s.rights = newAnswers(answerLifetime, func(ctx context.Context, r right) (bool, error) {
		return client.In(r.namespace).May(ctx, r.verb, r.resource, r.name)
	})
	s.unmirrored = newAnswers(clockDelay/2, func(ctx context.Context, key types.NamespacedName) (*v1alpha1.RunEngine, error) {
		return client.In(key.Namespace).GetEngine(ctx, key.Name)
	})
	return s
}

func (s *Server) keepCurrent(ctx context.Context) {
	namespaces := []string{metav1.NamespaceAll, s.client.Namespace}
	if s.OneNamespace {
		namespaces = namespaces[1:]
	}
	go s.engines.keepCurrent(ctx, namespaces)
	go s.requests.keepCurrent(ctx, namespaces)
	go s.locks.keepCurrent(ctx, namespaces)
	go s.freezes.keepCurrent(ctx, namespaces)
	go s.jobs.keepCurrent(ctx, namespaces)
	s.records.begin = sync.OnceFunc(func() { go s.records.keepCurrent(ctx, namespaces) })
}

// outage is nil while the cluster answers.
func (s *Server) outage() error {
	if err := s.engines.present().err; isOutage(err) {
		return err
	}
	return nil
}

func (s *Server) engine(ctx context.Context, key types.NamespacedName) (*v1alpha1.RunEngine, error) {
	if engine, found := s.engines.get(key); found {
		return engine, nil
	}
	if s.engines.present().covers(key.Namespace) {
		return nil, cluster.ErrNoEngine
	}
	return s.unmirrored.get(ctx, key)
}
