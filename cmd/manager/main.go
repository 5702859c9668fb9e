// The manager is the RunEngine operator.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strconv"
	"syscall"
	"time"

	_ "golang.org/x/crypto/x509roots/fallback" // The image has no certificate authorities, and sinks speak HTTPS.
	corev1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"

	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/internal/jobs"
	"github.com/runengine/runengine/internal/manager"
	"github.com/runengine/runengine/pkg/lifecycle"
)

// version is set by the linker.
var version = "dev"

func main() {
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 2 && args[0] == files.CommandServe:
		err = serveFiles(args[1])
	case len(args) == 1 && args[0] == files.CommandAwait:
		err = awaitFiles()
	case len(args) > 0 && args[0] == commandCheckUninstall:
		err = checkUninstallOfCluster(args[1:])
	case len(args) > 0 && args[0] == commandRelay:
		err = serveRelay(args[1:])
	default:
		err = manage(args)
	}
	if err != nil {
		exit(1, err)
	}
}

func exit(code int, err error) {
	fmt.Fprintln(os.Stderr, "manager:", err)
	os.Exit(code)
}

// serveFiles is the sidecar in a runner's pod.
func serveFiles(folder string) error {
	stop, release := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer release()
	return files.Serve(stop, os.Stdout, folder, files.Key(os.Getenv(files.KeyVariable)), corev1.TerminationMessagePathDefault)
}

// awaitFiles is that sidecar's postStart hook.
func awaitFiles() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return files.AwaitServing(ctx, corev1.TerminationMessagePathDefault)
}

func manage(args []string) error {
	settings, err := parseFlags(flag.CommandLine, args)
	if err != nil {
		exit(2, err)
	}
	if settings.printVersion {
		fmt.Println(version)
		return nil
	}
	limitMemory()
	logger := zap.New(zap.UseFlagOptions(&settings.log))
	log.SetLogger(logger)
	klog.SetLogger(logger)
	if err := run(signals.SetupSignalHandler(), settings); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// limitMemory leaves a quarter of the container's limit for the program itself, and for what grows between two collections.
func limitMemory() {
	if limit, err := strconv.ParseInt(os.Getenv("RUNENGINE_MEMORY_LIMIT"), 10, 64); err == nil && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(limit / 4 * 3)
	}
}

func run(ctx context.Context, settings *settings) error {
	log.Log.Info("Pod checks", "rules", settings.lifecycle.PodChecks)
	restConfig, err := config.GetConfig()
	if err != nil {
		return fmt.Errorf("finding the cluster: %w", err)
	}
	restConfig.UserAgent = "runengine-manager/" + version
	if settings.qps > 0 {
		restConfig.QPS, restConfig.Burst = float32(settings.qps), max(1, int(2*settings.qps))
	}
	mgr, err := manager.New(restConfig, settings.manager)
	if err != nil {
		return err
	}
	if err := lifecycle.Setup(ctx, mgr, settings.lifecycle); err != nil {
		return fmt.Errorf("setting up the reconciler: %w", err)
	}
	if err := jobs.Setup(mgr, jobs.Options{Namespaces: settings.manager.Namespaces, Selector: settings.manager.Selector, Passes: settings.lifecycle.Workers}); err != nil {
		return fmt.Errorf("setting up the controller of Jobs: %w", err)
	}
	log.Log.Info("Starting", "version", version, "namespaces", settings.manager.Namespaces)
	return manager.Run(ctx, mgr)
}
