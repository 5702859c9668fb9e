package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"maps"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// observe begins a pass with what the cache has. Its engine is nil if there is none.
func (r *Reconciler) observe(ctx context.Context, key types.NamespacedName) (*effect.Pass, error) {
	pass := &effect.Pass{Cluster: &r.cluster, Key: key, Snapshot: snapshot.New(r.settings, r.memory.remembered.Get(key)), Written: ownWrites{}}
	pass.ServingSince = r.servingSince()
	// Before the cache, as a write is forgotten once the cache has it.
	writes := r.memory.writes.Get(key)
	engine := &v1alpha1.RunEngine{}
	if err := pass.Client.Get(ctx, key, engine, client.UnsafeDisableDeepCopy); err != nil {
		return pass, client.IgnoreNotFound(err)
	}
	pass.Engine = latest(engine, writes, pass.Written)
	maps.Copy(pass.Returned.Removed, pass.Remembered.Uncounted[engine.UID])
	pass.Remembered.Uncounted = nil

	ofRun := []client.ListOption{client.InNamespace(key.Namespace), client.MatchingFields{byEngineUID: string(engine.UID)}, client.UnsafeDisableDeepCopy}
	var pods corev1.PodList
	var jobs batchv1.JobList
	if err := errors.Join(pass.Client.List(ctx, &pods, ofRun...), pass.Client.List(ctx, &jobs, ofRun...)); err != nil {
		return nil, fmt.Errorf("listing the cache: %w", err)
	}
	for i := range pods.Items {
		pass.Objects.Pods = append(pass.Objects.Pods, latest(&pods.Items[i], writes, pass.Written))
	}
	for i := range jobs.Items {
		pass.Objects.Jobs = append(pass.Objects.Jobs, &jobs.Items[i])
	}
	pass.OnlyCached = true

	for _, observe := range r.points.Observers {
		if err := observe(ctx, pass); err != nil {
			return nil, err
		}
	}
	return pass, observeInputs(ctx, pass)
}

// observeInputs leaves them to be read if the cache lacks them, and their description too unless it is remembered.
func observeInputs(ctx context.Context, pass *effect.Pass) error {
	engine := pass.Engine
	versions, trimmed := snapshot.Versions{Engine: engine.UID, Generation: engine.Generation}, trim.LacksInputs(engine)
	var referenced *corev1.PodTemplateSpec
	if ref := engine.Spec.PodTemplateRef; ref != nil {
		var shared corev1.PodTemplate
		switch err := pass.Client.Get(ctx, types.NamespacedName{Namespace: engine.Namespace, Name: ref.Name}, &shared); {
		case err == nil:
			referenced, versions.Template, trimmed = &shared.Template, shared.ResourceVersion, trimmed || trim.LacksInputs(&shared)
		case !apierrors.IsNotFound(err):
			return fmt.Errorf("reading PodTemplate %s: %w", ref.Name, err)
		}
	}
	switch kept := &pass.Remembered; {
	case trimmed && kept.PresentOf != versions:
		kept.PresentOf = snapshot.Versions{}
		return nil
	case kept.PresentOf != versions:
		pass.Inputs, kept.Present = snapshot.PresentInputs(&engine.Spec, referenced)
		kept.PresentOf = versions
	case !trimmed:
		pass.Inputs = snapshot.InputsOf(&engine.Spec, referenced)
	}
	pass.Remembered.PresentTookRead, pass.Present = trimmed, new(pass.Remembered.Present)
	return nil
}
