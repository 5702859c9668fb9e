package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/avast/retry-go/v4"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/util/csaupgrade"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// inputKinds are the objects of a file that can say what the work is.
var inputKinds = []string{"ConfigMap", "Secret", "PodTemplate"}

// submission stores a manifest in the cluster.
type submission struct {
	*plugin
	manifest
	cluster          *cluster.Client
	fromFile, dryRun bool

	// previous is the stored engine of the same name, if there was one.
	previous *v1alpha1.RunEngine
	// inputsChanged is when this or an earlier apply last changed one of the inputKinds.
	inputsChanged time.Time
}

// prepare does all that comes before the engine's write, so that its runner finds the
// other objects as the file has them.
func (s *submission) prepare(ctx context.Context) error {
	if s.engine.Name == "" {
		return s.applyOtherObjects(ctx)
	}
	stored, err := s.cluster.GetEngine(ctx, s.engine.Name)
	switch {
	case errors.Is(err, cluster.ErrNoEngine):
		return s.applyOtherObjects(ctx)
	case err != nil:
		return err
	case stored.DeletionTimestamp != nil:
		return describe.BeingDeleted(stored)
	case !s.fromFile:
		return fmt.Errorf("engine %s already exists. Choose another name, delete it, or run it again as it is: %s",
			stored.Name, describe.CommandToRun(stored))
	}
	// The status does not say when the manager has seen such a change, so the last run could pass for the answer.
	if i := slices.IndexFunc(s.otherObjects, func(doc document) bool { return rerunsOn(&stored.Spec, doc) }); i >= 0 {
		return fmt.Errorf("engine %s reruns when %s/%s changes, so there is no telling which run answers this file. Use 'kubectl apply -f', then '%s'",
			stored.Name, strings.ToLower(s.otherObjects[i].Kind), s.otherObjects[i].Metadata.Name, describe.CommandFor("status", stored))
	}
	if s.previous = stored; !s.dryRun {
		if err := s.adoptFields(ctx, stored); err != nil {
			return err
		}
	}
	return s.applyOtherObjects(ctx)
}

// rerunsOn reports whether a change of that object starts a run by itself.
func rerunsOn(spec *v1alpha1.RunEngineSpec, doc document) bool {
	if doc.Kind == "PodTemplate" {
		return len(spec.RerunOn) > 0 && spec.PodTemplateRef != nil && spec.PodTemplateRef.Name == doc.Metadata.Name
	}
	return slices.Contains(spec.RerunOn, v1alpha1.RerunOnConfigChange) && doc.Metadata.Labels[v1alpha1.LabelWatch] == "true"
}

// adoptFields takes over what was written from an earlier file. A field that has since been
// removed from the file would otherwise stay, and be run.
func (s *submission) adoptFields(ctx context.Context, stored *v1alpha1.RunEngine) error {
	return retry.Do(func() error {
		writers := sets.New("kubectl-client-side-apply")
		// These may have set engineState, and the file must not undo a stop.
		if stored.Spec.EngineState == v1alpha1.EngineStateActive {
			writers.Insert("kubectl-create", "kubectl-replace", cluster.FieldManager)
		}
		patch, err := csaupgrade.UpgradeManagedFieldsPatch(stored, writers, cluster.FieldManager)
		if err != nil || patch == nil {
			return err
		}
		_, err = s.cluster.Engines.Patch(ctx, stored.Name, types.JSONPatchType, patch, metav1.PatchOptions{FieldManager: cluster.FieldManager})
		if !apierrors.IsConflict(err) {
			return err
		}
		live, readErr := s.cluster.GetEngine(ctx, stored.Name)
		stored = live
		return cmp.Or(readErr, err)
	}, retry.Context(ctx), retry.RetryIf(apierrors.IsConflict), retry.DelayType(retry.FixedDelay), retry.LastErrorOnly(true))
}

func (s *submission) applyOtherObjects(ctx context.Context) error {
	if len(s.otherObjects) == 0 {
		return nil
	}
	// A bad engine or a misspelt kind must leave nothing half applied. The namespace may be yet to come.
	if _, err := s.writeEngine(ctx, true); err != nil && !apierrors.IsNotFound(err) {
		return err
	}
	mapper, err := s.config.ToRESTMapper()
	if err != nil {
		return err
	}
	clients := make([]metadata.ResourceInterface, len(s.otherObjects))
	for i, doc := range s.otherObjects {
		kind := doc.GroupVersionKind()
		mapping, err := mapper.RESTMapping(kind.GroupKind(), kind.Version)
		if err != nil {
			return fmt.Errorf("applying %s %s: %w", doc.Kind, doc.Metadata.Name, err)
		}
		resource := s.cluster.Metadata.Resource(mapping.Resource)
		if clients[i] = resource; mapping.Scope.Name() == meta.RESTScopeNameNamespace {
			clients[i] = resource.Namespace(cmp.Or(doc.Metadata.Namespace, s.cluster.Namespace))
		}
	}
	for i, doc := range s.otherObjects {
		applied, err := clients[i].Patch(ctx, doc.Metadata.Name, types.ApplyPatchType, doc.raw, applyOptions(s.dryRun))
		if err != nil {
			return fmt.Errorf("applying %s %s: %w", doc.Kind, doc.Metadata.Name, err)
		}
		s.console.Note(fmt.Sprintf("%s %s applied%s.", doc.Kind, doc.Metadata.Name, dryRunRemark(s.dryRun)))
		for _, entry := range applied.ManagedFields {
			if entry.Manager == cluster.FieldManager && entry.Time != nil && entry.Time.After(s.inputsChanged) && slices.Contains(inputKinds, doc.Kind) {
				s.inputsChanged = entry.Time.Time
			}
		}
	}
	return nil
}

// writeEngine applies an engine from a file, and creates any other. It is never repeated:
// a write whose answer was lost may have started the run.
func (s *submission) writeEngine(ctx context.Context, dryRun bool) (*v1alpha1.RunEngine, error) {
	options := applyOptions(dryRun)
	if !s.fromFile || s.engine.Name == "" {
		return s.cluster.Engines.Create(ctx, s.engine, metav1.CreateOptions{FieldManager: cluster.FieldManager, DryRun: options.DryRun})
	}
	patch, err := json.Marshal(s.engine)
	if err != nil {
		return nil, err
	}
	return s.cluster.Engines.Patch(ctx, s.engine.Name, types.ApplyPatchType, patch, options)
}

// applyOptions lets the file win over other managers, as it does in a plain kubectl apply.
func applyOptions(dryRun bool) metav1.PatchOptions {
	options := metav1.PatchOptions{FieldManager: cluster.FieldManager, Force: new(true), FieldValidation: metav1.FieldValidationStrict}
	if dryRun {
		options.DryRun = []string{metav1.DryRunAll}
	}
	return options
}

// changedInputsOf reports whether the file's other objects were changed after an earlier run had begun.
func (s *submission) changedInputsOf(run v1alpha1.PastRun) bool {
	earlier := s.previous != nil && run.Run <= enginestate.RunNumber(&s.previous.Status)
	return earlier && run.StartTime != nil && s.inputsChanged.After(run.StartTime.Time)
}

func (s *submission) describe(written *v1alpha1.RunEngine) string {
	did := "configured"
	if s.previous == nil {
		did = "created"
	} else if equality.Semantic.DeepEqual(s.previous.Spec, written.Spec) {
		did = "unchanged"
	}
	if did += dryRunRemark(s.dryRun); s.previous != nil && !s.previous.Status.Phase.Final() && (s.previous.Status.Run > 0 || enginestate.RunsOnCreate(&s.previous.Spec)) {
		did += fmt.Sprintf("; run %d was already under way", enginestate.RunNumber(&s.previous.Status))
	}
	return fmt.Sprintf("Engine %s %s.", written.Name, did)
}
