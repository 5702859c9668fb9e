package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// parallelStops is how many engines are written to, or watched, at a time.
const parallelStops = 32

var errLeftAlone = errors.New("it is left alone")

// bulkStop stops every selected engine that has a run under way, due or scheduled. It leaves the
// finished ones alone, since a stop would keep their next runID from running.
type bulkStop struct {
	console  *console
	cluster  *cluster.Client
	selector labels.Selector
	state    v1alpha1.EngineState

	finished, refused, unclean atomic.Int32
}

// stopAll returns the engines that it has stopped, also with an error.
func (p *plugin) stopAll(ctx context.Context, s *selection, state v1alpha1.EngineState, wait bool) ([]*v1alpha1.RunEngine, error) {
	selector, err := s.parseSelector()
	if err != nil {
		return nil, err
	}
	c, err := p.connectTo(s)
	if err != nil {
		return nil, err
	}
	b := &bulkStop{console: p.console, cluster: c, selector: selector, state: state}
	var engines []*v1alpha1.RunEngine
	if _, err := readAll(ctx, "Engines", c.Engines, metav1.ListOptions{LabelSelector: s.selector}, func(object listable) {
		if engine := object.(*v1alpha1.RunEngine); atRest(engine) {
			b.finished.Add(1)
		} else {
			engines = append(engines, engine)
		}
	}); err != nil {
		return nil, err
	}

	// Every engine is told before any is waited for.
	engines = replaceEach(ctx, engines, b.stop)
	if wait {
		engines = replaceEach(ctx, engines, b.awaitEnd)
	}
	p.console.Note(fmt.Sprintf("Set %s %s to %s, and left %d finished alone.", describe.Count(len(engines), "engine"), s.describe(c), state, b.finished.Load()))
	var refused, unclean error
	if n := int(b.refused.Load()); n > 0 {
		refused = fmt.Errorf("%s could not be stopped", describe.Count(n, "engine"))
	}
	if n := int(b.unclean.Load()); n > 0 {
		unclean = fmt.Errorf("%s did not come to a clean end", describe.Count(n, "engine"))
	}
	return engines, errors.Join(refused, unclean)
}

// atRest is false between two ticks, since the next would start what the stop was meant to end.
func atRest(engine *v1alpha1.RunEngine) bool {
	ticks := engine.Status.Schedule
	return enginestate.Finished(engine) && (ticks == nil || ticks.Next == nil)
}

// replaceEach keeps the order, and drops the engines for which do returns nil.
func replaceEach(ctx context.Context, engines []*v1alpha1.RunEngine, do func(context.Context, *v1alpha1.RunEngine) *v1alpha1.RunEngine) []*v1alpha1.RunEngine {
	var group errgroup.Group
	group.SetLimit(parallelStops)
	for i, engine := range engines {
		group.Go(func() error {
			engines[i] = do(ctx, engine)
			return nil
		})
	}
	_ = group.Wait() // None returns an error.
	return slices.DeleteFunc(engines, func(engine *v1alpha1.RunEngine) bool { return engine == nil })
}

func (b *bulkStop) stop(ctx context.Context, engine *v1alpha1.RunEngine) *v1alpha1.RunEngine {
	written, err := b.cluster.In(engine.Namespace).SetEngineState(ctx, engine, func(live *v1alpha1.RunEngine) (v1alpha1.EngineState, error) {
		switch {
		case !b.selector.Matches(labels.Set(live.Labels)):
			return "", errLeftAlone
		case atRest(live):
			b.finished.Add(1)
			return "", errLeftAlone
		}
		return cluster.UnlessKilled(live, b.state), nil
	})
	switch {
	case err == nil:
		b.console.Note(fmt.Sprintf("Engine %s is set to %s. %s", fullName(engine), written.Spec.EngineState, describe.Pause(written)))
		return written
	case !errors.Is(err, errLeftAlone) && !errors.Is(err, cluster.ErrNoEngine):
		b.refused.Add(1)
		b.console.WarnOf("Engine "+fullName(engine)+" is not stopped", err)
	}
	return nil
}

func (b *bulkStop) awaitEnd(ctx context.Context, engine *v1alpha1.RunEngine) *v1alpha1.RunEngine {
	listener := oneOfMany{console: b.console, name: fullName(engine)}
	f := follow.New(b.cluster.In(engine.Namespace).Engines, engine, follow.LatestRun(engine), listener)
	err := f.Follow(ctx)
	if err == nil {
		err = f.OutcomeErr
	}
	switch {
	case errors.Is(err, follow.ErrIdle):
		listener.News(v1alpha1.PhaseIdle, "It has had no run.")
	case errors.Is(err, follow.ErrWillNotStart):
		listener.News(v1alpha1.PhaseStopped, "Its run never began.")
	case err != nil:
		b.unclean.Add(1)
		b.console.WarnOf("The end of engine "+listener.name+" was not seen", err)
	default:
		listener.News(f.Outcome.Phase, fmt.Sprintf("%s: %s", f.Outcome.Reason, f.Outcome.Message))
		if left := f.Outcome.LeftBehind; left != "" {
			b.unclean.Add(1)
			b.console.Warn(fmt.Sprintf("The cleanup of engine %s is unfinished. %s See '%s'.", listener.name, left, describe.CommandFor("status", engine)))
		}
	}
	return f.Engine
}

func fullName(engine *v1alpha1.RunEngine) string {
	return engine.Namespace + "/" + engine.Name
}

// oneOfMany says which engine its news is of.
type oneOfMany struct {
	*console
	name string
}

func (o oneOfMany) News(phase v1alpha1.Phase, message string) {
	o.console.News(phase, o.name+": "+message)
}

func (oneOfMany) Progress(v1alpha1.Phase, time.Duration) {}
