// Command kubectl-runengine is the kubectl plugin for RunEngine.
package main

import (
	"context"
	"os"
	"runtime/debug"

	"k8s.io/cli-runtime/pkg/genericiooptions"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // The kubeconfig's auth providers, as in kubectl.

	"github.com/runengine/runengine/internal/plugin/verbs"
)

// version is set by the linker, except under go install.
var version string

func main() {
	if build, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = build.Main.Version
	}
	streams := genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr}
	os.Exit(verbs.Main(context.Background(), os.Args, streams, version))
}
