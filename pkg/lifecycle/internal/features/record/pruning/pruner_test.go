package pruning

import (
	"context"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/model/record"
)

// oneRecord is a cluster that has one record.
type oneRecord struct {
	client.Client
	terms   record.Terms
	deleted bool
}

func (c *oneRecord) meta() *metav1.ObjectMeta {
	return &metav1.ObjectMeta{Namespace: "shop", Name: "backup-1", Annotations: map[string]string{record.AnnotationTerms: c.terms.String()}}
}

func (c *oneRecord) List(_ context.Context, list client.ObjectList, _ ...client.ListOption) error {
	list.(*metav1.PartialObjectMetadataList).Items = []metav1.PartialObjectMetadata{{ObjectMeta: *c.meta()}}
	return nil
}

func (c *oneRecord) Delete(context.Context, client.Object, ...client.DeleteOption) error {
	c.deleted = true
	return nil
}

func TestRecordThatAnotherManagerHasWrittenSinceDoesNotExpire(t *testing.T) {
	for _, rewritten := range []bool{false, true} {
		cluster := &oneRecord{terms: record.Terms{Expires: time.Now().Add(-time.Second)}}
		p := New(cluster, cluster, nil, 1<<20)
		p.Shared = true
		p.list(t.Context())
		if rewritten {
			cluster.terms.Expires = time.Now().Add(time.Hour)
		}
		p.prune(t.Context())
		if cluster.deleted == rewritten {
			t.Errorf("rewritten: %v, deleted: %v", rewritten, cluster.deleted)
		}
	}
}
