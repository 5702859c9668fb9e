package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// RunEngine runs a container to completion, once. It can be stopped and rerun
// with one patch, says why it is stuck, and removes what the work left behind.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=re
// +kubebuilder:subresource:status
// +kubebuilder:selectablefield:JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="State",type=string,JSONPath=`.spec.engineState`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.phase`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.reason`
// +kubebuilder:printcolumn:name="Run",type=integer,JSONPath=`.status.run`
// +kubebuilder:printcolumn:name="Cleanup",type=string,JSONPath=`.status.conditions[?(@.type=="CleanedUp")].reason`
// +kubebuilder:printcolumn:name="Ended",type=date,JSONPath=`.status.finishTime`
// +kubebuilder:printcolumn:name="Next",type=string,JSONPath=`.status.schedule.next`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Pod",type=string,JSONPath=`.status.podName`,priority=1
// +kubebuilder:printcolumn:name="Message",type=string,JSONPath=`.status.message`,priority=1
type RunEngine struct {
	metav1.TypeMeta `json:",inline"`

	// metadata is the standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec says what to run, and whether it should be running.
	// +required
	Spec RunEngineSpec `json:"spec"`

	// status describes the present run and the ones before it.
	// +default={"observedGeneration": -1, "phase": "Initialized", "reason": "Accepted", "message": "Waiting for the manager's first report."}
	// +optional
	Status RunEngineStatus `json:"status,omitzero"`
}

// RunEngineList is a list of engines.
//
// +kubebuilder:object:root=true
type RunEngineList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []RunEngine `json:"items"`
}

// Kind is the kind of a RunEngine.
const Kind = "RunEngine"

// KindRunRecord is the kind of a RunRecord.
const KindRunRecord = "RunRecord"

// KindRunRequest is the kind of a RunRequest.
const KindRunRequest = "RunRequest"

// GroupVersion is the group and version of this API.
var GroupVersion = schema.GroupVersion{Group: "runengine.dev", Version: "v1alpha1"}

// AddToScheme registers this API's types with a scheme.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &RunEngine{}, &RunEngineList{}, &RunRequest{}, &RunRequestList{}, &RunRecord{}, &RunRecordList{})
	scheme.AddKnownTypes(GroupVersion, &RunLock{}, &RunLockList{}, &RunMarker{}, &RunMarkerList{}, &RunFreeze{}, &RunFreezeList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
