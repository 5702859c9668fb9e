package record

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/record/latewriter"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/record/logreader"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/record/pruning"
	"github.com/runengine/runengine/pkg/lifecycle/internal/host"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Services are the feature's. A test that does not set up a manager gives its own.
type Services struct {
	LogReader  LogReader
	LateWriter LateWriter
	Pruner     Pruner
}

// LogReader reads logs outside the passes. The package logreader has the one that is not simulated.
type LogReader interface {
	ReadFirstLines(snapshot.Run, *corev1.Pod)
	Read(snapshot.Run, []logreader.Source)
	End(snapshot.Run)
	Progress(engine types.NamespacedName) logreader.Logs
	Unsaved(snapshot.Run) (content record.Content, markSaved func())
	Forget(engine types.NamespacedName)
}

// LateWriter tries outside the passes to write the records that a pass could not. The package latewriter has the one that is not simulated.
type LateWriter interface {
	Write(run snapshot.Run, bytes int, until time.Time, try func(context.Context) (Saved, error)) (Saved, error)
}

// Pruner hears of the records that are written, and knows whether they can be.
type Pruner interface {
	Saved(*metav1.ObjectMeta)
	WhatToInstall(namespace string) string
}

func services(cluster *effect.Cluster) Services {
	return snapshot.Get[Services](cluster.Services)
}

func setUp(h *host.Host) error {
	// Each stream of HTTP/2 may have 4 MB waiting to be read. With HTTP/1.1 that waits in the kernel.
	config := rest.CopyConfig(h.Manager.GetConfig())
	config.NextProtos = []string{"http/1.1"}
	pods, err := corev1client.NewForConfig(config)
	if err != nil {
		return fmt.Errorf("building the client for logs: %w", err)
	}
	reader, late := logreader.New(pods), &latewriter.Writer[Saved]{}
	pruner := pruning.New(h.Cluster.Client, h.Cluster.Live, h.Namespaces, h.Settings.RecordsBudget)
	pruner.Shared = h.Cluster.Sharded
	*snapshot.Edit[Services](&h.Cluster.Services) = Services{reader, late, pruner}
	h.OnStart(func(ctx context.Context) {
		reader.Start(ctx, h.Cluster.Wake)
		late.Start(ctx, h.Cluster.Wake)
	})
	return h.Manager.Add(pruner)
}

func observe(_ context.Context, p *effect.Pass) error {
	own := snapshot.Edit[seen](&p.Parts)
	own.logs = services(p.Cluster).LogReader.Progress(p.Key)
	if kept(p.Snapshot) > 0 {
		own.lacks = services(p.Cluster).Pruner.WhatToInstall(p.Key.Namespace)
	}
	return nil
}

// forgetLogs does so once no record can need them.
func forgetLogs(p *effect.Pass) {
	switch {
	case p.Engine != nil && owed(p.Snapshot, &p.Engine.Status):
		p.KeepMemory = true
	case p.Engine == nil || p.Engine.Status.Phase.Final():
		services(p.Cluster).LogReader.Forget(p.Key)
	}
}
