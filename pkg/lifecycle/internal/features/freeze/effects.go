package freeze

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/apicall"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// +kubebuilder:rbac:groups=runengine.dev,resources=runfreezes,verbs=list;watch

// Services has the cache of freezes. Without one, each pass that needs them asks the API server.
type Services struct {
	// Cached is false for a namespace that is not being watched just now.
	Cached func(namespace string) (freezes []v1alpha1.RunFreeze, watched bool)
}

// withClusterNamespace adds the namespace whose freezes are for all, if the manager has one.
func withClusterNamespace(settings snapshot.Settings, namespaces ...string) []string {
	if cluster := settings.ClusterLockNamespace; cluster != "" && !slices.Contains(namespaces, cluster) {
		return append(slices.Clip(namespaces), cluster)
	}
	return namespaces
}

type sharedReads = apicall.Batches[struct{}, []v1alpha1.RunFreeze]

// readFreezes gets all that were stored when it was called.
type readFreezes struct{}

func (readFreezes) Apply(ctx context.Context, p *effect.Pass) error {
	// Side by side, as the API server may make each wait for news from its storage.
	namespaces, reads := withClusterNamespace(p.Settings, p.Key.Namespace), snapshot.Edit[sharedReads](&p.Services)
	lists, group := make([][]v1alpha1.RunFreeze, len(namespaces)), errgroup.Group{}
	group.SetLimit(p.Parallelism)
	for i, namespace := range namespaces {
		group.Go(func() (err error) {
			lists[i], err = reads.Read(ctx, namespace, struct{}{}, func([]struct{}) ([]v1alpha1.RunFreeze, error) {
				var list v1alpha1.RunFreezeList
				err := p.Live.List(ctx, &list, client.InNamespace(namespace))
				return list.Items, err
			})
			if err != nil {
				return fmt.Errorf("reading the freezes of namespace %s: %w", namespace, effect.OfOwnResource(err))
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	known := snapshot.Edit[known](&p.Parts)
	known.stored, known.read = slices.Concat(lists...), true
	return nil
}

// holdable has the form NAMESPACE/NAME, as only such a key can be looked up in all namespaces.
const holdable = "any/holdable"

var (
	indexOfHoldable = host.IndexOf(&v1alpha1.RunEngine{}, "holdable", func(engine *v1alpha1.RunEngine) string {
		status := &engine.Status
		return text.OnlyIf(status.Phase == v1alpha1.PhaseInitialized || status.Phase == v1alpha1.PhaseRunning && status.Queue != nil, holdable)
	})
	indexOfHeldTicks = host.IndexOf(&v1alpha1.RunEngine{}, "heldFor", heldFor)
)

func observe(ctx context.Context, p *effect.Pass) error {
	if cached := snapshot.Get[Services](p.Services).Cached; cached != nil {
		seen := known{watched: true}
		for _, namespace := range withClusterNamespace(p.Settings, p.Key.Namespace) {
			freezes, watched := cached(namespace)
			seen.cached, seen.watched = append(seen.cached, freezes...), seen.watched && watched
		}
		*snapshot.Edit[known](&p.Parts) = seen
	}
	cronJob := heldFor(p.Engine)
	if cronJob == "" {
		return nil
	}
	var ticks v1alpha1.RunEngineList
	if err := p.Client.List(ctx, &ticks, client.InNamespace(p.Key.Namespace), client.MatchingFields{indexOfHeldTicks.Name: cronJob}, client.UnsafeDisableDeepCopy); err != nil {
		return fmt.Errorf("listing the cache: %w", err)
	}
	*snapshot.Edit[heldTicks](&p.Parts) = ticks.Items
	return nil
}
