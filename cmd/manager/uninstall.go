package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/tools/pager"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/config"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	// commandCheckUninstall is what the chart's pre-delete hook runs. Its arguments are the namespaces, if not all.
	commandCheckUninstall = "check-uninstall"
	maxNamed              = 20

	waysOut = `Nothing was removed. Wait for the runs, or end them with "kubectl runengine stop NAME". Where one has
left something, deal with that and run "kubectl runengine acknowledge NAME". Where a notification or a
record waits, "kubectl runengine status NAME" says why: remove the cause, or give up on it with
"kubectl runengine stop NAME --force". Then uninstall again.
To keep RunEngine instead, run "helm rollback RELEASE REVISION" with its present revision.
"helm uninstall --no-hooks" skips this check, and leaves the runs with no teardown.`
)

func checkUninstallOfCluster(namespaces []string) error {
	restConfig, err := config.GetConfig()
	if err != nil {
		return fmt.Errorf("finding the cluster: %w", err)
	}
	cluster, err := metadata.NewForConfig(restConfig)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	return checkUninstall(ctx, cluster, namespaces)
}

// checkUninstall fails if the manager's removal would strand an engine.
func checkUninstall(ctx context.Context, cluster metadata.Interface, namespaces []string) error {
	if len(namespaces) == 0 {
		namespaces = []string{metav1.NamespaceAll}
	}
	var held []string
	for _, namespace := range namespaces {
		found, err := heldEngines(ctx, cluster, namespace)
		if err != nil {
			return fmt.Errorf("cannot tell whether runs are under way: %w\n%s", err, waysOut)
		}
		held = append(held, found...)
	}
	if len(held) == 0 {
		return nil
	}
	if more := len(held) - maxNamed; more > 0 {
		held = append(held[:maxNamed], fmt.Sprintf("and %d more", more))
	}
	return fmt.Errorf("these engines have a run under way, one that has left something, an unsent notification or a late record:\n  %s\n%s",
		strings.Join(held, "\n  "), waysOut)
}

// heldEngines names those with a finalizer that only the manager removes.
func heldEngines(ctx context.Context, cluster metadata.Interface, namespace string) (held []string, _ error) {
	engines := cluster.Resource(v1alpha1.GroupVersion.WithResource("runengines")).Namespace(namespace)
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return engines.List(ctx, options)
	})
	err := pages.EachListItem(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
		engine := item.(*metav1.PartialObjectMetadata)
		if slices.Contains(engine.Finalizers, v1alpha1.FinalizerCleanup) || slices.Contains(engine.Finalizers, v1alpha1.FinalizerJob) {
			held = append(held, engine.Namespace+"/"+engine.Name)
		}
		return nil
	})
	// Without the CRD there are none.
	return held, client.IgnoreNotFound(err)
}
