package logreader

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/avast/retry-go/v4"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/internal/record"
	"github.com/runengine/runengine/internal/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

const (
	// floodBytes is where reading on costs more than an exact count of the gap is worth. A node
	// may have rotated a log of this size anyway.
	floodBytes = 10 << 20
	// floodLines are then asked for. A node stores a long line in pieces of 16 KiB, and counts each.
	floodLines = 1000

	beginningBytes = 8 << 10
	// beginningDelay spares a short run the request, and then lets the first lines gather.
	beginningDelay = time.Second

	tries      = 3
	retryDelay = time.Second
)

var errTooSlow = errors.New("its node did not send it in time")

// nodeErrors are what a kubelet sends in place of a log, once it has answered 200.
var nodeErrors = []string{"unable to retrieve container logs for ", "failed to try resolving symlinks in path ", "failed to open log file "}

// stream reads one container's log.
type stream struct {
	pods      corev1client.PodInterface
	source    snapshot.LogSource
	container corev1.ContainerStatus
	// beginning is what the log began with when the container had just started, if that is known.
	beginning []byte
	buffer    *record.Buffer
	opened    func()
}

func (s stream) read(ctx context.Context) record.Content {
	if s.container.Name == v1alpha1.FilesContainer && s.source.Role == v1alpha1.RoleRunner {
		return record.Content{Files: s.readFiles(ctx)}
	}
	err := s.withRetries(ctx, func(body io.Reader) error {
		s.buffer.Release()
		if _, err := io.CopyN(s.buffer, body, floodBytes); err != nil {
			return ignoreEOF(err)
		}
		return s.skipToEnd(ctx, body)
	})
	whole := s.buffer.Text()
	if isNodeError(whole.Head) {
		whole, err = record.Text{}, errors.New(string(whole.Head))
	}
	whole = withBeginning(whole, s.beginning)
	log := v1alpha1.RecordedLog{
		Pod: s.source.Pod.Name, Role: s.source.Role, Attempt: s.source.Attempt, Container: s.container.Name,
		Main:  s.source.Role != v1alpha1.RoleSpawned && s.container.Name == runner.ContainerOf(s.source.Pod),
		Image: text.Line(s.container.Image, enginestate.MaxCause), ImageID: text.Line(s.container.ImageID, enginestate.MaxCause),
	}
	if err != nil {
		// The end is missing, so that is where the gap is.
		if log.Problem = problem(err); len(whole.Tail) == 0 {
			whole.AtLeast = true
		}
	}
	whole.Store(&log)
	return record.Content{Logs: []v1alpha1.RecordedLog{log}}
}

// skipToEnd goes on with the stream that is open if no other can be had, as when the pod is gone.
func (s stream) skipToEnd(ctx context.Context, body io.Reader) error {
	if end, err := s.open(ctx, new(int64(floodLines))); err == nil {
		defer end.Close()
		s.buffer.Skip()
		body = end
	}
	_, err := io.Copy(s.buffer, body)
	return err
}

func (s stream) readFiles(ctx context.Context) *v1alpha1.RecordedFiles {
	kept := &v1alpha1.RecordedFiles{Attempt: s.source.Attempt}
	if err := s.withRetries(ctx, func(body io.Reader) (err error) {
		kept.Data, kept.Problem, err = files.FromLog(body, record.MaxFilesBytes)
		return err
	}); err != nil {
		kept.Problem = "The files could not be read: " + problem(err)
	}
	kept.Problem = text.Line(kept.Problem, record.MaxProblem)
	return kept
}

// withRetries calls consume anew for each stream that opens.
func (s stream) withRetries(ctx context.Context, consume func(io.Reader) error) error {
	err := retry.Do(func() error {
		body, err := s.open(ctx, nil)
		if err != nil {
			return err
		}
		defer body.Close()
		// A finished container's log is about to be done, which tells the same.
		if s.container.State.Terminated == nil {
			s.opened()
		}
		return consume(body)
	}, retry.Context(ctx), retry.Attempts(tries), retry.Delay(retryDelay), retry.DelayType(retry.FixedDelay), retry.LastErrorOnly(true),
		retry.RetryIf(func(err error) bool { return !snapshot.IsRefusal(err) && !apierrors.IsNotFound(err) }))
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (s stream) open(ctx context.Context, lastLines *int64) (io.ReadCloser, error) {
	options := &corev1.PodLogOptions{Container: s.container.Name, Follow: s.container.State.Terminated == nil, TailLines: lastLines}
	return s.pods.GetLogs(s.source.Pod.Name, options).Stream(ctx)
}

// withBeginning marks a log that no longer begins as it did, because its node has rotated it.
func withBeginning(log record.Text, beginning []byte) record.Text {
	if n := min(len(beginning), len(log.Head)); bytes.Equal(log.Head[:n], beginning[:n]) && log.Size() >= len(beginning) {
		return log
	}
	rotated := record.Text{Head: beginning, Tail: log.Head, Missing: log.Missing, AtLeast: true}
	if len(log.Tail) > 0 {
		rotated.Tail, rotated.Missing = log.Tail, log.Missing+int64(len(log.Head))
	}
	return rotated.Cut(record.MaxLogBytes)
}

// readBeginning returns soon after a container's first output, or nothing.
func readBeginning(ctx context.Context, pods corev1client.PodInterface, pod, container string) []byte {
	select {
	case <-time.After(beginningDelay):
	case <-ctx.Done():
		return nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	body, err := pods.GetLogs(pod, &corev1.PodLogOptions{Container: container, Follow: true, LimitBytes: new(int64(beginningBytes))}).Stream(ctx)
	if err != nil {
		return nil
	}
	defer body.Close()
	var beginning bytes.Buffer
	if _, err := io.CopyN(&beginning, body, 1); err == nil {
		defer time.AfterFunc(beginningDelay, cancel).Stop()
		// Whatever came before it ended is the beginning.
		_, _ = io.CopyN(&beginning, body, beginningBytes-1)
	}
	if isNodeError(beginning.Bytes()) {
		return nil
	}
	return beginning.Bytes()
}

func isNodeError(log []byte) bool {
	return slices.ContainsFunc(nodeErrors, func(words string) bool { return bytes.HasPrefix(log, []byte(words)) })
}

func problem(err error) string {
	return text.Line(cmp.Or(record.WhatToInstall(err), err.Error()), enginestate.MaxCause)
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
