package enginestate

import (
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
)

const doneSuffix = "/done"

// AcknowledgementFor is a value of v1alpha1.AnnotationAcknowledge that the engine has not had.
func AcknowledgementFor(engine *v1alpha1.RunEngine, done bool) string {
	value := string(engine.UID) + "/" + engine.ResourceVersion
	if done {
		value += doneSuffix
	}
	return value
}

// AcknowledgementOn reads the annotation. The id is what status.observedAcknowledgement becomes once the manager has
// taken it. It is empty if there is none, or that is for an engine which this one was copied from.
func AcknowledgementOn(engine *v1alpha1.RunEngine) (id string, done bool) {
	value := engine.Annotations[v1alpha1.AnnotationAcknowledge]
	if !strings.HasPrefix(value, string(engine.UID)+"/") {
		return "", false
	}
	return digest.Of(value), strings.HasSuffix(value, doneSuffix)
}
