package cleanup

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/apicall"
	"github.com/runengine/runengine/internal/model/podstatus"
)

// Action is something to do to one object of a run.
type Action string

const (
	// Delete removes an object so that its disappearance proves the end of its
	// processes: a pod with at least a second of grace, anything else in the foreground.
	Delete Action = "delete"
	// Halt stops the containers of a started pod, and keeps the pod and its logs.
	Halt Action = "halt"
	// Abandon removes an object at once, which proves nothing about its processes.
	Abandon Action = "abandon"
	// Adopt adds an owner to a pod or Job, so that it goes when the owner does.
	Adopt Action = "adopt"
	// Label gives a pod the label of its owner's run.
	Label Action = "label"
	// Ungate lets the scheduler have a worker's pod.
	Ungate Action = "ungate"
	// Start lets the containers of a worker's pod start.
	Start Action = "start"
	// Release removes the outcome finalizer from a pod, and no other.
	Release Action = "release"
	// Discard deletes a dead pod, and releases it.
	Discard Action = "discard"
)

// Operation is one action on one object. It never reaches another object of the same name.
type Operation struct {
	Action Action
	Object client.Object
	// GracePeriodSeconds replaces a pod's own in a Delete.
	GracePeriodSeconds *int64
	// Owner is the engine, for Adopt and Label.
	Owner metav1.OwnerReference
}

// Apply carries the operation out. An object that is already gone is no error. After
// any action but a deletion, the operation's Object holds the server's answer.
func (o Operation) Apply(ctx context.Context, writer client.Writer) error {
	return client.IgnoreNotFound(apicall.Idempotent(ctx, func() error { return o.apply(ctx, writer) }))
}

func (o Operation) apply(ctx context.Context, writer client.Writer) error {
	same := client.Preconditions{UID: new(o.Object.GetUID())}
	patch := objectPatch{Metadata: metadataPatch{UID: o.Object.GetUID()}}
	switch o.Action {
	case Delete:
		if pod, ok := o.Object.(*corev1.Pod); ok {
			return writer.Delete(ctx, pod, same, client.GracePeriodSeconds(podstatus.GracePeriod(pod, o.GracePeriodSeconds)))
		}
		return writer.Delete(ctx, o.Object, same, client.PropagationPolicy(metav1.DeletePropagationForeground))
	case Discard:
		// In this order the release removes the pod, which saves the API server a write.
		if err := writer.Delete(ctx, o.Object, same); err != nil || !slices.Contains(o.Object.GetFinalizers(), v1alpha1.FinalizerOutcome) {
			return err
		}
		return Operation{Action: Release, Object: o.Object}.apply(ctx, writer)
	case Abandon:
		return writer.Delete(ctx, o.Object, same, client.GracePeriodSeconds(0), client.PropagationPolicy(metav1.DeletePropagationBackground))
	case Halt:
		patch.Spec.ActiveDeadlineSeconds = podstatus.HaltDeadline
	case Adopt:
		patch.Metadata.OwnerReferences = []metav1.OwnerReference{o.Owner}
	case Label:
		patch.Metadata.Labels = map[string]types.UID{v1alpha1.LabelEngineUID: o.Owner.UID}
	case Ungate:
		patch.Spec.SchedulingGates = []removedGate{{Name: v1alpha1.SchedulingGateWorkers, Patch: "delete"}}
	case Start:
		patch.Metadata.Annotations = map[string]string{v1alpha1.AnnotationStart: "now"}
	case Release:
		patch.Metadata.RemoveFinalizers = []string{v1alpha1.FinalizerOutcome}
		// Managed fields are half of a pod's size, and of this write's cost. Once it has ended, only
		// another party that has applied a finalizer still needs them, to remove that.
		if pod, ok := o.Object.(*corev1.Pod); ok && podstatus.Finished(pod) && slices.Equal(pod.Finalizers, patch.Metadata.RemoveFinalizers) {
			patch.Metadata.ManagedFields = []metav1.ManagedFieldsEntry{{}}
		}
	default:
		return fmt.Errorf("unknown cleanup action %q", o.Action)
	}
	data, err := json.Marshal(patch)
	if err != nil {
		return fmt.Errorf("encoding the patch: %w", err)
	}
	return writer.Patch(ctx, o.Object, client.RawPatch(types.StrategicMergePatchType, data))
}

// objectPatch is a strategic merge patch, which cannot conflict with the kubelet's
// writes. The UID is immutable, so naming it makes it a precondition.
type objectPatch struct {
	Metadata metadataPatch `json:"metadata"`
	Spec     struct {
		ActiveDeadlineSeconds int64         `json:"activeDeadlineSeconds,omitempty"`
		SchedulingGates       []removedGate `json:"schedulingGates,omitempty"`
	} `json:"spec,omitzero"`
}

type removedGate struct {
	Name  string `json:"name"`
	Patch string `json:"$patch"`
}

type metadataPatch struct {
	UID              types.UID                   `json:"uid"`
	Labels           map[string]types.UID        `json:"labels,omitempty"`
	Annotations      map[string]string           `json:"annotations,omitempty"`
	OwnerReferences  []metav1.OwnerReference     `json:"ownerReferences,omitempty"`
	ManagedFields    []metav1.ManagedFieldsEntry `json:"managedFields,omitempty"`
	RemoveFinalizers []string                    `json:"$deleteFromPrimitiveList/finalizers,omitempty"`
}
