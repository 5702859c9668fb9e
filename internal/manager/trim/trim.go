// Package trim cuts objects down to what decisions read, so that what the manager holds
// does not grow with a template. Each function returns a copy that shares the rest with
// its argument, and changes nothing in an object that it has trimmed before.
package trim

import (
	"maps"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/enginestate"
)

const (
	// MaxInputBytes is the most that an engine or a PodTemplate keeps of its inputs. Reading
	// them again costs a call for each run, which smaller ones are spared.
	MaxInputBytes = 16 << 10

	// These say what an object lacks. They are never stored, and whoever sets one anyway only causes a read.
	annotationTrimmed         = "runengine.dev/trimmed"
	annotationMetadataTrimmed = "runengine.dev/metadata-trimmed"
)

// Object trims any of the kinds that the manager caches.
func Object(object runtime.Object) runtime.Object {
	switch object := object.(type) {
	case *v1alpha1.RunEngine:
		return Engine(object)
	case *v1alpha1.RunRequest:
		return request(object)
	case *corev1.Pod:
		return Pod(object)
	case *batchv1.Job:
		return job(object)
	case *corev1.PodTemplate:
		return podTemplate(object)
	case *corev1.ConfigMap:
		return &corev1.ConfigMap{ObjectMeta: withDataDigest(object, object.ObjectMeta)}
	case *corev1.Secret:
		return &corev1.Secret{ObjectMeta: withDataDigest(object, object.ObjectMeta)}
	}
	return object
}

// LacksInputs reports whether an engine's or a PodTemplate's were too large to keep.
func LacksInputs(object metav1.Object) bool {
	return object.GetAnnotations()[annotationTrimmed] != ""
}

// StoredMetadata returns a trimmed engine's as the API server has it, or false if that was too large to keep.
func StoredMetadata(engine *v1alpha1.RunEngine) (stored metav1.ObjectMeta, whole bool) {
	stored = *engine.ObjectMeta.DeepCopy()
	whole = stored.Annotations[annotationMetadataTrimmed] == ""
	for _, note := range []string{annotationTrimmed, annotationMetadataTrimmed, annotationStateWriter, annotationManifestState, annotationSyncManager} {
		delete(stored.Annotations, note)
	}
	return stored, whole
}

// Engine drops large inputs, and keeps which of them are set. It drops large metadata too.
func Engine(whole *v1alpha1.RunEngine) *v1alpha1.RunEngine {
	engine := *whole
	engine.ManagedFields = nil
	if engine.ObjectMeta.Size() > MaxInputBytes {
		engine.ObjectMeta = metadata(whole.ObjectMeta)
		// A freeze goes by them.
		enginestate.NoteLabelsOf(whole, &engine.ObjectMeta)
		metav1.SetMetaDataAnnotation(&engine.ObjectMeta, annotationMetadataTrimmed, "true")
	}
	engine.Annotations = withStateNotes(engine.Annotations, whole)
	spec := &engine.Spec
	if inputBytes(spec) <= MaxInputBytes {
		return &engine
	}
	engine.Annotations = maps.Clone(engine.Annotations)
	metav1.SetMetaDataAnnotation(&engine.ObjectMeta, annotationTrimmed, "true")
	spec.Env, spec.Targets = nil, slices.Clone(spec.Targets)
	for i := range spec.Targets {
		spec.Targets[i].Selector = nil
	}
	if spec.Template != nil {
		spec.Template = &corev1.PodTemplateSpec{}
	}
	spec.Workers, spec.Steps, spec.Guards = withoutValues(spec.Workers), slices.Clone(spec.Steps), slices.Clone(spec.Guards)
	for i := range spec.Steps {
		step := &spec.Steps[i]
		step.Command, step.Args, step.Tool = oneWord(step.Command), oneWord(step.Args), oneWord(step.Tool)
		step.Env, step.Resources, step.Workers = nil, nil, withoutValues(step.Workers)
	}
	for i := range spec.Guards {
		spec.Guards[i].Tool = oneWord(spec.Guards[i].Tool)
	}
	if spec.Cleanup.Teardown != nil {
		teardown := *spec.Cleanup.Teardown
		teardown.Command, teardown.Args, teardown.Env, spec.Cleanup.Teardown = nil, nil, nil, &teardown
	}
	return &engine
}

func withoutValues(workers *v1alpha1.WorkersSpec) *v1alpha1.WorkersSpec {
	if workers == nil {
		return nil
	}
	workers = new(*workers)
	workers.Values = nil
	return workers
}

// oneWord shows only that there are any.
func oneWord(words []string) []string {
	if len(words) == 0 {
		return nil
	}
	return []string{""}
}

// inputBytes measures the fields that the schema does not bound.
func inputBytes(spec *v1alpha1.RunEngineSpec) int {
	size := spec.Template.Size() + (&corev1.Container{Env: spec.Env}).Size()
	if teardown := spec.Cleanup.Teardown; teardown != nil {
		size += (&corev1.Container{Command: teardown.Command, Args: teardown.Args, Env: teardown.Env}).Size()
	}
	size += (&corev1.Container{Args: ptr.Deref(spec.Workers, v1alpha1.WorkersSpec{}).Values}).Size()
	for _, step := range spec.Steps {
		words := slices.Concat(step.Args, step.Tool, ptr.Deref(step.Workers, v1alpha1.WorkersSpec{}).Values)
		size += (&corev1.Container{Command: step.Command, Args: words, Env: step.Env}).Size() + step.Resources.Size()
	}
	for _, guard := range spec.Guards {
		size += (&corev1.Container{Args: guard.Tool}).Size()
	}
	for _, target := range spec.Targets {
		size += target.Selector.Size()
	}
	return size
}

func podTemplate(whole *corev1.PodTemplate) *corev1.PodTemplate {
	shared := &corev1.PodTemplate{ObjectMeta: metadata(whole.ObjectMeta)}
	if whole.Template.Size() <= MaxInputBytes {
		shared.Template = whole.Template
	} else {
		metav1.SetMetaDataAnnotation(&shared.ObjectMeta, annotationTrimmed, "true")
	}
	return shared
}

func job(whole *batchv1.Job) *batchv1.Job {
	trimmed := *whole
	trimmed.ObjectMeta = metadata(whole.ObjectMeta)
	if ptr.Deref(whole.Spec.ManagedBy, "") == v1alpha1.JobManager {
		// They say which of several managers serves it.
		trimmed.Labels = whole.Labels
	}
	trimmed.Spec.Template = corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: ours(whole.Spec.Template.Labels)}}
	return &trimmed
}

// metadata keeps only our own labels and annotations: kubectl apply copies a whole object into one.
func metadata(whole metav1.ObjectMeta) metav1.ObjectMeta {
	whole.Labels, whole.Annotations, whole.ManagedFields = ours(whole.Labels), ours(whole.Annotations), nil
	return whole
}

func ours(all map[string]string) (kept map[string]string) {
	for key, value := range all {
		if !strings.HasPrefix(key, "runengine.dev/") {
			continue
		}
		if kept == nil {
			kept = map[string]string{}
		}
		kept[key] = value
	}
	return kept
}

// annotationFromManifest stands for the metadata that is dropped. It is never stored.
const annotationFromManifest = "runengine.dev/from-manifest"

// FromManifest reports whether a tool has applied the request, and so would create it again if it were gone.
func FromManifest(request *v1alpha1.RunRequest) bool {
	applied := func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Operation == metav1.ManagedFieldsOperationApply || enginestate.IsSync(entry.Manager)
	}
	annotations := request.Annotations
	return annotations[annotationFromManifest] != "" || annotations[corev1.LastAppliedConfigAnnotation] != "" || slices.ContainsFunc(request.ManagedFields, applied)
}

// request keeps of a finished one only what pruning reads, and what a sink is still to be told.
func request(whole *v1alpha1.RunRequest) *v1alpha1.RunRequest {
	trimmed := *whole
	trimmed.ObjectMeta = metadata(whole.ObjectMeta)
	if FromManifest(whole) {
		metav1.SetMetaDataAnnotation(&trimmed.ObjectMeta, annotationFromManifest, "true")
	}
	if status := &whole.Status; status.Phase.Final() {
		trimmed.Spec = v1alpha1.RunRequestSpec{Engine: whole.Spec.Engine}
		trimmed.Status = v1alpha1.RunRequestStatus{Phase: status.Phase, FinishTime: status.FinishTime, ToNotify: status.ToNotify}
		if len(status.ToNotify) > 0 {
			trimmed.Status.Reason, trimmed.Status.Message = status.Reason, status.Message
		}
	}
	return &trimmed
}

// annotationDataDigest stands in for the data of a ConfigMap or a Secret. It is never stored.
const annotationDataDigest = "runengine.dev/data-digest"

// configData is what is digested. Stored digests depend on this shape.
type configData struct {
	// Key keeps whoever reads the status from testing guesses at a Secret's value.
	Key  types.UID         `json:"key,omitempty"`
	Data map[string][]byte `json:"data"`
}

// DataDigest identifies the data of a ConfigMap or a Secret, trimmed or not.
func DataDigest(object metav1.Object) string {
	content := configData{Data: map[string][]byte{}}
	// An empty value must count, and a nil one would not.
	add := func(key string, value []byte) { content.Data[key] = append([]byte{}, value...) }
	switch object := object.(type) {
	case *corev1.ConfigMap:
		for key, value := range object.Data {
			add(key, []byte(value))
		}
		for key, value := range object.BinaryData {
			add(key, value)
		}
	case *corev1.Secret:
		content.Key = object.UID
		for key, value := range object.Data {
			add(key, value)
		}
	}
	if kept := object.GetAnnotations()[annotationDataDigest]; kept != "" && len(content.Data) == 0 {
		return kept
	}
	return digest.Of(content)
}

func withDataDigest(object metav1.Object, whole metav1.ObjectMeta) metav1.ObjectMeta {
	trimmed := metadata(whole)
	metav1.SetMetaDataAnnotation(&trimmed, annotationDataDigest, DataDigest(object))
	return trimmed
}
