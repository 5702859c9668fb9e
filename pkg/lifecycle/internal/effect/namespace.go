package effect

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// CheckNamespace finds out whether the engine's namespace is being deleted. Such a namespace refuses
// every create, so a dry run tells, and the manager needs no right to read namespaces.
type CheckNamespace struct{}

func (CheckNamespace) Apply(ctx context.Context, p *Pass) error {
	probe := &appsv1.ControllerRevision{
		ObjectMeta: metav1.ObjectMeta{Namespace: p.Engine.Namespace, Name: "runengine-" + string(p.Engine.UID)},
		Data:       runtime.RawExtension{Raw: []byte("{}")},
	}
	p.Fetched.NamespaceDeleted = new(apierrors.HasStatusCause(p.Client.Create(ctx, probe, client.DryRunAll), corev1.NamespaceTerminatingCause))
	return nil
}
