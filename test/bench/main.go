// Bench gives the same work to RunEngine and to the Job controller, each on a fresh etcd
// and API server, and prints the table of docs/performance.md. It needs Linux's /proc.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"syscall"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

func main() {
	manager := flag.String("manager", "dist/manager", "RunEngine's manager `program`")
	controllerManager := flag.String("controller-manager", "kube-controller-manager", "the `program` with the Job controller")
	repeat := flag.Int("repeat", 3, "how many times to take each measure")
	shrink := flag.Int("shrink", 1, "divide the amount of work by this, for a quick look")
	only := regexp.MustCompile("")
	flag.TextVar(only, "only", only, "take only the trials whose workload/contender matches this `regexp`")
	flag.Parse()
	log.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	trials := schedule(*manager, *controllerManager, max(1, *shrink))
	results, err := measure(ctx, trials, only, *repeat)
	stop()
	if err == nil {
		err = results.print(os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// trial is one workload for one contender.
type trial struct {
	name      string
	contender contender
	workload  workload
}

func schedule(manager, controllerManager string, shrink int) []trial {
	engines := runEngine(manager)
	shipped := jobController(asShipped, controllerManager)
	unlimited := jobController(unthrottled, controllerManager, "--kube-api-qps=100000", "--kube-api-burst=100000", "--concurrent-job-syncs=32")
	withCron := unlimited
	withCron.command = append(slices.Clone(unlimited.command), "--controllers=cronjob-controller", "--concurrent-cron-job-syncs=32")
	return []trial{
		{"burst", engines, burst(1000 / shrink)},
		{"burst", unlimited, burst(1000 / shrink)},
		// It is held to 20 requests a second, so more runs would only take longer.
		{"burst", shipped, burst(300 / shrink)},
		{"single", engines, latency(21)},
		{"single", unlimited, latency(5)},
		{"single", shipped, latency(5)},
		{"managed-job", managedJobs(manager), managedJob(21)},
		{"managed-job", unlimited, managedJob(5)},
		{"managed-job", shipped, managedJob(5)},
		{"workers", engines, manyWorkers(int32(max(1, 100/shrink)))},
		{"workers", unlimited, manyWorkers(int32(max(1, 100/shrink)))},
		{"large", engines, largeBurst(10_000 / shrink)},
		{"empty", engines, amongStrangers(inEmptyCluster, 0)},
		{"crowd", engines, amongStrangers(inCrowdedCluster, 20_000/shrink)},
		{"other-jobs", managedJobs(manager), amongJobs(20_000 / shrink)},
		{"recorded-burst", withRecords(engines), recordedBurst(1000 / shrink)},
		{"records", engines, amongRecords(20_000 / shrink)},
		{"lock", engines, throughOneLock(200 / shrink)},
		{"at-rest", engines, scheduledAtRest(10_000 / shrink)},
		{"due", engines, dueTogether(1000 / shrink)},
		{"due", withCron, dueTogether(1000 / shrink)},
		{"request", engines, requested(21)},
		{"heavy-few", engines, heavy(20, fewHeavy, fewHeavyRestarted)},
		{"heavy-many", engines, heavy(60, manyHeavy, manyHeavyRestarted)},
	}
}

// measure takes the trials in turns, so that a slow spell of the machine falls on all contenders.
func measure(ctx context.Context, trials []trial, only *regexp.Regexp, repeat int) (results, error) {
	all := results{}
	for range repeat {
		for _, t := range trials {
			title := t.name + "/" + t.contender.name
			if !only.MatchString(title) {
				continue
			}
			figures, err := t.run(ctx)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", title, err)
			}
			fmt.Fprintf(os.Stderr, "%s:\n%s", title, figures)
			all.add(t.contender.name, figures)
		}
	}
	return all, nil
}
