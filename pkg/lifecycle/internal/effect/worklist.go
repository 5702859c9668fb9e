package effect

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

const labelValuesOf = "runengine.dev/values-of"

// SaveWorklist keeps a run's values in a ControllerRevision. That stays until a later run has its own, or the engine goes.
type SaveWorklist struct {
	Key  snapshot.WorklistKey
	List worklist.List
}

func (e SaveWorklist) Apply(ctx context.Context, p *Pass) error {
	if err := p.Fence(ctx); err != nil {
		return err
	}
	data, _ := json.Marshal(e.List) // It holds only strings.
	err := p.Client.Create(ctx, &appsv1.ControllerRevision{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: p.Engine.Namespace, Name: worklistName(e.Key), OwnerReferences: []metav1.OwnerReference{p.OwnerReference()},
			Labels: map[string]string{labelValuesOf: string(e.Key.Engine), v1alpha1.LabelRun: fmt.Sprint(e.Key.Run)},
		},
		Data: runtime.RawExtension{Raw: data}, Revision: int64(e.Key.Run),
	})
	if client.IgnoreAlreadyExists(err) != nil {
		return fmt.Errorf("saving the workers' values: %w", err)
	}
	p.putWorklist(e.Key, &e.List)
	return nil
}

// ReadWorklist takes one that is not what was saved for gone.
type ReadWorklist struct{ Key snapshot.WorklistKey }

func (e ReadWorklist) Apply(ctx context.Context, p *Pass) error {
	var stored appsv1.ControllerRevision
	if err := p.Live.Get(ctx, types.NamespacedName{Namespace: p.Engine.Namespace, Name: worklistName(e.Key)}, &stored); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("reading the workers' values: %w", err)
	}
	list := &worklist.List{}
	if json.Unmarshal(stored.Data.Raw, list) != nil || list.Digest() != e.Key.Digest {
		list = nil
	}
	p.putWorklist(e.Key, list)
	return nil
}

// DropWorklists removes those of the runs before one.
type DropWorklists struct{ Before int32 }

func (e DropWorklists) Apply(ctx context.Context, p *Pass) error {
	earlier, err := labels.Parse(fmt.Sprintf("%s=%s,%s<%d", labelValuesOf, p.Engine.UID, v1alpha1.LabelRun, e.Before))
	if err == nil {
		err = p.Client.DeleteAllOf(ctx, &appsv1.ControllerRevision{}, client.InNamespace(p.Engine.Namespace), client.MatchingLabelsSelector{Selector: earlier})
	}
	if err != nil {
		return fmt.Errorf("deleting the values of earlier runs: %w", err)
	}
	p.Returned.DroppedWorklistsBefore = e.Before
	return nil
}

func worklistName(key snapshot.WorklistKey) string {
	return fmt.Sprintf("runengine-%s-%d-values-%s", key.Engine, key.Run, key.Digest)
}

func (p *Pass) putWorklist(key snapshot.WorklistKey, list *worklist.List) {
	p.Fetched.Worklists = maps.Collect(maps.All(p.Fetched.Worklists))
	p.Fetched.Worklists[key] = list
	if list != nil {
		p.Remembered.Worklist, p.Remembered.WorklistOf = list, key
	}
}
