package follow

import (
	"bytes"
	"cmp"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
)

// maxWorkerWarnings is how many are given of the logs of workers, which tend to fail alike.
const maxWorkerWarnings = 5

// WorkerName is the folder for a worker's files, and the prefix of its lines unless it has a value.
func WorkerName(index int32) string {
	return fmt.Sprint("worker-", index)
}

// logVoice is how one pod's log reaches the listener. Any goroutine may use it.
type logVoice struct {
	Listener
	line func([]byte)
	tap  podTap
	// heading is given once for all pods of a position.
	heading func()
	// warnings counts those of all workers. It is nil if each is to be given.
	warnings *atomic.Int32
}

func (v logVoice) Warn(message string) {
	v.tap.lacks(message)
	var given int32
	if v.warnings != nil {
		given = v.warnings.Add(1)
	}
	if given <= maxWorkerWarnings {
		v.Listener.Warn(message)
	} else if given == maxWorkerWarnings+1 {
		v.Listener.Warn("More logs of workers may not be whole. With --worker N, each warning is given.")
	}
}

func (r *RunLog) voiceOf(l *podLog) logVoice {
	to := r.Listener
	voice := logVoice{Listener: to, line: to.RunnerLine, tap: r.tapOf(l), heading: func() {}}
	phase, heading := v1alpha1.PhaseRunning, r.logs.nameOf(l)+", in pod "+l.pod
	switch {
	case l.try > 0:
		voice.line = to.TeardownLine
		// Steps share one.
		ofAttempt := text.OnlyIf(!r.logs.hasSteps(l.run), fmt.Sprint(" of attempt ", l.attempt))
		phase, heading = v1alpha1.PhaseFinalizing, fmt.Sprintf("Teardown%s, try %d, in pod %s", ofAttempt, l.try, l.pod)
	case l.numbered && !r.OfOneWorker():
		name := cmp.Or(r.logs.valueOf(l), WorkerName(l.worker))
		// Each line is ended, or another worker's would go on where it stops.
		voice.line = func(line []byte) {
			to.RunnerLine(fmt.Appendf(nil, "%s | %s\n", name, bytes.TrimSuffix(line, []byte("\n"))))
		}
		heading = r.logs.nameOf(l) + ", in the pods of its workers"
		// A warning comes before the output that the status has kept, which only one worker has.
		if l.output == "" {
			voice.warnings = &r.workerWarnings
		}
	}
	if r.headings == nil {
		r.headings = map[podPosition]func(){}
	}
	if r.headings[l.podPosition] == nil {
		r.headings[l.podPosition] = sync.OnceFunc(func() { to.News(phase, heading) })
	}
	if r.All || l.step != "" && r.Step == "" {
		voice.heading = r.headings[l.podPosition]
	}
	if l.retry > 0 {
		ofPosition, note := voice.heading, fmt.Sprintf("Worker %s has another pod, %s", cmp.Or(r.logs.valueOf(l), fmt.Sprint(l.worker)), l.pod)
		if l.heading == nil {
			l.heading = sync.OnceFunc(func() {
				ofPosition()
				to.News(phase, note)
			})
		}
		voice.heading = l.heading
	}
	return voice
}
