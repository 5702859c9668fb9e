package enginestate

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Creator is empty if nothing names who has created the engine or the Job. The name that a copy came with is its original's.
func Creator(object metav1.Object) string {
	if isFromAnother(object) {
		return ""
	}
	return object.GetAnnotations()[v1alpha1.AnnotationCreatedBy]
}

// AskedBy is the value of v1alpha1.AnnotationAskedBy for that user's edit of this version of the engine.
func AskedBy(engine *v1alpha1.RunEngine, user string) string {
	return askedIn(engine, engine.Generation+1) + user
}

func askedIn(engine *v1alpha1.RunEngine, generation int64) string {
	return fmt.Sprintf("%s/%d/", engine.UID, generation)
}

// Asker is the user whose write has asked for a run that begins now. It is empty if that
// write had no name, or another edit has followed it, which may have taken its place.
func Asker(engine *v1alpha1.RunEngine, trigger v1alpha1.Trigger) string {
	generation := engine.Generation
	switch trigger {
	case v1alpha1.TriggerCreation:
		return Creator(engine)
	case v1alpha1.TriggerRestart, v1alpha1.TriggerContinue:
		// The manager's answer has made the present one.
		generation--
	case v1alpha1.TriggerSpecChange, v1alpha1.TriggerCorrection:
		// An earlier edit, or one of the PodTemplate, may be the cause.
		if engine.Spec.PodTemplateRef != nil || engine.Status.ObservedGeneration != generation-1 {
			return ""
		}
	case v1alpha1.TriggerResume, v1alpha1.TriggerRunID:
	default:
		return ""
	}
	if user, named := strings.CutPrefix(engine.Annotations[v1alpha1.AnnotationAskedBy], askedIn(engine, generation)); named {
		return user
	}
	return ""
}
