// Package workload reads Deployments, StatefulSets and ReplicaSets as one kind of thing.
package workload

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/runengine/runengine/internal/tools/kube"
)

// Operand is how a command line names a workload.
const Operand = "KIND/NAME"

// The kinds of workload.
const (
	Deployment  = "Deployment"
	StatefulSet = "StatefulSet"
	ReplicaSet  = "ReplicaSet"
)

var shortNames = map[string]string{Deployment: "deploy", StatefulSet: "sts", ReplicaSet: "rs"}

// Ref names a workload within a namespace.
type Ref struct {
	Kind, Name string
}

// ParseRef reads KIND/NAME, with the kind spelt in any way that kubectl knows.
func ParseRef(word string) (Ref, error) {
	written, name, _ := strings.Cut(word, "/")
	written = strings.TrimSuffix(strings.ToLower(written), "."+appsv1.GroupName)
	for kind, short := range shortNames {
		if slices.Contains([]string{strings.ToLower(kind), plural(kind), short}, written) && len(validation.IsDNS1123Subdomain(name)) == 0 {
			return Ref{kind, name}, nil
		}
	}
	return Ref{}, errors.New("want deployment/NAME, statefulset/NAME or replicaset/NAME")
}

func plural(kind string) string {
	return strings.ToLower(kind) + "s"
}

// String is as in "deployment/cart".
func (r Ref) String() string {
	return strings.ToLower(r.Kind) + "/" + r.Name
}

// In returns the workload's place.
func (r Ref) In(namespace string) kube.Place {
	return kube.Place{Resource: appsv1.SchemeGroupVersion.WithResource(plural(r.Kind)), Namespace: namespace, Name: r.Name}
}

// Workload is what the three kinds have in common.
type Workload struct {
	metav1.ObjectMeta
	Kind            string
	Replicas, Ready int
	// DeletesClaims is true of a StatefulSet that deletes the volumes of the pods that it is scaled down by.
	DeletesClaims bool
}

// Ref names the workload.
func (w *Workload) Ref() Ref {
	return Ref{w.Kind, w.Name}
}

// Get reads a workload.
func Get(ctx context.Context, api *kube.Client, namespace string, ref Ref) (*Workload, error) {
	of := func(meta metav1.ObjectMeta, replicas *int32, ready int32) *Workload {
		return &Workload{ObjectMeta: meta, Kind: ref.Kind, Replicas: int(*replicas), Ready: int(ready)}
	}
	switch ref.Kind {
	case Deployment:
		var d appsv1.Deployment
		if err := api.Get(ctx, ref.In(namespace), &d); err != nil {
			return nil, err
		}
		return of(d.ObjectMeta, d.Spec.Replicas, d.Status.ReadyReplicas), nil
	case ReplicaSet:
		var r appsv1.ReplicaSet
		if err := api.Get(ctx, ref.In(namespace), &r); err != nil {
			return nil, err
		}
		return of(r.ObjectMeta, r.Spec.Replicas, r.Status.ReadyReplicas), nil
	case StatefulSet:
		var s appsv1.StatefulSet
		if err := api.Get(ctx, ref.In(namespace), &s); err != nil {
			return nil, err
		}
		w, claims := of(s.ObjectMeta, s.Spec.Replicas, s.Status.ReadyReplicas), s.Spec.PersistentVolumeClaimRetentionPolicy
		w.DeletesClaims = len(s.Spec.VolumeClaimTemplates) > 0 && claims != nil && claims.WhenScaled == appsv1.DeletePersistentVolumeClaimRetentionPolicyType
		return w, nil
	}
	return nil, fmt.Errorf("a %s is no workload", ref.Kind)
}
