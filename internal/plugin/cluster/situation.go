package cluster

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/lockqueue"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/predict"
)

// situationTimeout keeps a slow read from holding up a stop. What has not come by then is said to be unknown.
const situationTimeout = 3 * time.Second

// Predict reads what the action's effect depends on, as far as the caller may.
func (c *Client) Predict(ctx context.Context, engine *v1alpha1.RunEngine, wish predict.Wish) (predict.Effect, error) {
	if err := predict.Check(engine, wish.Action); err != nil {
		return predict.Effect{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, situationTimeout)
	defer cancel()
	c, s := c.In(engine.Namespace), predict.Situation{Engine: engine}
	var reads sync.WaitGroup
	if !engine.Status.Phase.Final() && wish.Action != predict.Start && wish.Action != predict.Approve {
		reads.Go(func() { s.Pods, s.PodsRead = c.livePods(ctx, engine) })
	}
	s.RequestsRead = !enginestate.TakesRequests(engine)
	if !s.RequestsRead {
		reads.Go(func() {
			requests, err := c.UnfinishedRequests(ctx, engine.Name)
			s.Requests, s.RequestsRead = requests, err == nil
		})
	}
	if wish.Action != predict.Stop && wish.Action != predict.Kill {
		reads.Go(func() { s.Freezes, s.Lock, s.Unread = c.readHolds(ctx, engine) })
	}
	reads.Wait()
	s.Now = time.Now()
	return predict.Of(s, wish)
}

func (c *Client) livePods(ctx context.Context, engine *v1alpha1.RunEngine) (_ []corev1.Pod, read bool) {
	pods, err := c.Pods.List(ctx, metav1.ListOptions{
		LabelSelector: v1alpha1.LabelEngineUID + "=" + string(engine.UID), FieldSelector: "status.phase!=Succeeded,status.phase!=Failed",
	})
	if err != nil {
		return nil, false
	}
	return pods.Items, true
}

// readHolds names what it could not read.
func (c *Client) readHolds(ctx context.Context, engine *v1alpha1.RunEngine) (freezes []v1alpha1.RunFreeze, lock *v1alpha1.RunLock, unread []string) {
	freezes, err := c.ListFreezes(ctx)
	if err != nil && !errors.Is(err, errNoFreezesCRD) {
		unread = append(unread, "the freezes of namespace "+c.Namespace)
	}
	ofCluster := c.clusterNamespaceFor(ctx, engine)
	if ofCluster != c.Namespace {
		forAll, err := c.freezesIn(ctx, ofCluster)
		if err != nil {
			unread = append(unread, "the freezes for all namespaces")
		}
		freezes = append(freezes, forAll...)
	}
	if wanted := engine.Spec.Lock; wanted != nil {
		lock, err = c.lockAt(ctx, lockqueue.Key(wanted, engine.Namespace, ofCluster))
		if err != nil {
			unread = append(unread, "lock "+wanted.Name)
		}
	}
	return freezes, lock, unread
}

var errPlaceUnknown = errors.New("the manager's namespace for all is not known")

// clusterNamespaceFor is empty if that cannot be found, or if there are several releases and nothing says which serves the engine.
func (c *Client) clusterNamespaceFor(ctx context.Context, engine *v1alpha1.RunEngine) string {
	if lock := engine.Status.Lock; lock != nil && lock.Namespace != engine.Namespace {
		return lock.Namespace
	}
	if namespaces := c.recentClusterNamespaces(ctx); len(namespaces) == 1 {
		return namespaces[0]
	}
	return ""
}

// recentAnswer spares a command for many engines a list of all Deployments for each.
type recentAnswer struct {
	mu         sync.Mutex
	namespaces []string
	until      time.Time
}

// recentClusterNamespaces is empty if they cannot be found.
func (c *Client) recentClusterNamespaces(ctx context.Context) []string {
	c.recent.mu.Lock()
	defer c.recent.mu.Unlock()
	if time.Now().After(c.recent.until) {
		c.recent.namespaces, _ = c.ClusterNamespaces(ctx)
		c.recent.until = time.Now().Add(10 * time.Second)
	}
	return c.recent.namespaces
}

func (c *Client) freezesIn(ctx context.Context, namespace string) ([]v1alpha1.RunFreeze, error) {
	if namespace == "" {
		return nil, errPlaceUnknown
	}
	return c.In(namespace).ListFreezes(ctx)
}

// lockAt is nil if nobody holds it or waits for it.
func (c *Client) lockAt(ctx context.Context, key types.NamespacedName) (*v1alpha1.RunLock, error) {
	if key.Namespace == "" {
		return nil, errPlaceUnknown
	}
	lock, err := c.In(key.Namespace).Locks.Get(ctx, key.Name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		return nil, nil
	case err != nil:
		return nil, err
	}
	return lock, nil
}

// PredictThaw does without the engines and the other freezes that it cannot list in time.
func (c *Client) PredictThaw(ctx context.Context, lifted ...v1alpha1.RunFreeze) predict.Words {
	ctx, cancel := context.WithTimeout(ctx, situationTimeout)
	defer cancel()
	ofCluster, reach := c.recentClusterNamespaces(ctx), c.In(lifted[0].Namespace)
	if slices.ContainsFunc(lifted, func(f v1alpha1.RunFreeze) bool { return slices.Contains(ofCluster, f.Namespace) }) {
		reach = c.In(metav1.NamespaceAll)
	}
	var held []*v1alpha1.RunEngine
	_, err := follow.List(ctx, follow.Select(reach.Engines, metav1.ListOptions{}), follow.ObjectsPerPage, func(engine *v1alpha1.RunEngine) {
		if enginestate.Frozen(&engine.Status) != nil {
			held = append(held, engine)
		}
	})
	listed := map[string][]v1alpha1.RunFreeze{}
	words := predict.OfThaw(lifted, held, func(namespace string) (all []v1alpha1.RunFreeze) {
		for _, place := range append([]string{namespace}, ofCluster...) {
			if _, known := listed[place]; !known {
				listed[place], _ = c.In(place).ListFreezes(ctx)
			}
			all = append(all, listed[place]...)
		}
		return all
	}, time.Now())
	if err != nil {
		words.Sentences = append(words.Sentences, predict.NotChecked("which runs are held"))
	}
	return words
}
