package logreader

import (
	"bytes"
	"context"
	"io"
	"time"

	corev1 "k8s.io/api/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/runengine/runengine/internal/model/record"
)

const (
	beginningBytes = 8 << 10
	// beginningDelay spares a short run the request, and then lets the first lines gather.
	beginningDelay = time.Second
)

// beginning is how a log began, soon after its container's start. A node serves only the
// part of a log since its last rotation, and does not say that there was one.
type beginning struct {
	// stamp is the time of the first line, which tells it from a later one with the same text.
	stamp []byte
	text  []byte
}

// readBeginning returns soon after a container's first output, or nothing.
func readBeginning(ctx context.Context, pods corev1client.PodInterface, pod, container string) beginning {
	select {
	case <-time.After(beginningDelay):
	case <-ctx.Done():
		return beginning{}
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	body, err := pods.GetLogs(pod, &corev1.PodLogOptions{Container: container, Follow: true, Timestamps: true, LimitBytes: new(int64(beginningBytes))}).Stream(ctx)
	if err != nil {
		return beginning{}
	}
	defer body.Close()
	var stamped bytes.Buffer
	if _, err := io.CopyN(&stamped, body, 1); err == nil {
		defer time.AfterFunc(beginningDelay, cancel).Stop()
		// Whatever came before it ended is the beginning.
		_, _ = io.CopyN(&stamped, body, beginningBytes-1)
	}
	return parseBeginning(stamped.Bytes())
}

func parseBeginning(stamped []byte) (b beginning) {
	for line := range bytes.Lines(stamped) {
		stamp, text, _ := bytes.Cut(line, []byte(" "))
		if _, err := time.Parse(time.RFC3339Nano, string(stamp)); err != nil {
			break
		}
		if b.stamp == nil {
			b.stamp = bytes.Clone(stamp)
		}
		b.text = append(b.text, text...)
	}
	return b
}

// stampChanged reports whether the log now begins with a later line. It is false if that cannot be read.
func (b beginning) stampChanged(ctx context.Context, pods corev1client.PodInterface, pod, container string) bool {
	if b.stamp == nil {
		return false
	}
	first, err := pods.GetLogs(pod, &corev1.PodLogOptions{Container: container, Timestamps: true, LimitBytes: new(int64(len(b.stamp) + 1))}).DoRaw(ctx)
	now := parseBeginning(first).stamp
	return err == nil && now != nil && !bytes.Equal(now, b.stamp)
}

// before marks the gap if the log was rotated, which its text may show as well as its stamp.
func (b beginning) before(log record.Text, stampChanged bool) record.Text {
	if n := min(len(b.text), len(log.Head)); !stampChanged && bytes.Equal(log.Head[:n], b.text[:n]) && log.Size() >= len(b.text) {
		return log
	}
	rotated := record.Text{Head: b.text, Tail: log.Head, Missing: log.Missing, AtLeast: true}
	if len(log.Tail) > 0 {
		rotated.Tail, rotated.Missing = log.Tail, log.Missing+int64(len(log.Head))
	}
	return rotated.Cut(record.MaxLogBytes)
}
