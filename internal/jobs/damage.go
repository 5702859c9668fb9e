package jobs

import (
	"fmt"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// leftSomething allows a teardown its ordinary tries. A deleted engine reads as unclean from the first that fails.
func leftSomething(status *v1alpha1.RunEngineStatus) bool {
	try := ptr.Deref(status.Teardown, v1alpha1.TeardownStatus{})
	hasTries := try.State == v1alpha1.TeardownRunning && try.Try <= enginestate.TeardownTries ||
		try.State == v1alpha1.TeardownRetrying && try.Try < enginestate.TeardownTries
	return enginestate.Unclean(status) && (!hasTries || enginestate.StuckOn(status) != "")
}

func howToAcknowledge(engine *v1alpha1.RunEngine) string {
	return fmt.Sprintf("Deal with that, and say so with \"kubectl runengine acknowledge %s --namespace %s\".", engine.Name, engine.Namespace)
}
