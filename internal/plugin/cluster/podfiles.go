package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/pkg/runner"
)

var errGone = errors.New("is gone")

func (c *Client) readFilesOfPod(ctx context.Context, engine *v1alpha1.RunEngine, name string, alike bool) (KeptFiles, error) {
	ctx, cancel := context.WithTimeout(ctx, follow.RecordTimeout)
	defer cancel()
	source, pod := "pod "+name, "pod "+name
	if alike {
		source, pod = "their pods", "the pod"
	}
	log, stored, err := c.openFilesLog(ctx, name)
	switch {
	case err != nil && engine.Spec.Files == nil:
		return KeptFiles{}, fmt.Errorf("engine %s keeps no files: set spec.files.path", engine.Name)
	case apierrors.IsNotFound(err) && engine.Status.Record == nil:
		return KeptFiles{}, fmt.Errorf("%s %w, and its files with it. With spec.records they outlast the pod", pod, errGone)
	case apierrors.IsNotFound(err):
		return KeptFiles{}, fmt.Errorf("%s %w", pod, errGone)
	case err != nil:
		return KeptFiles{}, fmt.Errorf("the files of %s cannot be read: %s", pod, describe.Error(err))
	}
	defer log.Close()
	archive, problem, err := files.FromLog(log, runner.FilesKey(stored), files.MaxArchiveBytes)
	if err != nil {
		return KeptFiles{}, fmt.Errorf("the files of %s cannot be read: %w", pod, err)
	}
	return KeptFiles{Source: source, Archive: archive, Problem: files.OfStep(stored.Labels[v1alpha1.LabelStep], problem)}, nil
}

func (c *Client) openFilesLog(ctx context.Context, name string) (io.ReadCloser, *corev1.Pod, error) {
	pod, err := c.Pods.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, nil, err
	}
	log, err := c.Pods.GetLogs(name, &corev1.PodLogOptions{Container: v1alpha1.FilesContainer}).Stream(ctx)
	return log, pod, err
}

// retriesOfEarlierStep finds each worker's latest pod, which the status says only for its present step.
func (r *filesReader) retriesOfEarlierStep(ctx context.Context, attempt *v1alpha1.Attempt) (map[int32]int32, error) {
	if attempt.Step == r.status.Step || describe.WorkersOfStep(r.status, attempt.Step) == 0 {
		return nil, nil
	}
	selector := labels.Set{v1alpha1.LabelEngineUID: string(r.run.Engine.UID), v1alpha1.LabelRun: fmt.Sprint(r.run.Number), v1alpha1.LabelAttempt: fmt.Sprint(attempt.Number)}
	retries := map[int32]int32{}
	_, err := follow.List(ctx, follow.Select(r.Pods, metav1.ListOptions{LabelSelector: selector.String()}), follow.ObjectsPerPage, func(pod *corev1.Pod) {
		if slot, own := runner.SlotOf(pod); own {
			retries[slot.Worker] = max(retries[slot.Worker], slot.Retry)
		}
	})
	if err != nil {
		return nil, fmt.Errorf("the pods cannot be listed: %s", describe.Error(err))
	}
	return retries, nil
}
