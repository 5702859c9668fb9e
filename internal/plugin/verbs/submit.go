package verbs

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"
	"k8s.io/utils/ptr"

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
	s.previous = stored
	s.dropAskForRun()
	if !s.dryRun {
		if err := s.cluster.AdoptFields(ctx, stored); err != nil {
			return err
		}
	}
	return s.applyOtherObjects(ctx)
}

// dropAskForRun keeps the file's engineState from starting a run each time, and from lifting a stop that no file has set.
func (s *submission) dropAskForRun() {
	state := s.engine.Spec.EngineState
	liftsStop := state == v1alpha1.EngineStateActive && enginestate.Stops(s.previous.Spec.EngineState) && !cluster.StateIsFromFile(s.previous)
	if liftsStop || enginestate.AsksForRun(state) {
		s.engine.Spec.EngineState = ""
		s.console.Warn(fmt.Sprintf("The file's engineState %s is left out, since the engine exists. To run it again: %s", state, describe.CommandToRun(s.previous)))
	}
}

// rerunsOn reports whether a change of that object starts a run by itself.
func rerunsOn(spec *v1alpha1.RunEngineSpec, doc document) bool {
	if doc.Kind == "PodTemplate" {
		return len(spec.RerunOn) > 0 && spec.PodTemplateRef != nil && spec.PodTemplateRef.Name == doc.Metadata.Name
	}
	return slices.Contains(spec.RerunOn, v1alpha1.RerunOnConfigChange) && doc.Metadata.Labels[v1alpha1.LabelWatch] == "true"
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
		clients[i] = resource
		if mapping.Scope.Name() == meta.RESTScopeNameNamespace {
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
	options, engine := applyOptions(dryRun), s.engine.DeepCopy()
	// What a dry run prints may become a manifest for others.
	if !dryRun {
		if err := s.nameCaller(ctx, engine); err != nil {
			return nil, err
		}
	}
	if !s.fromFile || engine.Name == "" {
		return s.cluster.Engines.Create(ctx, engine, metav1.CreateOptions{FieldManager: cluster.FieldManager, DryRun: options.DryRun})
	}
	patch, err := json.Marshal(engine)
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
	did += dryRunRemark(s.dryRun)
	if s.previous != nil && !s.previous.Status.Phase.Final() && (s.previous.Status.Run > 0 || enginestate.RunsOnCreate(&s.previous.Spec)) {
		did += fmt.Sprintf("; run %d was already under way", enginestate.RunNumber(&s.previous.Status))
	}
	return fmt.Sprintf("Engine %s %s.", written.Name, did)
}

const noteStaysSuspended = "The engine's schedule is suspended, so that the work is not done twice. Suspend or delete the CronJob, and then remove schedule.suspend."

// takeOverSchedule is for an engine that was created with its schedule suspended. That is resumed only after
// the CronJob is suspended, so wherever this fails, the two never both fire.
func (s *submission) takeOverSchedule(ctx context.Context, engine *v1alpha1.RunEngine) (*v1alpha1.RunEngine, error) {
	switch {
	case s.cronJob == nil:
		return engine, nil
	case s.dryRun:
		s.console.Note(noteStaysSuspended)
		return engine, nil
	case ptr.Deref(s.cronJob.Spec.Suspend, false):
		s.console.Note("The CronJob is suspended, and so is the engine's schedule.")
		return engine, nil
	}
	if err := s.suspendCronJob(ctx); err != nil {
		return nil, fmt.Errorf("CronJob %s cannot be suspended: %s. %s", s.cronJob.Name, describe.Error(err), noteStaysSuspended)
	}
	resume := fmt.Appendf(nil, `{"metadata":{"uid":%q},"spec":{"schedule":{"suspend":null}}}`, engine.UID)
	resumed, err := s.cluster.Engines.Patch(ctx, engine.Name, types.MergePatchType, resume, metav1.PatchOptions{FieldManager: cluster.FieldManager})
	if err != nil {
		return nil, fmt.Errorf("neither the CronJob nor the engine fires until you remove schedule.suspend from engine %s: %w", engine.Name, err)
	}
	return resumed, nil
}

// suspendCronJob also looks for the one in a file, which is most likely in the cluster too.
func (s *submission) suspendCronJob(ctx context.Context) error {
	if s.cronJob.Name == "" {
		return nil
	}
	suspend := []byte(`{"spec":{"suspend":true}}`)
	live, err := s.cluster.Batch.CronJobs(s.cluster.Namespace).Patch(ctx, s.cronJob.Name, types.MergePatchType, suspend, metav1.PatchOptions{FieldManager: cluster.FieldManager})
	switch {
	case apierrors.IsNotFound(err):
		return nil
	case err != nil:
		return err
	}
	s.console.Note(fmt.Sprintf("CronJob %s is suspended. Delete it, and take it out of whatever applies it.", live.Name))
	if len(live.Status.Active) > 0 {
		s.console.Warn(fmt.Sprintf("Its Job %s is still running, and the engine's first tick does not wait for that.", live.Status.Active[0].Name))
	}
	return nil
}

// nameCaller leaves out an apply that changes nothing in the spec, as a name belongs to one edit. Only the API server can tell.
func (s *submission) nameCaller(ctx context.Context, engine *v1alpha1.RunEngine) error {
	if s.previous != nil {
		edited, err := s.writeEngine(ctx, true)
		if err != nil || edited.Generation == s.previous.Generation {
			return err
		}
	}
	return s.cluster.NameCaller(ctx, &engine.ObjectMeta, s.previous)
}
