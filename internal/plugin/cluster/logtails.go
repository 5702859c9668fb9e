package cluster

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/pkg/runner"
)

// logTailTimeout keeps a node that is down from holding up a status.
const logTailTimeout = 3 * time.Second

// ReadLogTails reads each from its pod, or else from the run's record. What cannot be had is left empty.
func (c *Client) ReadLogTails(ctx context.Context, engine *v1alpha1.RunEngine, run int32) (tails describe.LogTails) {
	r := &tailReader{client: c, workContainers: engine.Spec.WorkContainers}
	r.record = sync.OnceValues(func() (*v1alpha1.RunRecord, error) {
		ctx, cancel := context.WithTimeout(ctx, logTailTimeout)
		defer cancel()
		return c.RecordsOf(engine)(ctx, run)
	})
	status := &engine.Status
	if status.Run != run {
		found, _ := r.record()
		if found == nil {
			return tails
		}
		status = describe.StatusInRecord(found)
	}
	ofPods, cancel := context.WithTimeout(ctx, logTailTimeout)
	defer cancel()
	if attempt := attemptWithLog(status.Attempts); attempt != nil {
		tails.Work, tails.Container = r.read(ofPods, attempt.PodName, text.OnlyIf(toolsRefused(*attempt), v1alpha1.CheckContainer), attempt.Reason)
		if guard := enginestate.LatestAttempt(status).Guard; guard != "" {
			tails.Guard, _ = r.read(ofPods, attempt.PodName, guard, "")
		}
	}
	if teardown := status.Teardown; teardown != nil && teardown.PodName != "" && teardown.State != v1alpha1.TeardownSucceeded {
		tails.Teardown, _ = r.read(ofPods, teardown.PodName, "", v1alpha1.ReasonInitFailed)
	}
	if r.forbidden {
		tails.Problem = describe.LogsForbidden
	}
	return tails
}

// attemptWithLog looks past an attempt that has just begun, to the one whose failure caused it. An earlier step explains nothing.
func attemptWithLog(attempts []v1alpha1.Attempt) *v1alpha1.Attempt {
	for _, attempt := range slices.Backward(attempts) {
		if attempt.Step != attempts[len(attempts)-1].Step {
			break
		}
		if attempt.PodName != "" && (attempt.MayHaveStarted || attempt.Reason == v1alpha1.ReasonInitFailed || toolsRefused(attempt)) {
			return &attempt
		}
	}
	return nil
}

// toolsRefused is the only way in which a pod that exists finds the spec invalid.
func toolsRefused(attempt v1alpha1.Attempt) bool {
	return attempt.Reason == v1alpha1.ReasonInvalidSpec && attempt.PodUID != "" && !attempt.MayHaveStarted
}

type tailReader struct {
	client         *Client
	record         func() (*v1alpha1.RunRecord, error)
	workContainers []string
	forbidden      bool
}

// read takes no container for the one that explains the outcome, and returns its name unless that is the runner.
func (r *tailReader) read(ctx context.Context, pod, container string, outcome v1alpha1.Reason) (tail, other string) {
	tail, other, podErr := r.readPod(ctx, pod, container, outcome)
	if podErr == nil {
		return tail, other
	}
	found, recordErr := r.record()
	var logs []v1alpha1.RecordedLog
	if found != nil {
		logs = r.chooseRecorded(found, pod, container, outcome)
	}
	if len(logs) == 0 {
		r.forbidden = r.forbidden || apierrors.IsForbidden(podErr) || apierrors.IsForbidden(recordErr)
		return "", ""
	}
	if last := logs[len(logs)-1]; !last.Main {
		other = last.Container
	}
	return tailOfRecorded(logs), other
}

func (r *tailReader) readPod(ctx context.Context, name, container string, outcome v1alpha1.Reason) (tail, other string, err error) {
	pod, err := r.client.Pods.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return "", "", err
	}
	if container == "" && blamesAContainer(outcome) {
		container = runner.ContainerToRead(pod)
	}
	container = cmp.Or(container, runner.ContainerOf(pod))
	if container != runner.ContainerOf(pod) {
		other = container
	}
	if !runner.HasLog(pod, container) {
		return "", "", nil
	}
	tail, err = follow.Tail(ctx, r.client.Pods, name, container, describe.MaxOutputRows)
	return tail, other, err
}

// blamesAContainer is false where all were stopped, so that the first to fail says nothing.
func blamesAContainer(outcome v1alpha1.Reason) bool {
	return outcome == v1alpha1.ReasonRunnerFailed || outcome == v1alpha1.ReasonOOMKilled || outcome == v1alpha1.ReasonInitFailed
}

// chooseRecorded gives the work containers along with the runner, as a record does not say which of them failed.
func (r *tailReader) chooseRecorded(found *v1alpha1.RunRecord, pod, container string, outcome v1alpha1.Reason) []v1alpha1.RecordedLog {
	ofPod := slices.DeleteFunc(slices.Clone(found.Logs), func(log v1alpha1.RecordedLog) bool { return log.Pod != pod || log.Container == "" })
	chosen := slices.DeleteFunc(slices.Clone(ofPod), func(log v1alpha1.RecordedLog) bool {
		if container != "" {
			return log.Container != container
		}
		return !log.Main && (!blamesAContainer(outcome) || !slices.Contains(r.workContainers, log.Container))
	})
	if len(chosen) == 0 && outcome == v1alpha1.ReasonInitFailed {
		// Init containers start in order, and none after the one that fails.
		return ofPod[max(len(ofPod)-1, 0):]
	}
	return chosen[:min(len(chosen), describe.MaxOutputRows)]
}

// tailOfRecorded shares the rows among the logs.
func tailOfRecorded(logs []v1alpha1.RecordedLog) string {
	var tail strings.Builder
	for i := range logs {
		whole, _ := record.Read(&logs[i]) // One that is damaged has no lines.
		lines := follow.LastLines(whole, describe.MaxOutputRows/len(logs))
		for line := range strings.Lines(lines) {
			if len(logs) > 1 {
				line = logs[i].Container + " | " + line
			}
			tail.WriteString(line)
		}
	}
	return tail.String()
}
