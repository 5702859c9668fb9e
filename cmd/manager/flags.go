package main

import (
	"crypto/tls"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager"
	"github.com/runengine/runengine/internal/manager/shard"
	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/pkg/lifecycle"
)

type settings struct {
	manager      manager.Options
	lifecycle    lifecycle.Options
	log          zap.Options
	qps          float64
	printVersion bool
}

// parseFlags adds ours to flags. controller-runtime has put --kubeconfig on the command line's.
func parseFlags(flags *flag.FlagSet, args []string) (*settings, error) {
	s := &settings{}
	opts := &s.manager
	flags.Func("watch-namespaces", "Comma-separated `namespaces` to serve; with it, Roles suffice. (default all)",
		namesInto(&opts.Namespaces, "namespace"))
	flags.Func("watch-selector", "A label `selector` of the engines to serve, so that several managers can split them. Needs --leader-elect. (default all)",
		func(text string) (err error) {
			opts.Selector, err = shard.Parse(text)
			return err
		})
	flags.BoolVar(&opts.LeaderElect, "leader-elect", false, "Act only while holding the Lease, so that several replicas can run.")
	flags.StringVar(&opts.LeaderElectionNamespace, "leader-election-namespace", "", "The Lease's `namespace`. Needed out of a cluster. (default the manager's own)")
	flags.IntVar(&s.lifecycle.Workers, "workers", 16, "How many engines are reconciled at once.")
	flags.StringVar(&s.lifecycle.DefaultRunnerImage, "default-runner-image", "", "The `image` for runner containers that name none.")
	flags.StringVar(&s.lifecycle.HelperImage, "helper-image", os.Getenv("RUNENGINE_HELPER_IMAGE"),
		"The manager's own `image`, for the sidecar that spec.files adds. $RUNENGINE_HELPER_IMAGE gives the default.")
	podChecks := flags.String("pod-checks", "", "A YAML or JSON `file` of pod checks that replace the built-in ones.")
	flags.BoolVar(&s.lifecycle.AllowReadinessInspection, "allow-readiness-inspection", false, "Serve spec.inspectReadiness. Needs get on pods/proxy.")
	flags.Func("cleanup-resources", "Comma-separated `resources` that engines may declare, such as configmaps,networkpolicies.networking.k8s.io. Each needs list and delete.",
		commaSeparated(func(name string) error {
			if problems := validation.IsDNS1123Subdomain(name); len(problems) > 0 {
				return fmt.Errorf("%q is not of the form plural.group, in lower case and without a version", name)
			}
			s.lifecycle.CleanupResources = append(s.lifecycle.CleanupResources, schema.ParseGroupResource(name))
			return nil
		}))
	flags.BoolVar(&s.lifecycle.WatchSecrets, "watch-secrets", false, "Let rerunOn ConfigChange see labelled Secrets. Needs list and watch on Secrets.")
	flags.Func("default-records", "How many records to keep for a series without spec.records, a `number` from 0 to 1000. (default 10)", func(value string) error {
		keep, err := strconv.ParseInt(value, 10, 32)
		if err != nil || keep < 0 || keep > 1000 {
			return errors.New("give a number from 0 to 1000")
		}
		s.lifecycle.DefaultRecords = new(int32(keep))
		return nil
	})
	flags.Func("records-budget", "The `size` of all records together. Past it the oldest in the namespace that uses most lose their logs. (default 256Mi)", func(value string) error {
		budget, err := resource.ParseQuantity(value)
		if err != nil || budget.Value() < 1<<20 {
			return errors.New("give a size of at least 1Mi, such as 512Mi")
		}
		s.lifecycle.RecordsBudget = budget.Value()
		return nil
	})
	flags.Func("cluster-locks", "Comma-separated `names` that a lock of scope Cluster may have. Needs --cluster-lock-namespace.",
		namesInto(&s.lifecycle.ClusterLocks, "lock"))
	flags.StringVar(&s.lifecycle.ClusterLockNamespace, "cluster-lock-namespace", os.Getenv("RUNENGINE_MANAGER_NAMESPACE"),
		"The `namespace` of cluster locks, and of the freezes for all namespaces. It must be the same for all managers. $RUNENGINE_MANAGER_NAMESPACE gives the default.")
	sinksFile := flags.String("sinks", "", "A YAML or JSON `file` of the sinks that spec.notify may name.")
	flags.Float64Var(&s.qps, "kube-api-qps", 0, "Client-side limit of API calls a second, for each kind. (default none)")
	flags.StringVar(&opts.MetricsAddress, "metrics-bind-address", "0", "The `address` that serves /metrics over authenticated HTTPS; 0 turns it off.")
	flags.Func("metrics-cert-dir", "A `folder` with tls.crt and tls.key for the metrics server. (default a self-signed certificate)", func(dir string) error {
		// The server would fall back on a self-signed certificate without a word.
		_, err := tls.LoadX509KeyPair(filepath.Join(dir, "tls.crt"), filepath.Join(dir, "tls.key"))
		opts.MetricsCertDir = dir
		return err
	})
	flags.StringVar(&opts.ProbeAddress, "health-probe-bind-address", ":8081", "The `address` that serves /healthz and /readyz; 0 turns it off.")
	flags.StringVar(&opts.PprofAddress, "pprof-bind-address", "0", "The `address` that serves Go's profiles, to anyone who reaches it; 0 turns it off.")
	flags.BoolVar(&s.printVersion, "version", false, "Print the version and exit.")
	s.log.BindFlags(flags)

	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	switch {
	case flags.NArg() > 0:
		return nil, fmt.Errorf("unexpected argument %q: the manager takes only flags", flags.Arg(0))
	case s.lifecycle.Workers < 1:
		return nil, errors.New("--workers must be at least 1")
	case len(s.lifecycle.ClusterLocks) > 0 && len(validation.IsDNS1123Label(s.lifecycle.ClusterLockNamespace)) > 0:
		return nil, errors.New("--cluster-locks needs --cluster-lock-namespace, with the name of a namespace")
	case opts.Selector != nil && !opts.LeaderElect:
		return nil, errors.New("--watch-selector needs --leader-elect: the Leases are what keeps two managers from serving one engine")
	case s.qps < 0:
		return nil, errors.New("--kube-api-qps must not be negative; 0 means no limit")
	}
	s.lifecycle.Namespaces, s.lifecycle.Selector = opts.Namespaces, opts.Selector
	var err error
	s.lifecycle.PodChecks, err = readPodChecks(*podChecks)
	if err != nil {
		return nil, fmt.Errorf("--pod-checks=%s: %w", *podChecks, err)
	}
	s.lifecycle.Sinks, err = readSinks(*sinksFile)
	if err != nil {
		return nil, fmt.Errorf("--sinks: %w", err)
	}
	return s, nil
}

func readPodChecks(path string) ([]v1alpha1.PodCheck, error) {
	if path == "" {
		return diagnose.Defaults(), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return diagnose.ReadChecks(file)
}

func namesInto(names *[]string, kind string) func(string) error {
	return commaSeparated(func(name string) error {
		if problems := validation.IsDNS1123Label(name); len(problems) > 0 {
			return fmt.Errorf("%q is no %s name: %s", name, kind, problems[0])
		}
		*names = append(*names, name)
		return nil
	})
}

func commaSeparated(add func(item string) error) func(string) error {
	return func(list string) error {
		for item := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
			if err := add(item); err != nil {
				return err
			}
		}
		return nil
	}
}

func readSinks(path string) ([]sinks.Sink, error) {
	if path == "" {
		return nil, nil
	}
	if strings.Contains(path, "://") {
		return nil, errors.New("give the name of a file that lists the sinks, not a URL")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	all, err := sinks.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return all, nil
}
