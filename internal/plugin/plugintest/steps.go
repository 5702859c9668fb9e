// Package plugintest has what the tests of the plugin's packages share.
package plugintest

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	et "github.com/runengine/runengine/internal/testing/enginetest"
)

// At is so many seconds into the run.
func At(second int) *metav1.Time {
	return new(metav1.NewTime(et.Noon.Add(time.Duration(second) * time.Second)))
}

// Upgrade is the engine "upgrade", whose run 1 has passed backup at the second attempt, has passed
// migrate with two workers, has failed at verify, and has not come to announce.
func Upgrade(changes ...et.Change) *v1alpha1.RunEngine {
	engine := &v1alpha1.RunEngine{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "upgrade", UID: "first", Generation: 1, ResourceVersion: "1"},
		Spec: v1alpha1.RunEngineSpec{EngineState: v1alpha1.EngineStateActive, Steps: []v1alpha1.Step{
			{Name: "backup", Image: "pg-tools", Command: []string{"backup.sh"}},
			{Name: "migrate", Args: []string{"migrate"}, Workers: &v1alpha1.WorkersSpec{Values: []string{"acme", "globex"}}},
			{Name: "verify", Args: []string{"verify"}},
			{Name: "announce", Args: []string{"announce"}},
		}},
		Status: v1alpha1.RunEngineStatus{
			ObservedGeneration: 1, Run: 1, Phase: v1alpha1.PhaseFailed, Reason: v1alpha1.ReasonRunnerFailed, Message: "In step verify: The runner exited 3.",
			Step: "verify", Attempt: 4, MayHaveStarted: true, ExitCode: new(int32(3)), StartTime: At(0), FinishTime: At(100),
			Steps: []v1alpha1.StepStatus{
				{Name: "backup", State: v1alpha1.StepPassed, Attempts: 2, LaunchTime: At(0), StartTime: At(0), FinishTime: At(30), Outputs: map[string]string{"FILE": "a.sql"}},
				{Name: "migrate", State: v1alpha1.StepPassed, Attempts: 1, Workers: 2, LaunchTime: At(30), StartTime: At(32), FinishTime: At(80), Outputs: map[string]string{"ROWS": "10\n30"}},
				{Name: "verify", State: v1alpha1.StepFailed, Attempts: 1, LaunchTime: At(80), StartTime: At(82), FinishTime: At(97), Message: "A row is missing."},
				{Name: "announce", State: v1alpha1.StepSkipped},
			},
			Attempts: []v1alpha1.Attempt{
				{Step: "backup", Reason: v1alpha1.ReasonRunnerFailed, StartTime: At(0), FinishTime: At(5)},
				{Step: "backup", Reason: v1alpha1.ReasonStepPassed, StartTime: At(15), FinishTime: At(30)},
				{Step: "migrate", Reason: v1alpha1.ReasonStepPassed, StartTime: At(32), FinishTime: At(80)},
				{Step: "verify", Reason: v1alpha1.ReasonRunnerFailed, StartTime: At(82), FinishTime: At(97)},
			},
		},
	}
	migrate := engine.Spec.Steps[1].Workers
	engine.Status.Steps[1].WorkersDigest = enginestate.WorkersDigest(enginestate.WorkerInputsOf(migrate), migrate.Values)
	for _, step := range engine.Spec.Steps {
		engine.Status.Inputs.Steps = append(engine.Status.Inputs.Steps, v1alpha1.StepInputs{Name: step.Name})
	}
	for i := range engine.Status.Attempts {
		attempt := &engine.Status.Attempts[i]
		attempt.Number, attempt.PodName, attempt.MayHaveStarted = int32(i+1), fmt.Sprint("p-", i+1), true
	}
	for _, change := range changes {
		change(engine)
	}
	return engine
}

// AfterBackup takes an Upgrade back to the moment between its first two steps.
func AfterBackup(engine *v1alpha1.RunEngine) {
	status := &engine.Status
	status.Phase, status.Reason, status.Message = v1alpha1.PhaseFinalizing, v1alpha1.ReasonStepPassed, "Step backup has passed."
	status.Step, status.Attempt, status.Attempts, status.FinishTime, status.ExitCode = "backup", 2, status.Attempts[:2], nil, new(int32(0))
	status.Attempts[1].Message = status.Message
	for i, step := range status.Steps[1:] {
		status.Steps[i+1] = v1alpha1.StepStatus{Name: step.Name, State: v1alpha1.StepWaiting}
	}
}

// InMigrate has an Upgrade fail at the worker globex instead.
func InMigrate(engine *v1alpha1.RunEngine) {
	status := &engine.Status
	status.Step, status.Attempt, status.Attempts, status.Message = "migrate", 3, status.Attempts[:3], "In step migrate: 1 of 2 workers failed: globex."
	status.Attempts[2].Reason, status.Steps[1].State = v1alpha1.ReasonRunnerFailed, v1alpha1.StepFailed
	status.Steps[2] = v1alpha1.StepStatus{Name: "verify", State: v1alpha1.StepSkipped}
	status.Queue = &v1alpha1.QueueStatus{Total: 2, Succeeded: 1, SucceededIndexes: "0", Failed: 1, FailedIndexes: "1"}
	status.Workers = []v1alpha1.WorkerStatus{
		{Value: "acme", PodName: "p-3", MayHaveStarted: true, Reason: v1alpha1.ReasonRunnerSucceeded, StartTime: At(32), FinishTime: At(50)},
		{Index: 1, Value: "globex", PodName: "p-3-w1", MayHaveStarted: true, Reason: v1alpha1.ReasonRunnerFailed, StartTime: At(52), FinishTime: At(80)},
	}
}

// SkippingBackup has an Upgrade continue a run in which backup passed.
func SkippingBackup(engine *v1alpha1.RunEngine) {
	status := &engine.Status
	status.Steps[0].PassedBefore, status.Steps[0].LaunchTime = true, nil
	status.Attempt, status.Attempts = status.Attempt-2, status.Attempts[2:]
	for i := range status.Attempts {
		status.Attempts[i].Number -= 2
	}
}
