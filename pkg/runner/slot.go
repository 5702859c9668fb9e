package runner

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/runengine/runengine/api/v1alpha1"
)

// What does not fit in a label.
const (
	annotationEngine    = "runengine.dev/engine-name"
	annotationRunID     = "runengine.dev/run-id"
	annotationDigest    = "runengine.dev/inputs"
	annotationTry       = "runengine.dev/try"
	annotationTeardown  = "runengine.dev/has-teardown"
	annotationContainer = "runengine.dev/runner-container"
)

// Slot is the place in a run that a pod was built for. The pod carries all of it, so a
// run can be resumed from its pod before anything is in the engine's status.
type Slot struct {
	Engine  types.NamespacedName
	UID     types.UID
	Run     int32
	Attempt int32
	// Step is the attempt's, if steps have pods of their own. A teardown pod has none.
	Step string
	// Worker counts an attempt's runner pods from 0.
	Worker int32
	// Retry tells a worker's pods apart.
	Retry int32
	// Try counts a teardown's pods from 1. It is 0 for a runner pod.
	Try   int32
	RunID string
	// Digest identifies the inputs that the pod was built from.
	Digest string
	// HasTeardown is true if those inputs have a teardown.
	HasTeardown bool
}

// PodName gives a worker or a try one name, so the API server refuses a second pod
// for it. The name fits a DNS label, as it is also the pod's host name.
func (o Slot) PodName() string {
	suffix := fmt.Sprintf("-%s-%d-%d", shortHash(string(o.UID)), o.Run, o.Attempt)
	if o.Worker > 0 {
		suffix += fmt.Sprintf("-w%d", o.Worker)
	}
	if o.Retry > 0 {
		suffix += fmt.Sprintf("-r%d", o.Retry)
	}
	if o.Try > 0 {
		suffix += fmt.Sprintf("-teardown-%d", o.Try)
	}
	return fit(strings.ReplaceAll(o.Engine.Name, ".", "-"), suffix)
}

// RecordName is that of the run's RunRecord.
func (o Slot) RecordName() string {
	return fit(strings.ReplaceAll(o.Engine.Name, ".", "-"), fmt.Sprintf("-%s-%d", shortHash(string(o.UID)), o.Run))
}

// MarkerName is that of the RunMarker for a runID in a series.
func MarkerName(series, runID string) string {
	// Long enough that two IDs never share one.
	sum := sha256.Sum256([]byte(series + "/" + runID))
	return fit(strings.NewReplacer(".", "-", "_", "-").Replace(strings.ToLower(series)), fmt.Sprintf("-%x", sum[:10]))
}

// EngineLabel is the value of v1alpha1.LabelEngine for an engine of that name.
func EngineLabel(name string) string {
	if len(name) > validation.DNS1123LabelMaxLength {
		return fit(name, "-"+shortHash(name))
	}
	return name
}

// SlotOf returns the slot of a pod that this package built. It reports false
// for any other, such as a spawned pod that copies the runner's labels.
func SlotOf(pod *corev1.Pod) (Slot, bool) {
	slot := Slot{
		Engine:      types.NamespacedName{Namespace: pod.Namespace, Name: pod.Annotations[annotationEngine]},
		UID:         types.UID(pod.Labels[v1alpha1.LabelEngineUID]),
		Run:         number(pod.Labels[v1alpha1.LabelRun]),
		Attempt:     number(pod.Labels[v1alpha1.LabelAttempt]),
		Step:        pod.Labels[v1alpha1.LabelStep],
		Worker:      number(pod.Labels[v1alpha1.LabelWorker]),
		Retry:       number(pod.Labels[v1alpha1.LabelRetry]),
		Try:         number(pod.Annotations[annotationTry]),
		HasTeardown: pod.Annotations[annotationTeardown] == "true",
		RunID:       pod.Annotations[annotationRunID],
		Digest:      pod.Annotations[annotationDigest],
	}
	return slot, slot.Engine.Name != "" && pod.Name == slot.PodName()
}

// WorkerOf is the slot's worker, for less than all of that costs.
func WorkerOf(pod *corev1.Pod) int32 {
	return number(pod.Labels[v1alpha1.LabelWorker])
}

func (o Slot) labels() map[string]string {
	role := v1alpha1.RoleRunner
	if o.Try > 0 {
		role = v1alpha1.RoleTeardown
	}
	all := map[string]string{
		v1alpha1.LabelEngineUID: string(o.UID),
		v1alpha1.LabelEngine:    EngineLabel(o.Engine.Name),
		v1alpha1.LabelRun:       fmt.Sprint(o.Run),
		v1alpha1.LabelAttempt:   fmt.Sprint(o.Attempt),
		v1alpha1.LabelRole:      role,
	}
	if o.Step != "" {
		all[v1alpha1.LabelStep] = o.Step
	}
	return all
}

// annotate leaves out what is empty.
func (o Slot) annotate(pod *corev1.Pod) {
	setAnnotation(pod, annotationEngine, o.Engine.Name, true)
	setAnnotation(pod, annotationDigest, o.Digest, true)
	setAnnotation(pod, annotationRunID, o.RunID, o.RunID != "")
	setAnnotation(pod, annotationTry, fmt.Sprint(o.Try), o.Try > 0)
	setAnnotation(pod, annotationTeardown, "true", o.HasTeardown)
}

// setAnnotation overrides whatever the template says.
func setAnnotation(pod *corev1.Pod, key, value string, wanted bool) {
	delete(pod.Annotations, key)
	if wanted {
		pod.Annotations[key] = value
	}
}

func fit(prefix, suffix string) string {
	prefix = prefix[:min(len(prefix), validation.DNS1123LabelMaxLength-len(suffix))]
	return strings.TrimRight(prefix, "-.") + suffix
}

func shortHash(s string) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:4])
}

// number returns 0, which no run or attempt has, for anything but a number.
func number(s string) int32 {
	n, err := strconv.ParseInt(cmp.Or(s, "0"), 10, 32)
	if err != nil {
		return 0
	}
	return int32(n)
}
