package machine

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// BeginRun is for the test that has all features, which import this package.
func BeginRun(v decide.View) {
	d := decision{Draft: decide.Draft{View: v}}
	d.beginRun(decide.Trigger{Kind: v1alpha1.TriggerCreation})
}
