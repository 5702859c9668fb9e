package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Attempt is one runner pod, or one for each worker, and what became of that. Of several
// workers, it names the pod, exit code and output of the one that decided it.
type Attempt struct {
	// number counts the run's attempts from 1.
	// +required
	Number int32 `json:"number"`

	// step is the one that it is for, if steps have pods of their own.
	// +optional
	Step string `json:"step,omitempty"`

	// worker is the index of the worker whose end was the attempt's, if there is one.
	// +optional
	Worker *int32 `json:"worker,omitempty"`

	// podName is the runner pod, once it has been created.
	// +optional
	PodName string `json:"podName,omitempty"`

	// podUID tells the runner pod from any later pod of the same name.
	// +optional
	PodUID types.UID `json:"podUID,omitempty"`

	// node is where the pod was scheduled.
	// +optional
	Node string `json:"node,omitempty"`

	// image is the runner container's image.
	// +optional
	Image string `json:"image,omitempty"`

	// mayHaveStarted is true once the runner or a work container has started, or
	// cannot be shown not to have.
	// +optional
	MayHaveStarted bool `json:"mayHaveStarted,omitempty"`

	// startedInit is the last of the template's init containers that was seen to start.
	// Native sidecars do not count.
	// +optional
	StartedInit string `json:"startedInit,omitempty"`

	// finishedWork names a container or a pod whose work may be done, as it exited 0 or was lost.
	// +optional
	FinishedWork string `json:"finishedWork,omitempty"`

	// unreported is true if a runner was lost before it had reported on the engine's targets.
	// +optional
	Unreported bool `json:"unreported,omitempty"`

	// leftChanges is true if a step's pods have ended with a target Changed. The step is then not retried.
	// +optional
	LeftChanges bool `json:"leftChanges,omitempty"`

	// startTime is when the runner container started, or a work container before it.
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`

	// finishTime is when the runner ended. It is set once the whole pod is dead.
	// +optional
	FinishTime *metav1.Time `json:"finishTime,omitempty"`

	// reason is the attempt's outcome. It is written once.
	// +optional
	Reason Reason `json:"reason,omitempty"`

	// message explains the outcome.
	// +optional
	Message string `json:"message,omitempty"`

	// outcomeTime is when the outcome was fixed.
	// +optional
	OutcomeTime *metav1.Time `json:"outcomeTime,omitempty"`

	// podCheck is the rule that ended the attempt, if one did.
	// +optional
	PodCheck *FiredPodCheck `json:"podCheck,omitempty"`

	// ruling says what follows from its failure, if more than spec.retry has a say.
	// +optional
	Ruling Ruling `json:"ruling,omitempty"`

	// guard is the container that ended the attempt, if its reason is GuardTripped.
	// +optional
	Guard string `json:"guard,omitempty"`

	// exitCode is the runner container's, unless a work container failed first.
	// +optional
	ExitCode *int32 `json:"exitCode,omitempty"`

	// output is the runner's termination message. If an init or work container failed
	// first, or a guard tripped, it is that one's.
	// +optional
	Output string `json:"output,omitempty"`
}
