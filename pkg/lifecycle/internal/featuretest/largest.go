package featuretest

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/parameters"
	"github.com/runengine/runengine/internal/model/requestqueue"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt/reportmerge"
	"github.com/runengine/runengine/pkg/lifecycle/internal/storing"
	"github.com/runengine/runengine/pkg/report"
)

const (
	maxName   = 253
	maxLabel  = 63
	maxDigest = 24
	// maxWord is for a string of a named type, such as a phase or a UID.
	maxWord = 36
	// The schema counts a runID's characters, and JSON spends six bytes on some.
	maxRunID = 6 * maxName
	// shortIndexes lists all of a short queue, each apart.
	shortIndexes = 3 * enginestate.ShortQueue
)

// limits has the most bytes of a plain string, and the most items of a list or a map. It goes by
// the field's name, or by its type's and its own. The test names any that it lacks.
var limits = map[string]int{
	"RunID": maxRunID, "PodName": maxLabel, "Selector": 64, "Node": maxName, "Name": maxName, "Pod": maxName,
	"Role": len(v1alpha1.RoleTeardown), "Container": maxLabel, "StartedInit": maxLabel, "Guard": maxLabel, "Kind": maxLabel, "Reason": 64, "Type": 24, "PodCheck": 64, "FiredPodCheck.Name": 64,
	"Run": maxDigest, "Engine": maxDigest, "Saved": maxDigest, "Spec": maxDigest, "Digest": maxDigest, "EmptyFields": maxDigest,
	"Message": enginestate.MaxMessage, "PodSummary.Message": 384, "Finding.Message": 384, "PastRun.Message": enginestate.MaxPastMessage,
	"RunEngineStatus.Message": 3*enginestate.MaxMessage + enginestate.MaxConditionMessage + enginestate.MaxSinkProblem, "Condition.Message": enginestate.MaxConditionMessage, "RequestedWith": enginestate.MaxFieldManager, "NextRequestedWith": enginestate.MaxFieldManager,
	"RecordStatus.Message": enginestate.MaxRecordMessage + 1, "RecordStatus.Name": maxLabel, "Namespace": maxLabel, "Marker": maxLabel, "LockStatus.Name": maxLabel, "Displaced": enginestate.MaxCause,
	"Output": enginestate.MaxOutput, "Image": enginestate.MaxCause, "Cause": enginestate.MaxCause, "LeftBehind": enginestate.MaxCause,
	"ConfigStatus.Kind": len("ConfigMap"), "ConfigStatus.Name": enginestate.MaxCause, "Unswept[]": enginestate.MaxCause, "FilesProblem": 512,
	"Request": maxName, "RequestedBy": enginestate.MaxCause, "ServedRequest.Reason": enginestate.MaxCause, "By": enginestate.MaxCause, "Comment": enginestate.MaxCause,
	"WorkerStatus.Message": enginestate.MaxWorkerMessage, "WorkerStatus.Node": enginestate.MaxWorkerNode, "Step": maxLabel, "Workers": 100,
	"SyncedStates": 4, "RestoredFrom": maxDigest, "RestartRunID": maxRunID, "Series": maxName, "ValuesFrom": maxName, "Work": maxDigest, "ObservedAcknowledgement": maxDigest, "FinishedWork": 2*maxLabel + 24, "Resources": 16, "Group": maxName, "Resource": maxLabel,
	"Text": enginestate.MaxMessage, "Notes": 2, "Notes[]": enginestate.MaxMessage + enginestate.MaxSinkProblem, "UnsweptKinds": enginestate.MaxUnswept, "UnsweptKinds[]": enginestate.MaxCause, "DisplacedPod": maxName,
	"WorkersDigest": 2*maxDigest + 1, "Value": enginestate.MaxWorkerValue, "Values": maxDigest, "Continuation.Parameters": maxDigest, "JobStatus.Message": 128,
	"SucceededIndexes": shortIndexes, "FailedIndexes": shortIndexes, "UnclearIndexes": shortIndexes,
	"Approval": 64, "Approved": maxDigest, "ApprovalDigest": 64, "Problem": enginestate.MaxCause + 1,

	"Attempts": enginestate.MaxAttempts, "Pods": enginestate.MaxPods, "Findings": 20, "Config": enginestate.MaxConfig,
	"History": 20, "Conditions": 11, "Removed": 18, "Approvals": 5, "UIDs": requestqueue.MaxStoppedUIDs, "Skipped": 7, "FreezeHolder.Reason": enginestate.MaxCause, "Parameters": 32, "Parameters[]": parameters.MaxBytes / 32, "Unswept": enginestate.MaxUnswept,
	// A sweep has one of these two lists at a time.
	"Unconfirmed": max(enginestate.MaxUnconfirmed, enginestate.MaxRemaining), "Remaining": 0,
	"NotifyStatus.Problems": 4, "Sink": maxLabel, "SinkProblem.Message": enginestate.MaxSinkProblem, "Pending": 0, "Told": 14, "ToldTo": 4, "ToldTo[]": maxLabel,
	// These are limited in bytes, by the code that fills them below.
	"Steps": 0, "MissingSteps": 0, "RemovedSteps": 0, "Targets": 0, "Outputs": 0, "Problems": 0, "ChangedTargets": 0,
}

// fillToLimit gives a value, and every field within it, the most that it can hold.
func fillToLimit(t *testing.T, value reflect.Value, owner, field string) {
	limit := func() int {
		for _, key := range []string{owner + "." + field, field} {
			if limit, ok := limits[key]; ok {
				return limit
			}
		}
		t.Fatalf("%s.%s needs a limit, in the code that fills it and in this table", owner, field)
		return 0
	}
	switch kind := value.Kind(); {
	case value.Type() == reflect.TypeFor[metav1.Time]():
		value.Set(reflect.ValueOf(pt.At(0)))
	case kind == reflect.Bool:
		value.SetBool(true)
	case value.CanInt():
		value.SetInt(math.MinInt32)
	case value.Type() == reflect.TypeFor[string]():
		value.SetString(strings.Repeat("x", limit()))
	case kind == reflect.String:
		value.SetString(strings.Repeat("x", maxWord))
	case kind == reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fillToLimit(t, value.Elem(), owner, field)
	case kind == reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), limit(), limit()))
		for _, item := range value.Seq2() {
			fillToLimit(t, item, owner, field+"[]")
		}
	case kind == reflect.Map:
		value.Set(reflect.MakeMap(value.Type()))
		for i := range limit() {
			item := reflect.New(value.Type().Elem()).Elem()
			fillToLimit(t, item, owner, field+"[]")
			value.SetMapIndex(reflect.ValueOf(fmt.Sprintf("%0*d", maxLabel, i)), item)
		}
	default:
		for member, inner := range value.Fields() {
			fillToLimit(t, inner, value.Type().Name(), member.Name)
		}
	}
}

// LargestStatus has every list and string at its limit at once, which no real run can.
func LargestStatus(t *testing.T) *v1alpha1.RunEngineStatus {
	status, long := &v1alpha1.RunEngineStatus{}, strings.Repeat("x", 1000)
	fillToLimit(t, reflect.ValueOf(status).Elem(), "", "")
	var reported report.Report
	for i := range 1000 {
		name := fmt.Sprintf("%0*d", maxLabel, i)
		reported.SetStep(name, v1alpha1.StepRunning, long)
		reported.SetOutput(name, strings.Repeat("x", report.MaxOutputValue))
		reported.SetTarget(v1alpha1.TargetStatus{Kind: "K", Name: name, State: v1alpha1.TargetChanged})
	}
	batch := reportmerge.NewBatch("shop")
	for i := range 10 {
		batch.Add(reported, reportmerge.Final, fmt.Sprint(i, long), report.ErrIncomplete)
	}
	batch.MergeInto(status)
	for i := range status.History {
		status.History[i].RunID = strings.Repeat("x", enginestate.MaxPastNameBytes/len(status.History)-maxName)
		status.History[i].ChangedTargets = enginestate.ChangedTargets(status)
	}
	status.Notify.Pending = []v1alpha1.Notification{{}}
	empty, _ := json.Marshal(status.Notify.Pending) // An API type always encodes.
	status.Notify.Pending[0].Message = strings.Repeat("x", enginestate.MaxPendingBytes-len(empty))
	storing.TrimHistory(&v1alpha1.RunEngineSpec{HistoryLimit: new(int32(20))}, status)
	status.Queue.Long = false
	for i := range status.Workers {
		// Only some of a worker's fields can be that long.
		status.Workers[i].Index, status.Workers[i].Retries, status.Workers[i].State = 99, v1alpha1.RetryStatus{Limit: 999, StartLimit: 999, Ignored: 999}, v1alpha1.WorkerBackingOff
		status.Workers[i].Ruling, status.Workers[i].Reason = v1alpha1.RulingFailWorker, v1alpha1.ReasonPodCheckFailed
		status.Workers[i].Outputs = map[string]string{"x": strings.Repeat("x", enginestate.MaxWorkerOutputs/len(status.Workers)-len(`"x":"",`))}
	}
	return status
}

// WithLargestSteps gives that status as many steps with pods of their own as there can be, in itself and in the run that it continues.
func WithLargestSteps(t *testing.T, status *v1alpha1.RunEngineStatus) *v1alpha1.RunEngineStatus {
	const most = 32
	for i := range most {
		var inputs v1alpha1.StepInputs
		step := &status.Steps[i]
		name, message := step.Name, step.Message
		fillToLimit(t, reflect.ValueOf(&inputs).Elem(), "", "")
		fillToLimit(t, reflect.ValueOf(step).Elem(), "", "")
		inputs.Name, step.Name, step.Message = name, name, message
		step.Outputs = map[string]string{"x": strings.Repeat("x", enginestate.MaxStepOutputs/most)}
		status.Inputs.Steps, status.Continues.MissingSteps = append(status.Inputs.Steps, inputs), append(status.Continues.MissingSteps, name)
	}
	status.Continues.Steps, status.Continues.RemovedSteps = status.Steps[:most], slices.Repeat(status.Continues.MissingSteps, enginestate.MaxRemovedSteps/most)
	return status
}
