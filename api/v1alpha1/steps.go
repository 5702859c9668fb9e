package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Step is a part of the work. With an image, a command, args or a tool, it runs in a pod of its
// own, which is the template with these fields over its runner container.
//
// +kubebuilder:validation:XValidation:rule="!has(self.tool) || !(has(self.image) || has(self.command) || has(self.args) || has(self.workers))",fieldPath=".tool",message="a tool runs in one pod, with its own image and command: remove image, command, args and workers, or tool"
// +kubebuilder:validation:XValidation:rule="has(self.image) || has(self.command) || has(self.args) || has(self.tool) || !(has(self.env) || has(self.resources) || has(self.workers) || has(self.retry) || has(self.timeoutSeconds) || has(self.survivesTeardown))",message="only a step with a pod of its own takes more than a name: give it an image, a command, args or a tool"
type Step struct {
	// name is made of letters, digits, dashes, underscores and dots.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9][-A-Za-z0-9_.]*$`
	// +required
	Name string `json:"name"`

	// image replaces the runner container's.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Image string `json:"image,omitempty"`

	// command replaces the runner container's command and args. At most 256 items.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Command []string `json:"command,omitempty"`

	// args replaces the runner container's. At most 256 items.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Args []string `json:"args,omitempty"`

	// tool is one of RunEngine's ready-made commands, such as [scale, deployment/cart, --to, "0"]. It
	// runs under the pod's ServiceAccount, and what it has changed is undone in a teardown.
	// +optional
	Tool Tool `json:"tool,omitempty"`

	// env is added over the runner container's variables and spec.env. At most 256.
	// +kubebuilder:validation:MaxItems=256
	// +listType=map
	// +listMapKey=name
	// +optional
	Env []corev1.EnvVar `json:"env,omitempty"`

	// resources replaces the runner container's.
	// +optional
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`

	// workers gives the step several pods, as spec.workers does an engine with no such steps.
	// +optional
	Workers *WorkersSpec `json:"workers,omitempty"`

	// retry takes the place of spec.retry, which otherwise counts for each step, except that a tool which has started is not retried. An edit reaches a run that is under way.
	// +kubebuilder:validation:XValidation:rule="!has(self.repeatInit)",message="the init containers are the template's: set spec.retry.repeatInit"
	// +optional
	Retry *RetrySpec `json:"retry,omitempty"`

	// timeoutSeconds limits the step, with its retries and the wait for its pods. Past it the run ends as Failed/TimedOut.
	// +kubebuilder:validation:Minimum=1
	// +optional
	TimeoutSeconds *int32 `json:"timeoutSeconds,omitempty"`

	// survivesTeardown says that neither the teardown nor cleanup.resources undoes the step, so that "continue" may skip it.
	// +optional
	SurvivesTeardown bool `json:"survivesTeardown,omitempty"`
}

// Tool is the name of a command in RunEngine's helper image, and its arguments.
// +kubebuilder:validation:MinItems=1
// +kubebuilder:validation:MaxItems=64
// +kubebuilder:validation:items:MaxLength=4096
// +listType=atomic
type Tool []string

// StepInputs is what a run's inputs have for a step with a pod of its own, besides what that pod is built from.
type StepInputs struct {
	// name is the step's.
	// +required
	Name string `json:"name"`

	// workers is what it has for those.
	// +optional
	Workers WorkerInputs `json:"workers,omitzero"`

	// parallelism is that of its workers when the run took its inputs.
	// +optional
	Parallelism int32 `json:"parallelism,omitempty"`

	// tool is true if it runs one.
	// +optional
	Tool bool `json:"tool,omitempty"`
}

// StepState is how far a step has come.
type StepState string

// A runner reports the first four. The manager gives the others to steps that a run leaves unfinished.
const (
	StepWaiting StepState = "Waiting"
	StepRunning StepState = "Running"
	StepPassed  StepState = "Passed"
	StepFailed  StepState = "Failed"
	StepAborted StepState = "Aborted"
	StepSkipped StepState = "Skipped"
)

// StepStatus is what is known of a step. Only one with a pod of its own has more than a name, a state and a message.
type StepStatus struct {
	// name is the step's.
	// +required
	Name string `json:"name"`

	// state is Waiting, Running, Passed or Failed. At the end, an unfinished step is Skipped
	// if the run completed or never came to its pod, and else Aborted.
	// +required
	State StepState `json:"state"`

	// message is the runner's remark, or else how the step's pod has failed.
	// +optional
	Message string `json:"message,omitempty"`

	// passedBefore is true if the step has passed in a run that this one continues.
	// +optional
	PassedBefore bool `json:"passedBefore,omitempty"`

	// attempts is how many of the run's were for this step.
	// +optional
	Attempts int32 `json:"attempts,omitempty"`

	// workers is how many it has, if it has any.
	// +optional
	Workers int32 `json:"workers,omitempty"`

	// workersDigest covers their count and their values.
	// +optional
	WorkersDigest string `json:"workersDigest,omitempty"`

	// leftForUndo is true if its tool has ended with a change in place, which the teardown undoes.
	// +optional
	LeftForUndo bool `json:"leftForUndo,omitempty"`

	// launchTime is when its first pod was due. Its timeoutSeconds counts from here.
	// +optional
	LaunchTime *metav1.Time `json:"launchTime,omitempty"`

	// startTime is when its first runner started.
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`

	// finishTime is when its last runner ended.
	// +optional
	FinishTime *metav1.Time `json:"finishTime,omitempty"`

	// outputs are what later steps get. With workers, each has one line for each worker. All steps together have 32 KiB.
	// +optional
	Outputs map[string]string `json:"outputs,omitempty"`

	// outputsLost is true if they did not fit. No later step then starts.
	// +optional
	OutputsLost bool `json:"outputsLost,omitempty"`
}
