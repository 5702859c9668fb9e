package effect

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

var errChanged = apierrors.NewConflict(schema.GroupResource{Resource: v1alpha1.Kind}, "", errors.New("it changed during the pass"))

// HoldEngine keeps the engine until its run is cleaned up, and notes on it what tells it from a later copy.
type HoldEngine struct{ AddFinalizer, NoteOrigin bool }

func (e HoldEngine) Apply(ctx context.Context, p *Pass) error {
	doing := "noting the engine's origin"
	if e.AddFinalizer {
		doing = "adding the finalizer"
	}
	return p.patchEngine(ctx, doing, func(engine *v1alpha1.RunEngine) {
		if e.AddFinalizer {
			controllerutil.AddFinalizer(engine, v1alpha1.FinalizerCleanup)
		}
		if e.NoteOrigin {
			enginestate.NoteOrigin(&engine.ObjectMeta)
		}
	})
}

// RemoveFinalizer lets the engine go when it is deleted.
type RemoveFinalizer struct{}

func (RemoveFinalizer) Apply(ctx context.Context, p *Pass) error {
	return p.patchEngine(ctx, "removing the finalizer", func(e *v1alpha1.RunEngine) { controllerutil.RemoveFinalizer(e, v1alpha1.FinalizerCleanup) })
}

// AnswerRestart sets engineState from restart back to active.
type AnswerRestart struct{}

func (AnswerRestart) Apply(ctx context.Context, p *Pass) error {
	return p.patchEngine(ctx, "answering the restart", func(e *v1alpha1.RunEngine) { e.Spec.EngineState = v1alpha1.EngineStateActive })
}

// ConfirmEngine fails with a conflict unless the snapshot's engine is current. It writes nothing.
type ConfirmEngine struct{}

func (ConfirmEngine) Apply(ctx context.Context, p *Pass) error {
	var current v1alpha1.RunEngine
	if err := p.Live.Get(ctx, client.ObjectKeyFromObject(p.Engine), &current); err != nil {
		return fmt.Errorf("reading the engine: %w", err)
	}
	if current.ResourceVersion != p.Engine.ResourceVersion {
		return errChanged
	}
	return nil
}

// patchEngine fails with a conflict unless the snapshot's engine is current. It
// sends only the change: an update would rewrite the user's spec in our spelling.
func (p *Pass) patchEngine(ctx context.Context, doing string, change func(*v1alpha1.RunEngine)) error {
	before := &v1alpha1.RunEngine{ObjectMeta: p.Engine.ObjectMeta}
	engine := before.DeepCopy()
	change(engine)
	if err := p.Client.Patch(ctx, engine, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("%s: %w", doing, err)
	}
	p.putEngine(engine)
	return nil
}

func (p *Pass) putEngine(whole *v1alpha1.RunEngine) {
	p.noteFieldManagers(whole)
	engine := trim.Engine(whole)
	p.Engine, p.Written[engine.UID], p.fenced = engine, engine, true
}

const fieldEngineState, fieldRunID = "f:engineState", "f:runID"

// specFields are those at the top of the spec in which the entry owns something.
func specFields(entry metav1.ManagedFieldsEntry) map[string]struct{} {
	var fields struct {
		Spec map[string]struct{} `json:"f:spec"`
	}
	if entry.FieldsV1 == nil || json.Unmarshal(entry.FieldsV1.GetRawBytes(), &fields) != nil {
		return nil
	}
	return fields.Spec
}

// noteFieldManagers takes from the answer to a write what the cache lacks, at no cost in calls.
func (p *Pass) noteFieldManagers(whole *v1alpha1.RunEngine) {
	managers := snapshot.FieldManagers{Generation: whole.Generation, Restart: p.Remembered.FieldManagers.Restart}
	oldestFirst := slices.SortedStableFunc(slices.Values(whole.ManagedFields), func(a, b metav1.ManagedFieldsEntry) int {
		return ptr.Deref(a.Time, metav1.Time{}).Compare(ptr.Deref(b.Time, metav1.Time{}).Time)
	})
	for _, entry := range oldestFirst {
		name := text.Line(entry.Manager, enginestate.MaxFieldManager)
		for field := range specFields(entry) {
			switch field {
			case fieldEngineState:
				managers.State = name
			case fieldRunID:
				managers.RunID = name
			default:
				managers.Inputs = name
			}
		}
	}
	if enginestate.AsksForRun(whole.Spec.EngineState) {
		managers.Restart = managers.State
	}
	p.Remembered.FieldManagers = managers
}
