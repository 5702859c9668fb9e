package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	jsonpatch "github.com/evanphx/json-patch/v5"
	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/trim"
	"github.com/runengine/runengine/internal/model/indexes"
)

var (
	errNotFound      = apierrors.NewNotFound(schema.GroupResource{}, simulated.Name)
	errAlreadyExists = apierrors.NewAlreadyExists(schema.GroupResource{}, simulated.Name)
	errConflict      = apierrors.NewConflict(schema.GroupResource{}, simulated.Name, errors.New("a precondition failed"))
)

// connection is the manager's client. A method that it does not model panics.
type connection struct {
	client.Client
	*world
	live bool
}

func (c connection) Get(_ context.Context, key client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	switch {
	case c.live && key == simulated:
		return c.send(func() error { return fill(into, c.job(), c.engine()) })
	case c.live:
		return c.send(func() error { return fill(into, nil, c.others[key.Name]) })
	case key != simulated:
		return fill(into, nil, c.othersSeen[key.Name])
	}
	job := c.jobs[c.jobsSeen]
	if job != nil {
		job = trim.Object(job).(*batchv1.Job)
	}
	return fill(into, job, c.engines[c.enginesSeen])
}

func fill(into client.Object, job *batchv1.Job, engine *v1alpha1.RunEngine) error {
	switch asJob, isJob := into.(*batchv1.Job); {
	case isJob && job != nil:
		job.DeepCopyInto(asJob)
	case !isJob && engine != nil:
		engine.DeepCopyInto(into.(*v1alpha1.RunEngine))
	default:
		return errNotFound
	}
	return nil
}

func (c connection) List(_ context.Context, into client.ObjectList, options ...client.ListOption) error {
	if engines, ofEngines := into.(*v1alpha1.RunEngineList); ofEngines {
		series, _ := (&client.ListOptions{}).ApplyOptions(options).FieldSelector.RequiresExactMatch(byBlockedSeries)
		for _, engine := range []*v1alpha1.RunEngine{c.engines[c.enginesSeen], c.othersSeen[siblingName], c.othersSeen["stranger"]} {
			if engine != nil && slices.Contains(blockedSeries(engine), series) {
				engines.Items = append(engines.Items, *engine.DeepCopy())
			}
		}
		return nil
	}
	return c.send(func() error {
		if job := c.job(); job != nil {
			into.(*batchv1.JobList).Items = []batchv1.Job{*job.DeepCopy()}
		}
		return nil
	})
}

func (c connection) Create(_ context.Context, object client.Object, _ ...client.CreateOption) error {
	return c.send(func() error {
		engine := object.(*v1alpha1.RunEngine).DeepCopy()
		// The API server validates before it looks at what is stored.
		switch {
		case engine.Name != simulated.Name:
			return c.createStandIn(engine)
		case engine.Spec.Once != nil && *engine.Spec.Once:
			return apierrors.NewInvalid(schema.GroupKind{}, simulated.Name, nil)
		case c.engine() != nil:
			return errAlreadyExists
		}
		c.admit(engine)
		c.tell("  it creates engine %s for Job %s", engine.UID, engine.OwnerReferences[0].UID)
		c.running = c.work[engine.OwnerReferences[0].UID]
		c.checkCreate()
		c.running.engines++
		c.running.cutShort, c.running.suspended = 0, false
		if job := c.owner(); job != nil && !indexed(job) {
			c.running.done = indexes.First(c.running.done.Len())
		}
		c.running.suspensionAsked, c.running.suspensionStopped = c.job() != nil && *c.job().Spec.Suspend, false
		store(c.world, &c.engines, engine)
		return fill(object, nil, engine)
	})
}

func (c connection) Delete(_ context.Context, _ client.Object, options ...client.DeleteOption) error {
	only := (&client.DeleteOptions{}).ApplyOptions(options).Preconditions
	return c.send(func() error {
		switch engine := c.engine(); {
		case engine == nil:
			return errNotFound
		case only != nil && only.UID != nil && *only.UID != engine.UID:
			return errConflict
		}
		c.tell("  it deletes the engine")
		c.checkDelete()
		c.deleteEngine()
		return nil
	})
}

func (c connection) Patch(_ context.Context, object client.Object, patch client.Patch, _ ...client.PatchOption) error {
	if _, isJob := object.(*batchv1.Job); isJob {
		return c.send(func() error { return c.annotateJob(object, patch) })
	}
	return c.send(func() error {
		edited, err := patched(c.world, c.engine(), object, patch)
		if err != nil {
			return err
		}
		stops := edited.Spec.EngineState != c.engine().Spec.EngineState
		c.checkPatch(stops, len(edited.OwnerReferences) < len(c.engine().OwnerReferences))
		c.running.suspensionStopped = c.running.suspensionStopped || stops
		c.editEngine(func(engine *v1alpha1.RunEngine) {
			engine.Annotations, engine.Finalizers, engine.Spec = edited.Annotations, edited.Finalizers, edited.Spec
			engine.OwnerReferences = edited.OwnerReferences
		})
		return nil
	})
}

func (w *world) annotateJob(object client.Object, patch client.Patch) error {
	edited, err := patched(w, w.job(), object, patch)
	if err != nil {
		return err
	}
	w.editJob(func(job *batchv1.Job) { job.Annotations = edited.Annotations })
	return fill(object, w.job(), nil)
}

func (c connection) Status() client.SubResourceWriter { return statusWriter{world: c.world} }

type statusWriter struct {
	client.SubResourceWriter
	*world
}

func (s statusWriter) Patch(_ context.Context, object client.Object, patch client.Patch, _ ...client.SubResourcePatchOption) error {
	return s.send(func() error {
		edited, err := patched(s.world, s.job(), object, patch)
		if err != nil {
			return err
		}
		s.checkStatus(s.job(), edited)
		s.editJob(func(job *batchv1.Job) { job.Status = edited.Status })
		return fill(object, s.job(), nil)
	})
}

// patched applies a merge patch, which makes a precondition of the resourceVersion or the UID by naming it.
func patched[T any, P interface {
	*T
	client.Object
}](w *world, stored P, sent client.Object, patch client.Patch) (P, error) {
	if stored == nil {
		return nil, errNotFound
	}
	data, edited := must(patch.Data(sent)), P(new(T))
	if err := json.Unmarshal(must(jsonpatch.MergePatch(must(json.Marshal(stored)), data)), edited); err != nil {
		panic(fmt.Sprintf("the model cannot read the patch %s: %v", data, err))
	}
	if edited.GetResourceVersion() != stored.GetResourceVersion() || edited.GetUID() != stored.GetUID() {
		return nil, errConflict
	}
	w.tell("  it patches %T with %s", stored, timestamps.ReplaceAll(data, []byte("T")))
	return edited, nil
}

// timestamps would make a story differ from its replay, which stops rapid from shrinking it.
var timestamps = regexp.MustCompile(`"\d{4}-[-\d]+T[:\d]+Z"`)

func must(data []byte, err error) []byte {
	if err != nil {
		panic(err)
	}
	return data
}
