package notify

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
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
	slices.SortFunc(records.Items, func(a, b metav1.PartialObjectMetadata) int { return record.LaterFirst(&a, &b) })
	latest := snapshot.Edit[seriesOutcome](&p.Parts)
	latest.read = true
	for _, found := range records.Items {
		if terms, _ := record.TermsOf(&found); terms.Failed || terms.Mended {
			latest.engine, latest.time, latest.failed = types.UID(found.Labels[v1alpha1.LabelRecordOf]), terms.Written, terms.Failed
			break
		}
	}
	return nil
}
