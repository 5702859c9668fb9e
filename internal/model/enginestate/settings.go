package enginestate

import (
	"cmp"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
)

// PresentSettings are those that a run would have if it began now.
func PresentSettings(engine *v1alpha1.RunEngine) v1alpha1.RunSettings {
	spec, cleanup := &engine.Spec, &engine.Spec.Cleanup
	teardown := ptr.Deref(cleanup.Teardown, v1alpha1.Teardown{})
	settings := v1alpha1.RunSettings{
		Once: Once(spec), FailFast: spec.FailFast, RepeatInit: spec.Retry.RepeatInit, Targets: len(spec.Targets) > 0,
		Policy: cleanup.Policy, Mode: cleanup.Mode, GracePeriodSeconds: cleanup.GracePeriodSeconds, StuckAfterSeconds: cleanup.StuckAfterSeconds,
		Resources: cleanup.Resources, TeardownTimeoutSeconds: teardown.TimeoutSeconds, HoldDeletion: teardown.HoldDeletion,
	}
	if series := Series(engine); series != engine.Name {
		settings.Series = series
	}
	return settings
}

// Settings are those of the run in the status. A run from a release that stored none ends by the rules
// of that release: it follows the spec, and has neither once nor a hold on its deletion unless that asks.
func Settings(engine *v1alpha1.RunEngine, status *v1alpha1.RunEngineStatus) v1alpha1.RunSettings {
	if status.Settings != nil {
		return *status.Settings
	}
	settings := PresentSettings(engine)
	settings.Series, settings.Targets = "", false
	settings.Once, settings.HoldDeletion = ptr.Deref(engine.Spec.Once, false), new(ptr.Deref(settings.HoldDeletion, false))
	return settings
}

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
