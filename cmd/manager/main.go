// The manager is the RunEngine operator.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"strconv"

	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"

	"github.com/runengine/runengine/internal/jobs"
	"github.com/runengine/runengine/internal/manager"
	"github.com/runengine/runengine/pkg/lifecycle"
)

// version is set by the linker.
var version = "dev"

func main() {
	if command := otherCommand(os.Args[1:]); command != nil {
		if err := command(); err != nil {
			fmt.Fprintln(os.Stderr, "manager:", err)
			os.Exit(1)
		}
		return
	}
	settings, err := parseFlags(flag.CommandLine, os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "manager:", err)
		os.Exit(2)
	}
	if settings.printVersion {
		fmt.Println(version)
		return
	}
	// The rest of the container's limit is for the program itself, and for what grows between two collections.
	if limit, err := strconv.ParseInt(os.Getenv("RUNENGINE_MEMORY_LIMIT"), 10, 64); err == nil && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(limit / 4 * 3)
	}
	logger := zap.New(zap.UseFlagOptions(&settings.log))
	log.SetLogger(logger)
	klog.SetLogger(logger)
	if err := run(signals.SetupSignalHandler(), settings); err != nil && !errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "manager:", err)
		os.Exit(1)
	}
}

// otherCommand returns what the arguments ask for in place of a manager, or nil.
func otherCommand(args []string) func() error {
	if command := sidecarCommand(args); command != nil {
		return command
	}
	return uninstallCommand(args)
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
	if err := jobs.Setup(mgr, jobs.Options{Namespaces: settings.manager.Namespaces, Selector: settings.manager.Selector, Workers: settings.lifecycle.Workers}); err != nil {
		return fmt.Errorf("setting up the controller of Jobs: %w", err)
	}
	log.Log.Info("Starting", "version", version, "namespaces", settings.manager.Namespaces)
	return manager.Run(ctx, mgr)
}
