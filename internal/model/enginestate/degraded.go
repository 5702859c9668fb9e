package enginestate

import (
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

const defaultDegradedAfterSeconds = 300

// DegradedAfter is how long the engine's run may be kept from starting before that is told.
func DegradedAfter(spec *v1alpha1.RunEngineSpec) time.Duration {
	return time.Duration(ptr.Deref(spec.DegradedAfterSeconds, defaultDegradedAfterSeconds)) * time.Second
}
