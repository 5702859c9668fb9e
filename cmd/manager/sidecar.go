package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/internal/files"
)

// sidecarCommand returns what the arguments ask of the program in a runner's pod, or nil.
func sidecarCommand(args []string) func() error {
	switch {
	case len(args) == 2 && args[0] == files.CommandServe:
		return func() error {
			stop, release := signal.NotifyContext(context.Background(), syscall.SIGTERM)
			defer release()
			return files.Serve(stop, os.Stdout, args[1], files.Key(os.Getenv(files.KeyVariable)), corev1.TerminationMessagePathDefault)
		}
	case len(args) == 1 && args[0] == files.CommandAwait:
		return func() error {
			ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
			defer cancel()
			return files.AwaitServing(ctx, corev1.TerminationMessagePathDefault)
		}
	}
	return nil
}
