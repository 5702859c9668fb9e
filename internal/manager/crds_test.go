package manager

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// lateMapper knows no kind for so many lookups.
type lateMapper struct {
	meta.RESTMapper
	misses int
}

func (m *lateMapper) RESTMapping(kind schema.GroupKind, _ ...string) (*meta.RESTMapping, error) {
	m.misses--
	if m.misses >= 0 {
		return nil, &meta.NoKindMatchError{GroupKind: kind}
	}
	return &meta.RESTMapping{}, nil
}

func TestAManagerWaitsForCRDsThatAreBeingInstalled(t *testing.T) {
	if err := awaitCRDs(&lateMapper{misses: 3}, 0); err != nil {
		t.Errorf("late CRDs give %v", err)
	}
	if err := awaitCRDs(&lateMapper{misses: crdLookups}, 0); err == nil || !strings.Contains(err.Error(), "the RunEngine CRD is not installed") {
		t.Errorf("missing CRDs give %v", err)
	}
}
