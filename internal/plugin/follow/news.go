package follow

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
)

const (
	// minNewsAge is how long a wait must last to be worth a line.
	minNewsAge = 1500 * time.Millisecond
	// workerNewsPeriod keeps the counts of many workers, which change all the time, to a few lines.
	workerNewsPeriod = 30 * time.Second
	// maxFailuresAsNews is how many workers' failures are told at once.
	maxFailuresAsNews = 5
)

// newsTopic is what makes news of many workers more than a change of their counts.
type newsTopic struct {
	attempt  int32
	reason   v1alpha1.Reason
	troubled bool
	// failed counts the workers that a message names.
	failed int32
}

func topicOf(status *v1alpha1.RunEngineStatus) newsTopic {
	topic := newsTopic{attempt: status.Attempt, reason: status.Reason, troubled: hasTroubledPod(status)}
	if queue := enginestate.QueueOf(status); queue != nil {
		topic.failed = min(queue.Failed, maxFailuresAsNews)
	}
	if takesTurns(status) {
		// Some pod is always starting.
		topic.reason, topic.troubled = "", false
	}
	return topic
}

// takesTurns reports whether a queue is at work whose workers do not all run at once.
func takesTurns(status *v1alpha1.RunEngineStatus) bool {
	queue := status.Queue
	return queue != nil && status.Phase == v1alpha1.PhaseRunning && (queue.Long || queue.Parallelism < queue.Total || status.Inputs.Workers.Canary > 0)
}

// newsFilter decides which changes of a status are news.
type newsFilter struct {
	// current has been the news since that time.
	current string
	since   time.Time
	// lastNews and lastOutcome have been announced.
	lastNews, lastOutcome string
	// lastTopic was announced at that time.
	lastTopic newsTopic
	lastTime  time.Time
}

// announce passes on each attempt's outcome at once, and any other news when it has lasted.
// It leaves out what the headings of the log, if there is one, say already.
func (n *newsFilter) announce(to Listener, engine *v1alpha1.RunEngine, run int32, log *RunLog, now time.Time) {
	status := &engine.Status
	phase, news := status.Phase, fmt.Sprintf("%s: %s", status.Reason, messageWithStep(status))
	switch {
	case log != nil && (log.OnlyAttempt > 0 || logIsBehind(log) || status.Run == run && logIsAhead(log, status)):
		return
	case !enginestate.HasStatus(engine) || run == 0 || phase.Final(), status.Run < run && !enginestate.AnswersSpec(engine):
		news = ""
	case status.Run < run:
		phase, news = phaseWaiting, fmt.Sprintf("Run %d starts after run %d, which is %s: %s", run, status.Run, status.Phase, status.Message)
	case log != nil && status.Reason == v1alpha1.ReasonRunnerStarted && !hasTroubledPod(status) && !hasFailedWorker(status) && !takesTurns(status):
		news = ""
	case describe.BetweenSteps(status):
		phase, news = v1alpha1.PhaseRunning, describe.CleanupProgress(status)
		// A log says as much with the next step's heading.
		if outcome := enginestate.LatestAttempt(status).Message; outcome != n.lastOutcome && log == nil {
			n.lastOutcome = outcome
			to.News(phase, fmt.Sprintf("%s: %s", status.Reason, outcome))
		}
	case phase == v1alpha1.PhaseFinalizing && len(status.Attempts) > 0:
		outcome := enginestate.LatestAttempt(status).Message
		if outcome != n.lastOutcome {
			n.lastOutcome = outcome
			to.News(phase, fmt.Sprintf("%s: %s", status.Reason, outcome))
		}
		news = describe.CleanupProgress(status)
	}
	n.announceIfLasting(to, status, phase, news, now)
}

// messageWithStep names no step while the run waits for something that is not about one, such as its lock.
func messageWithStep(status *v1alpha1.RunEngineStatus) string {
	if enginestate.PresentStep(status).LaunchTime == nil || strings.Contains(strings.ToLower(status.Message), strings.ToLower("step "+status.Step)) {
		return status.Message
	}
	return "In step " + status.Step + ": " + status.Message
}

func (n *newsFilter) announceIfLasting(to Listener, status *v1alpha1.RunEngineStatus, phase v1alpha1.Phase, news string, now time.Time) {
	// The counts of a busy queue never last.
	if news != n.current && (n.current == "" || !takesTurns(status)) {
		n.since = now
	}
	n.current = news
	topic := topicOf(status)
	tooSoon := enginestate.TotalWorkers(status) > 1 && topic == n.lastTopic && now.Sub(n.lastTime) < workerNewsPeriod
	if news != "" && news != n.lastNews && now.Sub(n.since) >= minNewsAge && !tooSoon {
		n.lastNews, n.lastTopic, n.lastTime = news, topic, now
		to.News(phase, news)
	}
}

// logIsBehind is true while the rest of an ended container's log is being passed on.
func logIsBehind(log *RunLog) bool {
	return slices.ContainsFunc(log.logs.all, func(l *podLog) bool { return l.copying && l.settled && !log.logs.isOfLongQueue(l) })
}

// logIsAhead reports whether a pod has started that the status still shows as waiting.
func logIsAhead(log *RunLog, status *v1alpha1.RunEngineStatus) bool {
	waiting := podPosition{status.Run, status.Attempt, 0}
	if enginestate.TeardownIs(status, v1alpha1.TeardownRunning) {
		waiting.try = status.Teardown.Try
	} else if status.Phase != v1alpha1.PhaseInitialized {
		return false
	}
	return slices.ContainsFunc(log.logs.all, func(l *podLog) bool { return l.podPosition == waiting && l.started })
}

func hasTroubledPod(status *v1alpha1.RunEngineStatus) bool {
	// The worst is first.
	return len(status.Pods) > 0 && status.Pods[0].State != v1alpha1.PodRunning && status.Pods[0].State != v1alpha1.PodSucceeded
}

func hasFailedWorker(status *v1alpha1.RunEngineStatus) bool {
	return slices.ContainsFunc(status.Workers, enginestate.WorkerFailed)
}
