package page

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

const outcomesInStrip = 10

type judgedEngine struct {
	*v1alpha1.RunEngine
	problem problem.Problem
}

func judge(engine *v1alpha1.RunEngine, now time.Time) judgedEngine {
	return judgedEngine{engine, problem.OfEngine(engine).First(now)}
}

// word is empty without a problem.
func (e judgedEngine) word() string { return string(e.problem.Cause.Word()) }

func (e judgedEngine) message() string { return cmp.Or(e.problem.Message, e.Status.Message) }

// badges has the problem after the phase, unless that says the same.
func (e judgedEngine) badges() []badge {
	all := []badge{phaseBadge(e.Status.Phase)}
	if e.word() != "" && e.word() != string(e.Status.Phase) {
		all = append(all, badge{e.word(), bad})
	}
	return all
}

// rank puts what is still doing harm or waiting for a person before a failure that is over.
func (e judgedEngine) rank() int {
	return slices.Index([]bool{e.word() != "" && e.word() != string(v1alpha1.PhaseFailed), e.word() != "", !e.Status.Phase.Final(), true}, true)
}

func mostPressingFirst(a, b judgedEngine) int {
	return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
}

type engineRow struct {
	Namespace, Name, Address string
	Badges                   []badge
	Reason                   v1alpha1.Reason
	Step, Message            string
	// Progress is nil unless several workers are at work.
	Progress *progressView
	// Outcomes are oldest first.
	Outcomes             []badge
	LastAddress          string
	Last, Next, NextTime string
}

func rowOf(e judgedEngine, now time.Time) engineRow {
	status := &e.Status
	row := engineRow{
		Namespace: e.Namespace, Name: e.Name, Address: addressOf("engine", keyOf(e)),
		Badges: e.badges(), Reason: status.Reason, Step: describe.StepUnderWay(status), Message: e.message(), Next: describe.NextTick(status),
	}
	if !status.Phase.Final() {
		row.Progress = progressViewOf(status)
	}
	runs := enginestate.Runs(status)
	for _, run := range slices.Backward(runs[:min(len(runs), outcomesInStrip)]) {
		row.Outcomes = append(row.Outcomes, badge{fmt.Sprintf("Run %d: %s", run.Run, run.Phase), phaseBadge(run.Phase).Tone})
	}
	if status.StartTime != nil {
		row.LastAddress = addressOfRun("run", cluster.RefOf(e.RunEngine, status.Run))
		row.Last = fmt.Sprintf("run %d, %s ago", status.Run, describe.Elapsed(status.StartTime, nil, now))
	}
	if ticks := status.Schedule; ticks != nil && ticks.Problem == "" && ticks.Next != nil {
		row.NextTime, row.Next = row.Next, "in "+duration.HumanDuration(max(ticks.Next.Sub(now), 0))
	}
	return row
}
