// Bench gives the same work to RunEngine and to the Job controller, each on a fresh etcd
// and API server, and prints the table of docs/operations/performance.md. It needs Linux's /proc.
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

// defaultTrials are those that have a target. They take about 15 minutes in two rounds.
var defaultTrials = regexp.MustCompile(`^(burst|single|job-burst|waiters|few-finished)/(RunEngine|unthrottled|floor)$`)

type options struct {
	manager, controllerManager string
	repeat, shrink             int
	only                       *regexp.Regexp
	profiles                   string
	featureGates               []string
}

func main() {
	// controller-runtime has put a flag of its own on the command line's.
	flags, opts := flag.NewFlagSet("bench", flag.ExitOnError), options{only: defaultTrials}
	flags.StringVar(&opts.manager, "manager", "dist/manager", "RunEngine's manager `program`")
	flags.StringVar(&opts.controllerManager, "controller-manager", "kube-controller-manager", "the `program` with the Job controller")
	flags.IntVar(&opts.repeat, "repeat", 2, "how many times to take each measure")
	flags.IntVar(&opts.shrink, "shrink", 1, "divide the amount of work by this")
	flags.TextVar(opts.only, "only", opts.only, "take only the trials whose workload/contender matches this `regexp`")
	flags.StringVar(&opts.profiles, "profiles", "", "save profiles of the API server and the manager in this `folder`")
	flags.Func("feature-gate", "give the API server this `Name=true`", func(gate string) error { opts.featureGates = append(opts.featureGates, gate); return nil })
	asFloor := flags.Bool("floor", false, "be the floor controller, as a trial has this program do")
	kubeconfig := flags.String("kubeconfig", "", "the floor controller's `file`")
	_ = flags.Parse(os.Args[1:]) // It exits on an error.
	log.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	if *asFloor {
		err = runFloor(ctx, *kubeconfig)
	} else {
		err = measure(ctx, opts)
	}
	stop()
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
	least := floorOf(engines, os.Args[0])
	shipped := jobController(asShipped, controllerManager)
	unlimited := jobController(unthrottled, controllerManager, "--kube-api-qps=100000", "--kube-api-burst=100000", "--concurrent-job-syncs=32")
	withCron := unlimited
	withCron.command = append(slices.Clone(unlimited.command), "--controllers=cronjob-controller", "--concurrent-cron-job-syncs=32")
	return append([]trial{
		{"burst", engines, recordedBurst(1000 / shrink)},
		{"burst", unlimited, burst(1000 / shrink)},
		{"burst", least, burst(1000 / shrink)},
		{"job-burst", managedJobs(manager), jobBurst(1000 / shrink)},
		{"no-schema", least, withoutSchema(burst(1000 / shrink))},
		// It is held to 20 calls a second, so more runs would only take longer.
		{"burst", shipped, burst(300 / shrink)},
		{"single", engines, latency(21)},
		{"single", unlimited, latency(5)},
		{"single", least, oneRun(21)},
		{"single", shipped, latency(5)},
		{"costs", engines, callCosts(500 / shrink)},
		{"beside-burst", engines, besideBurst(5000 / shrink)},
		{"beside-burst", unlimited, besideBurst(5000 / shrink)},
		{"few-finished", engines, amongFinished(20_000/shrink, fewFinished)},
		// The API server takes about 10 GB for these.
		{"many-finished", engines, amongFinished(50_000/shrink, manyFinished)},
		{"managed-job", managedJobs(manager), managedJob(21)},
		{"managed-job", unlimited, managedJob(5)},
		{"managed-job", shipped, managedJob(5)},
		{"workers", engines, manyWorkers(int32(max(1, 100/shrink)))},
		{"workers", unlimited, manyWorkers(int32(max(1, 100/shrink)))},
		{"steps", engines, chained(11)},
		{"steps", unlimited, chained(2)},
		{"large", engines, largeBurst(10_000 / shrink)},
		{"empty", engines, amongStrangers(inEmptyCluster, 0)},
		{"crowd", engines, amongStrangers(inCrowdedCluster, 20_000/shrink)},
		{"other-jobs", managedJobs(manager), amongJobs(20_000 / shrink)},
		{"no-records", withoutRecords(engines), unrecordedBurst(1000 / shrink)},
		{"records", engines, amongRecords(20_000 / shrink)},
		{"lock", engines, throughOneLock(200 / shrink)},
		{"waiters", engines, waitingForLock(300 / shrink)},
		{"freeze", engines, thawed(1000 / shrink)},
		{"at-rest", engines, scheduledAtRest(10_000 / shrink)},
		{"due", engines, dueTogether(1000 / shrink)},
		{"due", withCron, dueTogether(1000 / shrink)},
		{"request", engines, requested(21)},
		{"heavy-few", engines, heavy(20, fewHeavy, fewHeavyRestarted)},
		{"heavy-many", engines, heavy(60, manyHeavy, manyHeavyRestarted)},
	}, queueTrials(managedJobs(manager), unlimited, int32(shrink))...)
}

// measure takes the trials in turns, and every other round backwards, so that a slow spell of the machine falls on all contenders.
func measure(ctx context.Context, opts options) error {
	all, trials := results{}, schedule(opts.manager, opts.controllerManager, max(1, opts.shrink))
	for range opts.repeat {
		for _, t := range trials {
			title := t.name + "/" + t.contender.name
			if !opts.only.MatchString(title) {
				continue
			}
			figures, err := t.run(ctx, opts)
			if err != nil {
				return fmt.Errorf("%s: %w", title, err)
			}
			fmt.Fprintf(os.Stderr, "%s:\n%s", title, figures)
			all.add(t.contender.name, figures)
		}
		slices.Reverse(trials)
	}
	return all.print(os.Stdout)
}
