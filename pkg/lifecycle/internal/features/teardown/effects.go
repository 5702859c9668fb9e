package teardown

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// dryRuns has the API server's answers to pods that were not to be stored, by name.
type dryRuns map[string]error

// dryRun asks whether the API server would take a pod.
type dryRun struct{ pod *corev1.Pod }

func (e dryRun) Apply(ctx context.Context, p *effect.Pass) error {
	answers := snapshot.Edit[dryRuns](&p.Parts)
	if *answers == nil {
		*answers = dryRuns{}
	}
	name := e.pod.Name
	refusal := client.IgnoreAlreadyExists(p.Client.Create(ctx, e.pod, client.DryRunAll))
	(*answers)[name], p.Returned.FailedQuietly = refusal, p.Returned.FailedQuietly || refusal != nil
	return nil
}
