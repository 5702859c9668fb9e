package files

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"
)

// The manager's program is also the sidecar. These are its first argument.
const (
	// CommandServe takes the folder, and runs Serve.
	CommandServe = "files"
	// CommandAwait runs AwaitServing.
	CommandAwait = "files-ready"
)

const (
	// notWritten is the termination message until there is a Summary.
	notWritten = "The files are not written."
	// linger lets the runtime read the log to its end. containerd 1.6 drops what is unread at the exit.
	linger = 250 * time.Millisecond
)

// Serve writes the folder to the log once stop is done, and the Summary to messageFile, the
// container's termination message.
func Serve(stop context.Context, log io.Writer, folder string, key Key, messageFile string) error {
	// Without a key it must not let the runner start.
	if _, err := key.cipher(); err != nil {
		return err
	}
	if err := os.WriteFile(messageFile, []byte(notWritten), 0o600); err != nil {
		return err
	}
	<-stop.Done()
	summary, err := json.Marshal(Write(log, folder, key))
	if err != nil {
		return err
	}
	defer time.Sleep(linger)
	return os.WriteFile(messageFile, summary, 0o600)
}

// AwaitServing returns once Serve has begun. As a postStart hook it holds back the runner, which
// could otherwise end before the sidecar catches SIGTERM.
func AwaitServing(ctx context.Context, messageFile string) error {
	for {
		if info, err := os.Stat(messageFile); err == nil && info.Size() > 0 {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("waiting for the sidecar to start: %w", ctx.Err())
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// ProblemIn is Summary.Problem for the termination message of a sidecar that has ended.
func ProblemIn(message string) string {
	var summary Summary
	if json.Unmarshal([]byte(message), &summary) != nil {
		return "No files were kept: the sidecar was not seen to finish writing them."
	}
	return summary.Problem()
}
