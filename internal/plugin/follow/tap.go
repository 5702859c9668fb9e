package follow

import (
	"fmt"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
)

// PodOfRun says whose log some bytes are.
type PodOfRun struct {
	Name, Step string
	// Attempt counts within its step. Try is 0 unless the pod is a teardown's.
	Attempt, Try int32
	// Index is empty without workers, and Value also if that is not known. Retry tells a worker's pods apart.
	Index, Value string
	Retry        int32
}

// Tap gets what each container has written, with no word of ours. It is called from several goroutines.
type Tap interface {
	Wrote(pod PodOfRun, bytes []byte)
	// Lacks says why some may be missing.
	Lacks(pod PodOfRun, why string)
	// LacksPods says why not every pod has a log.
	LacksPods(why string)
	// Ended follows the last bytes that are to be had.
	Ended(pod PodOfRun)
}

// podTap is a Tap for one pod. Any goroutine may use it.
type podTap struct {
	to  Tap
	pod PodOfRun
}

func (r *RunLog) tapOf(l *podLog) podTap {
	pod := PodOfRun{Name: l.pod, Step: l.step, Attempt: r.logs.attemptInStep(l), Try: l.try, Retry: l.retry}
	if l.numbered {
		pod.Index, pod.Value = fmt.Sprint(l.worker), r.logs.valueOf(l)
	}
	return podTap{r.Tap, pod}
}

func (t podTap) wrote(bytes []byte) {
	if t.to != nil {
		t.to.Wrote(t.pod, bytes)
	}
}

func (t podTap) lacks(why string) {
	if t.to != nil {
		t.to.Lacks(t.pod, why)
	}
}

func (t podTap) ended() {
	if t.to != nil {
		t.to.Ended(t.pod)
	}
}

// recorded takes the last bytes of a record's log, without the line that stands for its gap.
func (t podTap) recorded(log *v1alpha1.RecordedLog, whole, rest []byte) {
	if t.to == nil {
		return
	}
	kept := record.TextOf(log)
	if log.Gap == nil || len(rest) <= len(kept.Tail) {
		t.wrote(rest)
		return
	}
	t.wrote(kept.Head[min(len(whole)-len(rest), len(kept.Head)):])
	t.lacks(fmt.Sprintf("The record of pod %s had no room for the middle of its log, which is missing after byte %d.", log.Pod, len(kept.Head)))
	t.wrote(kept.Tail)
}
