package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// WorkersSpec gives each attempt several runner pods, which are called workers.
//
// +kubebuilder:validation:XValidation:rule="self.?tolerateFailures.orValue(0) < self.count",fieldPath=".tolerateFailures",message="at least one worker must succeed: make tolerateFailures less than count"
type WorkersSpec struct {
	// count is how many, from 1 to 100. Each gets RUNENGINE_WORKER, from 0, and RUNENGINE_WORKERS.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100
	// +required
	Count int32 `json:"count"`

	// startTogether starts no runner until every pod is on a node with its images. If one
	// never gets there, none starts.
	// +optional
	StartTogether bool `json:"startTogether,omitempty"`

	// tolerateFailures is how many workers may fail. One more ends them all.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=99
	// +optional
	TolerateFailures int32 `json:"tolerateFailures,omitempty"`
}

// WorkerState is how far a worker has come.
type WorkerState string

const (
	// WorkerPending means that its runner has not started, and that it may have no pod yet.
	WorkerPending WorkerState = "Pending"
	// WorkerReady means that it only waits for the others, under startTogether.
	WorkerReady WorkerState = "Ready"
	// WorkerRunning means that its runner has started.
	WorkerRunning WorkerState = "Running"
	// WorkerEnded means that it has its outcome.
	WorkerEnded WorkerState = "Ended"
)

// WorkerStatus is one runner pod of an attempt, and what became of it.
type WorkerStatus struct {
	// index counts from 0.
	// +required
	Index int32 `json:"index"`

	// state is Pending, Ready, Running or Ended.
	// +required
	State WorkerState `json:"state"`

	// podName is its pod, once that has been created.
	// +optional
	PodName string `json:"podName,omitempty"`

	// podUID tells that from any later pod of the same name.
	// +optional
	PodUID types.UID `json:"podUID,omitempty"`

	// node is where the pod was scheduled, cut to 64 bytes.
	// +optional
	Node string `json:"node,omitempty"`

	// mayHaveStarted is true once its work has started, or cannot be shown not to have.
	// +optional
	MayHaveStarted bool `json:"mayHaveStarted,omitempty"`

	// startTime is when its runner started.
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`

	// finishTime is when its runner exited.
	// +optional
	FinishTime *metav1.Time `json:"finishTime,omitempty"`

	// reason is its outcome, and is written once. It is Aborted if the attempt ended first.
	// +optional
	Reason Reason `json:"reason,omitempty"`

	// message is the end of the explanation of a failure.
	// +optional
	Message string `json:"message,omitempty"`

	// exitCode is its runner's, unless a work container failed first.
	// +optional
	ExitCode *int32 `json:"exitCode,omitempty"`

	// step is the first step that it has reported as Failed, or else as Running.
	// +optional
	Step string `json:"step,omitempty"`

	// outputs are those that it has reported, as far as they fit into its equal share of 16 KiB.
	// +optional
	Outputs map[string]string `json:"outputs,omitempty"`
}

// Guard is a container of the template that watches the run. If it exits or restarts while
// the runner runs, the run ends as Failed/GuardTripped.
type Guard struct {
	// container names one of the template's containers or native sidecars, other than the runner.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +required
	Container string `json:"container"`
}
