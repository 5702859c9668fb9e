package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/runner"
)

// RunRef names one run for good, whatever becomes of its engine and of that engine's name.
type RunRef struct {
	Engine types.NamespacedName
	UID    types.UID
	Number int32
}

// RefOf is for a run of this very engine.
func RefOf(engine *v1alpha1.RunEngine, number int32) RunRef {
	return RunRef{types.NamespacedName{Namespace: engine.Namespace, Name: engine.Name}, engine.UID, number}
}

// RecordName is known before the record exists.
func (ref RunRef) RecordName() string {
	return runner.Slot{Engine: ref.Engine, UID: ref.UID, Run: ref.Number}.RecordName()
}

// RunAt needs only the record if the engine is gone, or may not be read.
func (c *Client) RunAt(ctx context.Context, ref RunRef) (NamedRun, error) {
	switch engine, err := c.GetEngine(ctx, ref.Engine.Name); {
	case err == nil && engine.UID == ref.UID:
		return NamedRun{Number: ref.Number, Engine: engine}, nil
	case err != nil && !errors.Is(err, ErrNoEngine) && !apierrors.IsForbidden(err):
		return NamedRun{}, err
	}
	switch found, err := c.getRecord(ctx, ref.RecordName()); {
	case err != nil:
		return NamedRun{}, err
	case found == nil:
		return NamedRun{}, fmt.Errorf("engine %s is gone, and run %d has no record, or none any more", ref.Engine.Name, ref.Number)
	default:
		return NamedRun{Number: ref.Number, record: found}, nil
	}
}

// RunSummary is a record without its logs and files.
type RunSummary struct {
	// Record is nil if there is none.
	Record *v1alpha1.RunRecord
	// Containers are those besides the runner that it has a log of.
	Containers []string
}

// SummaryOf reads a run's record.
func (c *Client) SummaryOf(ctx context.Context, ref RunRef) (RunSummary, error) {
	found, err := c.getRecord(ctx, ref.RecordName())
	if found == nil {
		return RunSummary{}, err
	}
	names := sets.New[string]()
	for _, log := range found.Logs {
		if !log.Main && log.Container != "" && (log.Role == v1alpha1.RoleRunner || log.Role == v1alpha1.RoleTeardown) {
			names.Insert(log.Container)
		}
	}
	return RunSummary{withoutData(found), sets.List(names)}, nil
}

// ContainersOf are those besides the runner in a run's pods. That for the files has an archive for a log.
func (c *Client) ContainersOf(ctx context.Context, ref RunRef) ([]string, error) {
	own := labels.Set{v1alpha1.LabelEngineUID: string(ref.UID), v1alpha1.LabelRun: fmt.Sprint(ref.Number)}
	pods, err := c.Pods.List(ctx, metav1.ListOptions{LabelSelector: own.String() + "," + v1alpha1.LabelRole, Limit: 2 * enginestate.ShortQueue})
	if err != nil {
		return nil, err
	}
	names := sets.New[string]()
	for _, pod := range pods.Items {
		for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
			if container.Name != runner.ContainerOf(&pod) && container.Name != v1alpha1.FilesContainer {
				names.Insert(container.Name)
			}
		}
	}
	return sets.List(names), nil
}
