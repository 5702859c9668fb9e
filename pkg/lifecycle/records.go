package lifecycle

import (
	"cmp"
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/latewriter"
	"github.com/runengine/runengine/pkg/lifecycle/internal/logreader"
	"github.com/runengine/runengine/pkg/lifecycle/internal/pruning"
)

// DefaultRecords is how many records a series keeps that does not say.
const DefaultRecords = 10

// DefaultRecordsBudget is an eighth of what etcd holds by default.
const DefaultRecordsBudget = 256 << 20

// setUpRecords adds the pruner, and returns the source that wakes an engine when its logs have been read, or its late record written.
func setUpRecords(mgr manager.Manager, namespaces []string, budget int64, cluster *effect.Cluster) (source.Source, error) {
	// Each stream of HTTP/2 may have 4 MB waiting to be read. With HTTP/1.1 that waits in the kernel.
	config := rest.CopyConfig(mgr.GetConfig())
	config.NextProtos = []string{"http/1.1"}
	pods, err := corev1client.NewForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("building the client for logs: %w", err)
	}
	reader, pruner := logreader.New(pods), pruning.New(mgr.GetClient(), mgr.GetAPIReader(), namespaces, cmp.Or(budget, DefaultRecordsBudget))
	pruner.Shared = cluster.Sharded
	late := &latewriter.Writer{}
	cluster.LogReader, cluster.LateWriter, cluster.Pruner = reader, late, pruner
	return source.Func(func(ctx context.Context, engines queue) error {
		wake := func(engine types.NamespacedName) { engines.Add(reconcile.Request{NamespacedName: engine}) }
		reader.Start(ctx, wake)
		late.Start(ctx, wake)
		return nil
	}), mgr.Add(pruner)
}
