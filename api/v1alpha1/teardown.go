package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Teardown is one more pod from the same template, which undoes the runner's changes.
// +kubebuilder:validation:XValidation:rule="has(self.command) && size(self.command) > 0 || has(self.args) && size(self.args) > 0",message="set command or args, or the teardown would repeat the runner's work"
type Teardown struct {
	// command replaces the runner container's command and args, if given. At most 256 items.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Command []string `json:"command,omitempty"`

	// args replaces the runner container's, if given. At most 256 items.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Args []string `json:"args,omitempty"`

	// env is added over the runner container's variables. At most 256.
	// +kubebuilder:validation:MaxItems=256
	// +listType=map
	// +listMapKey=name
	// +optional
	Env []corev1.EnvVar `json:"env,omitempty"`

	// image replaces the runner container's, if given.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Image string `json:"image,omitempty"`

	// skipContainers names up to 64 containers or init containers of the template that the
	// teardown pod leaves out, such as one that injects a fault. The runner cannot be named.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=63
	// +listType=set
	// +optional
	SkipContainers []string `json:"skipContainers,omitempty"`

	// timeoutSeconds limits each of the three tries.
	// +kubebuilder:default=300
	// +kubebuilder:validation:Minimum=1
	// +optional
	TimeoutSeconds *int32 `json:"timeoutSeconds,omitempty"`

	// holdDeletion false lets a deleted engine go although its run has left something. By default
	// it stays until that is acknowledged or engineState is "kill", unless its namespace is being
	// deleted. With true it stays then too, and a deletion tries a failed teardown again.
	// +optional
	HoldDeletion *bool `json:"holdDeletion,omitempty"`
}

// TeardownState is how far a teardown has come.
type TeardownState string

const (
	// TeardownRunning means that a try is under way.
	TeardownRunning TeardownState = "Running"
	// TeardownRetrying means that a try has failed and another will follow.
	TeardownRetrying TeardownState = "Retrying"
	// TeardownSucceeded means that a try exited 0.
	TeardownSucceeded TeardownState = "Succeeded"
	// TeardownFailed means that the last try has failed, or that none can be made.
	TeardownFailed TeardownState = "Failed"
)

// TeardownStatus is the latest try of an attempt's teardown.
type TeardownStatus struct {
	// state is Running, Retrying, Succeeded or Failed.
	// +required
	State TeardownState `json:"state"`

	// try counts from 1 to 3, and further while a deletion is held.
	// +required
	Try int32 `json:"try"`

	// message says what the try waits for, or how it ended.
	// +optional
	Message string `json:"message,omitempty"`

	// podName is the try's pod, once it has been created.
	// +optional
	PodName string `json:"podName,omitempty"`

	// podUID tells that pod from any later pod of the same name.
	// +optional
	PodUID types.UID `json:"podUID,omitempty"`

	// startTime is when the pod was created, or first refused. The timeout counts from here.
	// +optional
	StartTime *metav1.Time `json:"startTime,omitempty"`

	// finishTime is when the try ended.
	// +optional
	FinishTime *metav1.Time `json:"finishTime,omitempty"`

	// exitCode is the teardown container's.
	// +optional
	ExitCode *int32 `json:"exitCode,omitempty"`

	// output is its termination message.
	// +optional
	Output string `json:"output,omitempty"`
}
