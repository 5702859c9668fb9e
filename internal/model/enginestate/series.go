package enginestate

import (
	"cmp"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Series is the one that a run would be of if it began now.
func Series(engine *v1alpha1.RunEngine) string {
	if engine.Spec.Approval != nil {
		return engine.Name
	}
	return cmp.Or(engine.Spec.Series, generatedSeries(engine), engine.Name)
}

// SeriesIsGuessed reports whether the series comes from generateName, which two different tasks may share.
func SeriesIsGuessed(engine *v1alpha1.RunEngine) bool {
	return engine.Spec.Series == "" && engine.Spec.Approval == nil && generatedSeries(engine) != ""
}

func generatedSeries(engine metav1.Object) string {
	return strings.TrimRight(engine.GetGenerateName(), "-.")
}

// SeriesOfRun is that of the run in the status.
func SeriesOfRun(engine *v1alpha1.RunEngine, status *v1alpha1.RunEngineStatus) string {
	return cmp.Or(ptr.Deref(status.Settings, v1alpha1.RunSettings{}).Series, engine.Name)
}

// Once reports whether a run that began now would have a marker.
func Once(spec *v1alpha1.RunEngineSpec) bool {
	return spec.RunID != "" && ptr.Deref(spec.Once, spec.Schedule == nil)
}
