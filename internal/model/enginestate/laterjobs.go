package enginestate

import (
	"fmt"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
)

// StartJobOver ends the remedy for a Job that has failed.
const StartJobOver = "Then delete the Job and create it again."

// LeftSomething allows a teardown its ordinary tries. A deleted engine reads as unclean from the first that fails.
func LeftSomething(status *v1alpha1.RunEngineStatus) bool {
	try := ptr.Deref(status.Teardown, v1alpha1.TeardownStatus{})
	hasTries := try.State == v1alpha1.TeardownRunning && try.Try <= TeardownTries || try.State == v1alpha1.TeardownRetrying && try.Try < TeardownTries
	return Unclean(status) && (!hasTries || StuckOn(status) != "")
}

// BlocksLaterJobs is false once a person has acknowledged what the run left, or has let the engine go.
func BlocksLaterJobs(engine *v1alpha1.RunEngine) bool {
	status := &engine.Status
	if !LeftSomething(status) || status.Acknowledged {
		return false
	}
	holdsDeletion := HasFinalizer(engine) && engine.Spec.EngineState != v1alpha1.EngineStateKill && ptr.Deref(Settings(engine, status).HoldDeletion, true)
	return engine.DeletionTimestamp == nil || holdsDeletion
}

// BlockedSeries is the one whose Jobs the engine keeps from starting, if any. An engine with approval shares its runs with no other.
func BlockedSeries(engine *v1alpha1.RunEngine) string {
	if !BlocksLaterJobs(engine) || engine.Spec.Approval != nil {
		return ""
	}
	return SeriesOfRun(engine, &engine.Status)
}

// WhyJobIsBlocked has the remedy first, since what was left may be cut short.
func WhyJobIsBlocked(by *v1alpha1.RunEngine) string {
	return text.Paragraph(fmt.Sprintf("Nothing was started, because the earlier RunEngine %s has left something.", by.Name),
		HowToAcknowledge(by), StartJobOver, Condition(&by.Status, v1alpha1.ConditionCleanedUp).Message)
}

// HowToAcknowledge is for a Job's message.
func HowToAcknowledge(engine *v1alpha1.RunEngine) string {
	return fmt.Sprintf("Deal with that, and say so with \"kubectl runengine acknowledge %s --namespace %s\".", engine.Name, engine.Namespace)
}
