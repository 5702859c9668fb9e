package effect

import (
	"context"
	"encoding/json"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

// +kubebuilder:rbac:groups=apps,resources=controllerrevisions,verbs=get;create;deletecollection

// SaveInputs keeps a copy of a run's inputs in a ControllerRevision. That has no owner, because
// a foreground deletion of the engine would take it while the run is still being cleaned up.
type SaveInputs struct {
	Slot   runner.Slot
	Inputs runner.Inputs
}

func (e SaveInputs) Apply(ctx context.Context, p *Pass) error {
	if err := p.Fence(ctx); err != nil {
		return err
	}
	data, err := json.Marshal(e.Inputs)
	if err != nil {
		return fmt.Errorf("encoding the inputs: %w", err)
	}
	key := revisionKey(e.Slot)
	p.Fetched.Revision = nil
	p.Returned.SavedInputs[e.Slot.Digest] = client.IgnoreAlreadyExists(p.Client.Create(ctx, &appsv1.ControllerRevision{
		ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name, Labels: revisionLabels(e.Slot)},
		Data:       runtime.RawExtension{Raw: data},
		Revision:   int64(e.Slot.Run),
	}))
	return nil
}

// ReadRevision reads the run's saved inputs.
type ReadRevision struct{ Slot runner.Slot }

func (e ReadRevision) Apply(ctx context.Context, p *Pass) error {
	var stored appsv1.ControllerRevision
	found := &snapshot.Revision{}
	switch err := p.Live.Get(ctx, revisionKey(e.Slot), &stored); {
	case snapshot.IsRefusal(err):
		found.Refusal = err
	case client.IgnoreNotFound(err) != nil:
		return fmt.Errorf("reading the saved inputs: %w", err)
	case err == nil && stored.DeletionTimestamp == nil:
		found.AsController = RevisionAsController(e.Slot, stored.UID)
	}
	// The bytes are checked first, as no schema has bounded what they would decode to.
	var inputs runner.Inputs
	if raw := stored.Data.Raw; json.Valid(raw) && digest.Of(json.RawMessage(raw)) == e.Slot.Digest && json.Unmarshal(raw, &inputs) == nil {
		found.Inputs = &inputs
	}
	p.Fetched.Revision = found
	return nil
}

// RevisionAsController is for a teardown's pod. Without a controller, a ReplicaSet that selects
// it would adopt it and a drain would refuse it. The engine cannot be that, as a foreground
// deletion would then take the pod.
func RevisionAsController(slot runner.Slot, uid types.UID) *metav1.OwnerReference {
	return &metav1.OwnerReference{
		APIVersion: appsv1.SchemeGroupVersion.String(), Kind: "ControllerRevision", Name: revisionKey(slot).Name, UID: uid, Controller: new(true),
	}
}

// DropInputs removes a run's revisions, those of inputs that were corrected too.
type DropInputs struct{ Slot runner.Slot }

func (e DropInputs) Apply(ctx context.Context, p *Pass) error {
	ofRun := client.MatchingLabels(revisionLabels(e.Slot))
	if err := p.Client.DeleteAllOf(ctx, &appsv1.ControllerRevision{}, client.InNamespace(e.Slot.Engine.Namespace), ofRun); err != nil {
		return fmt.Errorf("deleting the saved inputs: %w", err)
	}
	p.Returned.DroppedInputsOf = e.Slot.Run
	return nil
}

func revisionKey(slot runner.Slot) types.NamespacedName {
	return types.NamespacedName{Namespace: slot.Engine.Namespace, Name: fmt.Sprintf("runengine-%s-%d-%s", slot.UID, slot.Run, slot.Digest)}
}

// revisionLabels lack the run's own label, which would hand the revision to a sweep.
func revisionLabels(slot runner.Slot) map[string]string {
	return map[string]string{"runengine.dev/inputs-of": string(slot.UID), v1alpha1.LabelRun: fmt.Sprint(slot.Run)}
}

// ReadInputs reads the present inputs, which are too large for the cache.
type ReadInputs struct{}

func (ReadInputs) Apply(ctx context.Context, p *Pass) error {
	engine, err := p.readWholeEngine(ctx)
	if err != nil {
		return err
	}
	versions := snapshot.Versions{Engine: engine.UID, Generation: engine.Generation}
	var referenced *corev1.PodTemplateSpec
	if ref := engine.Spec.PodTemplateRef; ref != nil {
		// A list, since the cache needs that right anyway.
		var named corev1.PodTemplateList
		if err := p.Live.List(ctx, &named, client.InNamespace(engine.Namespace), client.MatchingFields{metav1.ObjectNameField: ref.Name}); err != nil {
			return fmt.Errorf("reading PodTemplate %s: %w", ref.Name, err)
		}
		if len(named.Items) > 0 {
			referenced, versions.Template = &named.Items[0].Template, named.Items[0].ResourceVersion
		}
	}
	p.Inputs, p.Remembered.Present = snapshot.PresentInputs(&engine.Spec, referenced)
	p.Remembered.PresentOf, p.Remembered.PresentTookRead = versions, true
	p.Present = new(p.Remembered.Present)
	return nil
}

// readWholeEngine fails with a conflict unless the spec is the snapshot's.
func (p *Pass) readWholeEngine(ctx context.Context) (*v1alpha1.RunEngine, error) {
	engine := &v1alpha1.RunEngine{}
	if err := p.Live.Get(ctx, client.ObjectKeyFromObject(p.Engine), engine); err != nil {
		return nil, fmt.Errorf("reading the engine: %w", err)
	}
	if engine.UID != p.Engine.UID || engine.Generation != p.Engine.Generation {
		return nil, errChanged
	}
	return engine, nil
}
