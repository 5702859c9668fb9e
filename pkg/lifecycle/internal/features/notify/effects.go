package notify

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/notify/delivery"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

// markNotified stores in a request's status which sinks know of it. It is a type of its own, so
// that its failure does not keep a run from claiming its request.
type markNotified effect.StoreRequestStatus

func (e markNotified) Apply(ctx context.Context, p *effect.Pass) error {
	return effect.StoreRequestStatus(e).Apply(ctx, p)
}

// readSeriesOutcome reads the metadata of a series' records. Without an answer, the engine goes by its own runs.
type readSeriesOutcome struct{ series string }

func (e readSeriesOutcome) Apply(ctx context.Context, p *effect.Pass) error {
	ctx, cancel := context.WithTimeout(ctx, seriesReadTimeout)
	defer cancel()
	records := &metav1.PartialObjectMetadataList{}
	records.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.KindRunRecord + "List"))
	if err := p.Live.List(ctx, records, client.InNamespace(p.Engine.Namespace), client.MatchingLabels{v1alpha1.LabelSeries: runner.EngineLabel(e.series)}); err != nil {
		log.FromContext(ctx).Error(err, "Cannot tell from the records whether the series has recovered")
	}
	latest := snapshot.Edit[seriesOutcome](&p.Parts)
	latest.read = true
	telling := slices.DeleteFunc(records.Items, func(found metav1.PartialObjectMetadata) bool {
		terms, _ := record.TermsOf(&found)
		return !terms.Failed && !terms.Mended
	})
	if len(telling) > 0 {
		last := slices.MaxFunc(telling, func(a, b metav1.PartialObjectMetadata) int { return record.CompareInSeries(&a, &b) })
		terms, _ := record.TermsOf(&last)
		latest.engine, latest.time, latest.failed = types.UID(last.Labels[v1alpha1.LabelRecordOf]), terms.Written, terms.Failed
	}
	return nil
}

// Services are the feature's. A test may replace them before the first pass.
type Services struct{ Deliverer Deliverer }

// Deliverer sends notifications outside the passes. The package delivery has the one that is not a test's.
type Deliverer interface {
	Sync(engine *v1alpha1.RunEngine, owed []notification.News)
	Orphan(engine types.NamespacedName)
	Progress(engine types.NamespacedName) delivery.Deliveries
}

func setUp(h *host.Host) error {
	deliverer := delivery.New(h.Settings.Sinks, h.Cluster.Recorder)
	snapshot.Edit[Services](&h.Cluster.Services).Deliverer = deliverer
	h.OnStart(func(ctx context.Context) { deliverer.Start(ctx, h.Cluster.Wake) })
	return nil
}

func observe(_ context.Context, p *effect.Pass) error {
	if progress := snapshot.Get[Services](p.Services).Deliverer.Progress(p.Key); progress != nil {
		*snapshot.Edit[delivery.Deliveries](&p.Parts) = progress
	}
	return nil
}

// handOver goes by what is stored. It takes the cache's requests, so that the deliverer
// remembers one that it is done with until no later pass can find it unmarked.
func handOver(p *effect.Pass) {
	if deliverer := snapshot.Get[Services](p.Services).Deliverer; p.Engine == nil {
		deliverer.Orphan(p.Key)
	} else {
		deliverer.Sync(p.Engine, notification.Owed(p.Engine, p.Requests))
	}
}
