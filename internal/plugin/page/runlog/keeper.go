package runlog

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/runengine/runengine/internal/plugin/follow"
)

// maxKept bounds the bytes that a Keeper has, and those of one download.
const maxKept = 256 << 20

// Keeper has the bytes of the logs that the page has shown. A pod can go, and a node can rotate
// a log, while the lines are still on the screen.
type Keeper struct {
	mu sync.Mutex
	// readings are oldest first.
	readings []*reading
	size     int
}

// reading is one pass over a log. It is a follow.Tap, and its keeper's mutex guards it.
type reading struct {
	keeper *Keeper
	choice Choice
	// over is closed once it gets no more.
	over <-chan struct{}
	pods []*podBytes
	// byName has those of pods.
	byName map[string]*podBytes
	// lacksPods says why some may have no log.
	lacksPods []string
	// reachedEnd is true once it has had all that the run will write.
	reachedEnd bool
}

// podBytes is what one container has written.
type podBytes struct {
	follow.PodOfRun
	bytes []byte
	lacks []string
	// cut is true once bytes were dropped for want of room.
	ended, cut bool
}

func (k *Keeper) newReading(ctx context.Context, choice Choice) *reading {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.drop(func(old *reading) bool { return old.isOver() && (len(old.pods) == 0 || k.isOutdone(old)) })
	r := &reading{keeper: k, choice: choice, over: ctx.Done(), byName: map[string]*podBytes{}}
	k.readings = append(k.readings, r)
	return r
}

func (r *reading) isOver() bool {
	select {
	case <-r.over:
		return true
	default:
		return false
	}
}

// isOutdone reports whether a later reading has at least as much of each pod.
func (k *Keeper) isOutdone(old *reading) bool {
	return slices.ContainsFunc(k.readings[slices.Index(k.readings, old)+1:], func(later *reading) bool {
		return later.choice == old.choice && !slices.ContainsFunc(old.pods, func(pod *podBytes) bool {
			other := later.byName[pod.Name]
			return other == nil || len(other.bytes) < len(pod.bytes) || pod.ended && !other.ended
		})
	})
}

func (k *Keeper) drop(unwanted func(*reading) bool) {
	for _, r := range slices.Clone(k.readings) {
		if !unwanted(r) {
			continue
		}
		k.readings = slices.DeleteFunc(k.readings, func(other *reading) bool { return other == r })
		for _, pod := range r.pods {
			k.size -= len(pod.bytes)
		}
		r.pods, r.byName = nil, nil
	}
}

// change ignores what comes after the reading was dropped.
func (r *reading) change(of follow.PodOfRun, edit func(*podBytes)) {
	r.keeper.mu.Lock()
	defer r.keeper.mu.Unlock()
	if r.byName == nil {
		return
	}
	if r.byName[of.Name] == nil {
		r.byName[of.Name] = &podBytes{PodOfRun: of}
		r.pods = append(r.pods, r.byName[of.Name])
	}
	edit(r.byName[of.Name])
}

// Wrote makes room at the cost of the readings that nobody follows any more.
func (r *reading) Wrote(of follow.PodOfRun, bytes []byte) {
	r.change(of, func(pod *podBytes) {
		k := r.keeper
		lacksRoom := func() bool { return k.size+len(bytes) > maxKept }
		if lacksRoom() {
			k.drop(func(old *reading) bool { return old != r && old.isOver() && lacksRoom() })
		}
		pod.cut = pod.cut || lacksRoom()
		if !pod.cut {
			pod.bytes, k.size = append(pod.bytes, bytes...), k.size+len(bytes)
		}
	})
}

func (r *reading) Lacks(of follow.PodOfRun, why string) {
	r.change(of, func(pod *podBytes) { pod.lacks = append(pod.lacks, why) })
}

func (r *reading) LacksPods(why string) {
	r.keeper.mu.Lock()
	defer r.keeper.mu.Unlock()
	r.lacksPods = append(r.lacksPods, why)
}

func (r *reading) Ended(of follow.PodOfRun) {
	r.change(of, func(pod *podBytes) { pod.ended = true })
}

// copies have each reading's bytes of each pod, with all that is known to be missing.
func (k *Keeper) copies(choice Choice) (copies []podBytes) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, r := range k.readings {
		for _, pod := range r.pods {
			if !r.choice.isOfSameLogs(choice) || r.choice != choice && !choice.covers(Choice{Step: pod.Step, Worker: pod.Index}) {
				continue
			}
			one := *pod
			one.lacks = slices.Clip(one.lacks)
			switch {
			case pod.cut:
				one.lacks = append(one.lacks, fmt.Sprintf("The log of pod %s is cut short, as a download has room for %d MiB. Choose one step or worker.", pod.Name, maxKept>>20))
			case !pod.ended && len(pod.lacks) == 0:
				one.lacks = append(one.lacks, "The log of pod "+pod.Name+" is what the page had read of it, so its end may be missing.")
			}
			copies = append(copies, one)
		}
	}
	return copies
}

func (r *reading) noteEnd() {
	r.keeper.mu.Lock()
	defer r.keeper.mu.Unlock()
	r.reachedEnd = true
}

// hasAllPods reports whether a reading that has reached the run's end knows of every pod of the choice.
func (k *Keeper) hasAllPods(choice Choice) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.ContainsFunc(k.readings, func(r *reading) bool {
		return r.reachedEnd && len(r.lacksPods) == 0 && r.choice.isOfSameLogs(choice) && r.choice.covers(choice)
	})
}
