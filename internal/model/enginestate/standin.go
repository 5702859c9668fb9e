package enginestate

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
)

// standInReasons are all that a stand-in can end with.
var standInReasons = []v1alpha1.Reason{
	v1alpha1.ReasonInvalidSpec, v1alpha1.ReasonUnsupportedField, v1alpha1.ReasonNameTaken, v1alpha1.ReasonSeriesUnclean,
	v1alpha1.ReasonEngineLost, v1alpha1.ReasonJobInterrupted,
}

// FailedJob is a Job that has failed with no engine to say so. A stand-in is an engine that runs
// nothing and fails in its place, so that the failure is listed, recorded and sent like any other.
type FailedJob struct {
	Name    string
	UID     types.UID
	Reason  v1alpha1.Reason
	Message string
}

// StandInName is the name that the stand-in of a Job has, if there is one.
func StandInName(job string, uid types.UID) string {
	return job + "-failed-" + digest.Of(uid)[:8]
}

// Annotations make an engine the Job's stand-in.
func (j FailedJob) Annotations() map[string]string {
	return map[string]string{
		v1alpha1.AnnotationFailedJob: j.Name + "/" + string(j.UID), v1alpha1.AnnotationJobReason: string(j.Reason), v1alpha1.AnnotationJobMessage: j.Message,
	}
}

// StandsInFor returns false for an engine that is no stand-in.
func StandsInFor(engine metav1.Object) (FailedJob, bool) {
	annotations := engine.GetAnnotations()
	name, uid, _ := strings.Cut(annotations[v1alpha1.AnnotationFailedJob], "/")
	job := FailedJob{name, types.UID(uid), v1alpha1.Reason(annotations[v1alpha1.AnnotationJobReason]), annotations[v1alpha1.AnnotationJobMessage]}
	return job, name != "" && uid != "" && slices.Contains(standInReasons, job.Reason)
}
