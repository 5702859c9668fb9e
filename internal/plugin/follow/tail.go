package follow

import (
	"bytes"
	"context"
	"io"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/runengine/runengine/pkg/runner"
)

const maxTailLine = 1 << 10

// Tail returns the last lines of a container's log.
func Tail(ctx context.Context, pods corev1client.PodInterface, pod, container string, lines int64) (string, error) {
	stream, err := logOpener(pods, pod, container)(ctx, &corev1.PodLogOptions{Timestamps: true, TailLines: &lines})
	if err != nil {
		return "", err
	}
	defer stream.Close()
	log, err := io.ReadAll(io.LimitReader(stream, rotationSize))
	if err != nil {
		return "", err
	}
	var plain []byte
	for stamped := range bytes.Lines(log) {
		if _, line, ok := splitStamp(stamped); ok {
			plain = append(plain, line...)
		}
	}
	if len(plain) == 0 && len(log) > 0 {
		// What has no stamp is the node's own word on a log that it no longer has.
		return "", io.ErrUnexpectedEOF
	}
	return LastLines(plain, int(lines)), nil
}

// LastLines returns the beginnings of a log's last lines, each with a line break.
func LastLines(log []byte, lines int) (tail string) {
	for rest := bytes.TrimRight(log, "\n"); len(rest) > 0 && lines > 0; lines-- {
		lineBreak := bytes.LastIndexByte(rest, '\n')
		line := rest[lineBreak+1:]
		tail, rest = string(line[:min(len(line), maxTailLine)])+"\n"+tail, rest[:max(lineBreak, 0)]
	}
	return tail
}

// logOpener asks the pod for its runner container, unless that is given. What it
// returns may be called from several goroutines once one call has succeeded.
func logOpener(pods corev1client.PodInterface, name, container string) func(context.Context, *corev1.PodLogOptions) (io.ReadCloser, error) {
	return func(ctx context.Context, options *corev1.PodLogOptions) (io.ReadCloser, error) {
		if container == "" {
			pod, err := pods.Get(ctx, name, metav1.GetOptions{})
			if err != nil {
				return nil, err
			}
			container = runner.ContainerOf(pod)
		}
		options.Container = container
		return pods.GetLogs(name, options).Stream(ctx)
	}
}
