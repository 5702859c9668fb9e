package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// WorkersSpec gives each attempt several runner pods, which are called workers.
//
// +kubebuilder:validation:XValidation:rule="[has(self.count), has(self.values), has(self.valuesFrom)].exists_one(given, given)",message="set one of count, values and valuesFrom"
// +kubebuilder:validation:XValidation:rule="!has(self.count) || self.?tolerateFailures.orValue(0) < self.count",fieldPath=".tolerateFailures",message="at least one worker must succeed: make tolerateFailures less than count"
// +kubebuilder:validation:XValidation:rule="!self.?startTogether.orValue(false) || !has(self.parallelism) && !has(self.canary)",fieldPath=".startTogether",message="workers that start together all run at once: remove parallelism and canary, or startTogether"
type WorkersSpec struct {
	// count is how many, from 1 to 100,000. Each gets RUNENGINE_WORKER, from 0, and RUNENGINE_WORKERS.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100000
	// +optional
	Count int32 `json:"count,omitempty"`

	// values has one for each worker, which gets it as RUNENGINE_VALUE. At most 10,000, all different.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=10000
	// +listType=atomic
	// +optional
	Values []string `json:"values,omitempty"`

	// valuesFrom names a text with one value on each line. It is read when the run begins.
	// +optional
	ValuesFrom *ValuesSource `json:"valuesFrom,omitempty"`

	// parallelism is how many workers run at once, 1,000 at most. The default is all that may.
	// An edit reaches a run that is under way.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000
	// +optional
	Parallelism int32 `json:"parallelism,omitempty"`

	// canary is how many workers must succeed before any other starts.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100000
	// +optional
	Canary int32 `json:"canary,omitempty"`

	// startTogether starts no runner until every pod is on a node with its images. If one
	// never gets there, none starts.
	// +optional
	StartTogether bool `json:"startTogether,omitempty"`

	// tolerateFailures is how many workers may fail. With one more, the run fails.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=99999
	// +optional
	TolerateFailures int32 `json:"tolerateFailures,omitempty"`

	// onFailure is for the other workers, once the run is going to fail: "Abort" ends them, "Drain" starts
	// no more, and "Continue" runs them all. The default is Abort if all run at once, and else Drain.
	// +optional
	OnFailure FailureAction `json:"onFailure,omitempty"`

	// survivesTeardown says that the teardown does not undo a worker's success, so that "continue" may skip it.
	// +optional
	SurvivesTeardown bool `json:"survivesTeardown,omitempty"`
}

// ValuesSource is where the workers' values come from.
// +kubebuilder:validation:XValidation:rule="has(self.configMapKeyRef) != has(self.parameter)",message="set one of configMapKeyRef and parameter"
type ValuesSource struct {
	// configMapKeyRef is a key of a ConfigMap in the engine's namespace. The run waits until it exists.
	// +optional
	ConfigMapKeyRef *ConfigMapKey `json:"configMapKeyRef,omitempty"`

	// parameter is the name of one of spec.parameters.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +optional
	Parameter string `json:"parameter,omitempty"`
}

// ConfigMapKey names one text in a ConfigMap.
type ConfigMapKey struct {
	// name is the ConfigMap's.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	// +required
	Name string `json:"name"`

	// key is the text's.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[-._a-zA-Z0-9]+$`
	// +required
	Key string `json:"key"`
}

// FailureAction is what becomes of the other workers when too many have failed.
// +kubebuilder:validation:Enum=Abort;Drain;Continue
type FailureAction string

// The values of workers.onFailure.
const (
	OnFailureAbort    FailureAction = "Abort"
	OnFailureDrain    FailureAction = "Drain"
	OnFailureContinue FailureAction = "Continue"
)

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
	// WorkerBackingOff means that its pod has failed, and that it will get another.
	WorkerBackingOff WorkerState = "BackingOff"
)

// WorkerStatus is one worker of an attempt, and what became of its latest pod.
type WorkerStatus struct {
	// index counts from 0.
	// +required
	Index int32 `json:"index"`

	// value is its RUNENGINE_VALUE, cut to 128 bytes.
	// +optional
	Value string `json:"value,omitempty"`

	// retry tells its pods apart. It rises with each.
	// +optional
	Retry int32 `json:"retry,omitempty"`

	// retries counts what it has spent of spec.retry's budgets.
	// +optional
	Retries RetryStatus `json:"retries,omitzero"`

	// state is Pending, Ready, Running, BackingOff or Ended.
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

	// initStarted is true once one of the template's init containers has.
	// +optional
	InitStarted bool `json:"initStarted,omitempty"`

	// notReady is true while its runner runs in a pod that is not ready.
	// +optional
	NotReady bool `json:"notReady,omitempty"`

	// closed is true once it has its outcome, and its pod is dead or gone.
	// +optional
	Closed bool `json:"closed,omitempty"`

	// unclear is true if it has not succeeded, and yet some or all of its work may be done.
	// +optional
	Unclear bool `json:"unclear,omitempty"`

	// ruling says what follows from its failure, if more than spec.retry has a say.
	// +optional
	Ruling Ruling `json:"ruling,omitempty"`

	// startTime is when its runner started.
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`

	// finishTime is when its runner exited, or else when its pod was found dead.
	// +optional
	FinishTime *metav1.Time `json:"finishTime,omitempty"`

	// reason is its outcome, and is written once for each pod. It is Aborted if the attempt ended first.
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

// Guard is a container that watches the run. If it exits or restarts while
// the runner runs, the run ends as Failed/GuardTripped.
type Guard struct {
	// container names one of the template's containers or native sidecars, other than the runner. With a tool, it is a new name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	// +required
	Container string `json:"container"`

	// tool is one of RunEngine's ready-made guards, such as [watch-http, "http://checkout/healthz"]. The
	// runner starts once its first check has passed.
	// +optional
	Tool Tool `json:"tool,omitempty"`
}
