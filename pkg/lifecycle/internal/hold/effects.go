package hold

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// checkNamespace finds out whether the engine's namespace is being deleted. Such a namespace refuses
// every create, so a dry run tells, and the manager needs no right to read namespaces.
type checkNamespace struct{}

func (checkNamespace) Apply(ctx context.Context, p *effect.Pass) error {
	probe := &appsv1.ControllerRevision{
		ObjectMeta: metav1.ObjectMeta{Namespace: p.Engine.Namespace, Name: "runengine-" + string(p.Engine.UID)},
		Data:       runtime.RawExtension{Raw: []byte("{}")},
	}
	answer := p.Client.Create(ctx, probe, client.DryRunAll)
	*snapshot.Edit[namespace](&p.Parts) = namespace{checked: true, deleted: apierrors.HasStatusCause(answer, corev1.NamespaceTerminatingCause)}
	return nil
}
