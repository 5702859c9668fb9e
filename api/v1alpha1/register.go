package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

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
	scheme.AddKnownTypes(GroupVersion, &RunLock{}, &RunLockList{}, &RunMarker{}, &RunMarkerList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
