package manager

import (
	"fmt"
	"time"

	"github.com/avast/retry-go/v4"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	// crdPatience is for an installation, where the manager can start before the API server serves the CRDs that came with it.
	crdPatience = 15 * time.Second
	crdLookups  = 30
)

// awaitCRDs is about the kinds that the manager watches. It leaves other errors to the caches, which try again.
func awaitCRDs(mapper meta.RESTMapper, patience time.Duration) error {
	return retry.Do(func() error {
		for _, watched := range []string{v1alpha1.Kind, v1alpha1.KindRunRequest} {
			if _, err := mapper.RESTMapping(v1alpha1.GroupVersion.WithKind(watched).GroupKind()); meta.IsNoMatchError(err) {
				return fmt.Errorf("the %s CRD is not installed: run kubectl apply -k config/crd", watched)
			}
		}
		return nil
	}, retry.Attempts(crdLookups), retry.Delay(patience/crdLookups), retry.DelayType(retry.FixedDelay), retry.LastErrorOnly(true))
}
