package logreader

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/avast/retry-go/v4"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

const (
	// floodBytes is where reading on costs more than an exact count of the gap is worth. A node
	// may have rotated a log of this size anyway.
	floodBytes = 10 << 20
	// floodLines are then asked for. A node stores a long line in pieces of 16 KiB, and counts each.
	floodLines = 1000

	// fewWorkers can each have a compressor for their files at once.
	fewWorkers = 4

	tries      = 3
	retryDelay = time.Second
)

var errTooSlow = errors.New("its node did not send it in time")

// stream reads one container's log.
type stream struct {
	pods      corev1client.PodInterface
	source    Source
	container corev1.ContainerStatus
	beginning beginning
	buffer    *record.Buffer
	opened    func()
}

func (s stream) read(ctx context.Context) record.Content {
	if s.container.Name == v1alpha1.FilesContainer && s.source.Role == v1alpha1.RoleRunner {
		return record.Content{Files: []v1alpha1.RecordedFiles{s.readFiles(ctx)}}
	}
	stampChanged := s.beginning.stampChanged(ctx, s.pods, s.source.Pod.Name, s.container.Name)
	err := s.withRetries(ctx, func(body io.Reader) error {
		s.buffer.Release()
		if _, err := io.CopyN(s.buffer, body, floodBytes); err != nil {
			return ignoreEOF(err)
		}
		return s.skipToEnd(ctx, body)
	})
	whole, nodeErr := withoutNodeError(s.buffer.Text(), s.container.ContainerID)
	whole, err = s.beginning.before(whole, stampChanged), cmp.Or(err, nodeErr)
	log := v1alpha1.RecordedLog{
		Pod: s.source.Pod.Name, Role: s.source.Role, Attempt: s.source.Attempt, Step: s.step(), Worker: s.worker(), Failed: s.source.Failed, Container: s.container.Name,
		Main:  s.source.Role != v1alpha1.RoleSpawned && s.container.Name == runner.ContainerOf(s.source.Pod),
		Image: text.Line(s.container.Image, enginestate.MaxCause), ImageID: text.Line(s.container.ImageID, enginestate.MaxCause),
	}
	if err != nil {
		// The end is missing, so that is where the gap is.
		log.Problem = problem(err)
		if len(whole.Tail) == 0 {
			whole.AtLeast = true
		}
	}
	whole.Store(&log)
	s.buffer.Drop()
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

// step is empty for any pod but a runner's, whatever labels that has copied.
func (s stream) step() string {
	return text.OnlyIf(s.source.Role == v1alpha1.RoleRunner, s.source.Pod.Labels[v1alpha1.LabelStep])
}

// worker is nil for any pod but a runner's under spec.workers.
func (s stream) worker() *int32 {
	if slot, _ := runner.SlotOf(s.source.Pod); s.source.Workers > 0 && s.source.Role == v1alpha1.RoleRunner {
		return &slot.Worker
	}
	return nil
}

func (s stream) readFiles(ctx context.Context) v1alpha1.RecordedFiles {
	slot, _ := runner.SlotOf(s.source.Pod)
	kept, fromLog := v1alpha1.RecordedFiles{Attempt: s.source.Attempt, Step: slot.Step, Worker: s.worker(), Retry: slot.Retry}, files.FromLog
	if s.source.Workers > fewWorkers {
		fromLog = files.FirstFromLog
	}
	if err := s.withRetries(ctx, func(body io.Reader) (err error) {
		kept.Data, kept.Problem, err = fromLog(body, runner.FilesKey(s.source.Pod), record.FilesShare(s.source.Workers))
		return err
	}); err != nil {
		kept.Problem = "The files could not be read: " + problem(err)
	}
	kept.Problem = text.Line(files.OfStep(slot.Step, kept.Problem), record.MaxProblem)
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

func problem(err error) string {
	return text.Line(cmp.Or(record.WhatToInstall(err), err.Error()), enginestate.MaxCause)
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

var errNodeHasNone = errors.New("its node no longer has it")

// nodeErrors begin what a kubelet appends to a log, with no line break, once it has answered 200.
var nodeErrors = []string{"unable to retrieve container logs for ", "failed to try resolving symlinks in path ", "failed to open log file ", "rpc error: code = "}

// withoutNodeError goes by the container's ID or the node's folder too, since a runner can print
// the same words. After any of the log, such an error says only that the container has been removed.
func withoutNodeError(log record.Text, containerID string) (record.Text, error) {
	end := &log.Tail
	if len(*end) == 0 {
		end = &log.Head
	}
	_, id, _ := strings.Cut(containerID, "://")
	lastLine := (*end)[bytes.LastIndexByte(*end, '\n')+1:]
	for _, words := range nodeErrors {
		i := bytes.LastIndex(lastLine, []byte(words))
		if i < 0 || (id == "" || !bytes.Contains(lastLine[i:], []byte(id))) && !bytes.Contains(lastLine[i:], []byte("/var/log/pods/")) {
			continue
		}
		*end = (*end)[:len(*end)-len(lastLine)+i]
		if log.Size() == 0 {
			return log, errNodeHasNone
		}
		break
	}
	return log, nil
}
