package record

import (
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/runner"
)

// Of returns the record of the run in the status, without logs and files. Nothing in it
// comes from the engine's inputs, so it holds no value of a variable.
func Of(engine *v1alpha1.RunEngine, status *v1alpha1.RunEngineStatus) *v1alpha1.RunRecord {
	status = status.DeepCopy()
	summary := &v1alpha1.RunRecord{
		ObjectMeta: metav1.ObjectMeta{Namespace: engine.Namespace, Name: status.Record.Name, Labels: map[string]string{
			v1alpha1.LabelEngine: runner.EngineLabel(engine.Name), v1alpha1.LabelRecordOf: string(engine.UID), v1alpha1.LabelRun: strconv.Itoa(int(status.Run)),
		}},
		Spec: v1alpha1.RunRecordSpec{
			Engine: engine.Name, EngineUID: engine.UID, EngineCreationTime: engine.CreationTimestamp, Run: status.Run, RunID: status.RunID,
			Trigger: status.Record.Trigger, RequestedWith: status.Record.RequestedWith, Digest: status.Inputs.Run,
			ScheduledTime: status.ScheduledTime, Request: status.Request, Parameters: status.Parameters,
		},
		Status: v1alpha1.RunRecordStatus{
			Phase: status.Phase, Reason: status.Reason, Message: status.Message,
			StartTime: status.StartTime, FinishTime: status.FinishTime, ExitCode: status.ExitCode,
			Attempts: status.Attempts, Workers: status.Workers, Steps: status.Steps, Targets: status.Targets, Outputs: status.Outputs,
			Teardown: status.Teardown, Cleanup: status.Cleanup, LeftBehind: enginestate.LeftBehind(status),
		},
		Sealed: status.Phase.Final(), Acknowledgement: status.Acknowledgement,
	}
	if approved := status.Request != nil && len(status.Request.Approvals) > 0; !approved && engine.Spec.Approval == nil {
		summary.Spec.Series = enginestate.SeriesOfRun(engine, status)
		summary.Labels[v1alpha1.LabelSeries] = runner.EngineLabel(summary.Spec.Series)
	}
	return summary
}
