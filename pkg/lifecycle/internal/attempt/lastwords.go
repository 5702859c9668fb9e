package attempt

import (
	"cmp"
	"errors"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/report"
	"github.com/runengine/runengine/pkg/runner"
)

// A lastWord is a termination message that may be a report.
type lastWord struct {
	message        string
	containers     int
	failed, byTool bool
	// reliedOn is true if later steps or a teardown would go wrong without a report that was cut off.
	reliedOn bool
	// mayBeText is for a run that began under a release which gave no line a meaning.
	mayBeText bool
}

// lastWords are in the order in which they were written.
func lastWords(v decide.View, pod *corev1.Pod) (words []lastWord) {
	containers := len(pod.Status.InitContainerStatuses) + len(pod.Status.ContainerStatuses) + len(pod.Status.EphemeralContainerStatuses)
	if undone := runner.UndoOutput(pod); undone != "" {
		words = append(words, lastWord{message: undone, containers: containers, byTool: true})
	}
	// Without an exit code, the output is an init container's.
	if state := runner.StateOf(pod); state.ExitCode != nil {
		ofStep, failed := v.Status.Step != "" && v.Status.Teardown == nil, *state.ExitCode != 0
		words = append(words, lastWord{
			message: state.Output, containers: containers, failed: failed, byTool: runner.OnlyUndoes(pod) || ofStep && enginestate.RunsTool(v.Status),
			reliedOn: ofStep && (!failed || v.Status.Inputs.Teardown || v.RunSettings().Targets), mayBeText: v.Status.Settings == nil,
		})
	}
	return words
}

func (w lastWord) parse() (report.Report, error) {
	read, err := report.ParseTermination(w.message, w.containers, w.failed)
	if errors.Is(err, report.ErrNotReport) && w.reliedOn {
		// One long value pushes every line that would mark it as a report out.
		err = cmp.Or(report.CutOff(w.message, w.containers), err)
	}
	if w.mayBeText && report.InLines(w.message) {
		err = nil
	}
	for i := range read.Targets {
		read.Targets[i].ByTool = w.byTool
	}
	return read, err
}
