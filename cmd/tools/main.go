// The tools are ready-made faults and guards, which run in an engine's pods.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	_ "golang.org/x/crypto/x509roots/fallback" // The image has no certificate authorities, and watches speak HTTPS.

	"github.com/runengine/runengine/internal/tools"
)

// root is set by the linker for tests, which have no container.
var root = "/"

func main() {
	ctx, release := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	code := tools.Main(ctx, tools.Container{Root: root, LookupEnv: os.LookupEnv, Stdout: os.Stdout, Stderr: os.Stderr}, os.Args[1:])
	release()
	os.Exit(code)
}
