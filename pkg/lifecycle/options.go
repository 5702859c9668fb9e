package lifecycle

import (
	"cmp"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/features"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

const (
	defaultConcurrency    = 16
	defaultRecordPatience = 2 * time.Second
	// DefaultRecords is how many records a series keeps that does not say.
	DefaultRecords = 10
	// DefaultRecordsBudget is an eighth of what etcd holds by default.
	DefaultRecordsBudget = 256 << 20
)

// Options configures the reconciler. The zero value is usable.
type Options struct {
	// Workers is how many engines are reconciled at once. The default is 16.
	Workers int
	// DefaultRunnerImage is for runner containers that name no image.
	DefaultRunnerImage string
	// HelperImage is the image of RunEngine's manager, for the sidecar of spec.files.
	// Without it, a run that asks for files fails as InvalidSpec.
	HelperImage string
	// PodChecks are tried after an engine's own. Nil means the built-in rules.
	PodChecks []v1alpha1.PodCheck
	// AllowReadinessInspection serves spec.inspectReadiness. It needs get on pods/proxy.
	AllowReadinessInspection bool
	// CleanupResources are those that an engine may declare. Each needs list and delete.
	CleanupResources []schema.GroupResource
	// WatchSecrets lets ConfigChange see labelled Secrets. It needs list and watch on them.
	WatchSecrets bool
	// DefaultRecords is spec.records.keep for the engines that have no spec.records. Nil means 10.
	DefaultRecords *int32
	// RecordsBudget bounds the bytes of all records. The default is DefaultRecordsBudget.
	RecordsBudget int64
	// RecordPatience is how long a run waits for a write of its record, which is then left to the background. The default is 2 seconds.
	RecordPatience time.Duration
	// ClusterLocks are the names that a lock of scope Cluster may have. Their RunLocks are in
	// ClusterLockNamespace, which must be the same for all managers. A RunFreeze there holds the runs of all namespaces.
	ClusterLocks         []string
	ClusterLockNamespace string
	// Sinks are those that spec.notify may name.
	Sinks []sinks.Sink
	// Namespaces are those of the manager's caches, or empty for all. Records are pruned there.
	Namespaces []string
	// Selector is that of the manager's cache of engines, or nil if that has all. The other engines are left to other managers.
	Selector labels.Selector
	// MoveDelay is how long an engine that comes under Selector mid-run is left alone. The default
	// is 15 seconds, and less than a Lease lasts is not safe.
	MoveDelay time.Duration
	// ShortQueue is the most workers that all keep their pods. The default is 100, and more does not fit a status.
	ShortQueue int32
}

func (opts Options) settings() (snapshot.Settings, error) {
	rules := opts.PodChecks
	if rules == nil {
		rules = diagnose.Defaults()
	}
	checks, err := diagnose.Compile(rules)
	return snapshot.Settings{
		DefaultImage:         opts.DefaultRunnerImage,
		HelperImage:          opts.HelperImage,
		PodChecks:            checks,
		InspectReadiness:     opts.AllowReadinessInspection,
		CleanupResources:     opts.CleanupResources,
		WatchSecrets:         opts.WatchSecrets,
		DefaultRecords:       ptr.Deref(opts.DefaultRecords, DefaultRecords),
		ClusterLocks:         opts.ClusterLocks,
		ClusterLockNamespace: opts.ClusterLockNamespace,
		Sinks:                opts.Sinks,
		RecordsBudget:        cmp.Or(opts.RecordsBudget, DefaultRecordsBudget),
		RecordPatience:       cmp.Or(opts.RecordPatience, defaultRecordPatience),
		ShortQueue:           cmp.Or(opts.ShortQueue, enginestate.ShortQueue),
		AtomicRelists:        features.FeatureGates().Enabled(features.AtomicFIFO),
	}, err
}

func (opts Options) concurrency() int {
	return cmp.Or(opts.Workers, defaultConcurrency)
}
