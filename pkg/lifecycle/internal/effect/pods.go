package effect

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/podstatus"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// CreatePod leaves a failure for the next decision to judge, after a live read: a create that failed may have happened.
type CreatePod struct{ Pod *corev1.Pod }

func (e CreatePod) Apply(ctx context.Context, p *Pass) error {
	if err := p.fence(ctx); err != nil {
		return err
	}
	p.distrustObjects()
	switch err := p.Client.Create(ctx, e.Pod); {
	case err == nil:
		p.putPod(e.Pod)
		return nil
	case rejectsPodItself(err):
		p.Returned.RefusedPods[e.Pod.Name] = snapshot.Permanent(err)
	default:
		p.Returned.RefusedPods[e.Pod.Name] = err
	}
	return ctx.Err()
}

// policyRefusals are how admission words a 403 that judges the pod itself. Any other
// 403 is about its surroundings, such as a quota or a ServiceAccount, and can pass.
var policyRefusals = []string{
	"violates PodSecurity",
	"denied the request", // a webhook
	"denied request",     // a ValidatingAdmissionPolicy
	"must specify",       // a quota that needs requests or limits
	" usage per ",        // a LimitRange
	" ratio per ",
}

func rejectsPodItself(refusal error) bool {
	if apierrors.IsForbidden(refusal) {
		return slices.ContainsFunc(policyRefusals, func(words string) bool { return strings.Contains(refusal.Error(), words) })
	}
	return apierrors.IsInvalid(refusal) || apierrors.IsBadRequest(refusal) || apierrors.IsRequestEntityTooLargeError(refusal)
}

// LookUpPod reads a pod that the objects lack. The cache may lag, and a pod whose label was removed still runs.
type LookUpPod struct{ Name string }

func (e LookUpPod) Apply(ctx context.Context, p *Pass) error {
	p.OnlyCached, p.Fetched.PodNames[e.Name] = false, true
	if p.Pod(e.Name) != nil {
		return nil
	}
	pod := &corev1.Pod{}
	if err := p.Live.Get(ctx, types.NamespacedName{Namespace: p.Engine.Namespace, Name: e.Name}, pod); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("reading pod %s: %w", e.Name, err)
	}
	if podstatus.HasOutcomeFinalizer(pod) || metav1.IsControlledBy(pod, p.Engine) {
		p.putPod(pod)
	}
	return nil
}

// InspectReadiness asks the pods why their probes fail. The answers come in a later pass.
type InspectReadiness struct{ Pods []*corev1.Pod }

func (e InspectReadiness) Apply(_ context.Context, p *Pass) error {
	p.Inspect(client.ObjectKeyFromObject(p.Engine), e.Pods)
	return nil
}

// DeferVerdict tells later passes how long the verdict on a pod may wait.
type DeferVerdict struct {
	Pod   types.UID
	Until time.Time
}

func (e DeferVerdict) Apply(_ context.Context, p *Pass) error {
	p.Remembered.VerdictDeadlines = map[types.UID]time.Time{e.Pod: e.Until}
	return nil
}
