//go:build e2e

package soak

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// The record has a line "ENGINE RUN NOTE" for each of these.
const (
	noteStart       = "start"
	noteExit        = "exit-"
	noteInterrupted = "interrupted"
	noteTeardown    = "teardown"
	noteBeside      = "beside"
)

const (
	stop, kill      = v1alpha1.EngineStateStop, v1alpha1.EngineStateKill
	active, restart = v1alpha1.EngineStateActive, v1alpha1.EngineStateRestart
)

// account is the API's side of an engine's story.
type account struct {
	teardown, deleted bool
	edits             []stateEdit
	claims            []claim
	// givenUp are the runs whose status has named a pod that may still be running.
	givenUp []int32
	// outlived is true if the node had a process of the engine when that came to rest.
	outlived bool
	// lock is the name of its lock, if it has one. waited are the runs that have read WaitingForLock.
	lock     string
	waited   []int32
	unlocked bool
}

// stateEdit is a patch of engineState, with the run that the status had then, and whether that had ended.
type stateEdit struct {
	state v1alpha1.EngineState
	run   int32
	ended bool
}

// claim is an outcome that a status gave.
type claim struct {
	run     int32
	phase   v1alpha1.Phase
	reason  v1alpha1.Reason
	unclean bool
}

// judge holds the record against the accounts. The tally counts the outcomes.
func judge(record string, accounts map[string]account) (tally map[string]int, problems []error) {
	notes := map[string]map[int32][]string{}
	for engine := range accounts {
		notes[engine] = map[int32][]string{}
	}
	latest := map[string]int32{}
	for line := range strings.Lines(record) {
		var (
			engine, note string
			run          int32
		)
		if _, err := fmt.Sscan(line, &engine, &run, &note); err != nil || notes[engine] == nil {
			return nil, []error{fmt.Errorf("the record has the line %q", line)}
		}
		if run < latest[engine] && !slices.Contains(accounts[engine].givenUp, run) {
			problems = append(problems, fmt.Errorf("%s: run %d noted %s after run %d had begun", engine, run, note, latest[engine]))
		}
		notes[engine][run], latest[engine] = append(notes[engine][run], note), max(latest[engine], run)
	}

	tally = map[string]int{}
	for _, engine := range slices.Sorted(maps.Keys(accounts)) {
		a := accounts[engine]
		last := latest[engine]
		for _, c := range a.claims {
			last = max(last, c.run)
			tally[string(c.reason)]++
		}
		for _, run := range a.waited {
			last = max(last, run)
			tally["waited for a lock"]++
			tally["started after a wait"] += count(notes[engine][run], noteStart)
		}
		if a.unlocked {
			tally["unlocked"]++
		}
		tally["given up"] += len(a.givenUp)
		tally["killed"] += len(slices.DeleteFunc(slices.Clone(a.edits), func(r stateEdit) bool { return r.state != kill || r.ended }))
		if broken := a.checkRest(last); broken != "" {
			problems = append(problems, fmt.Errorf("%s: %s. The account is %+v", engine, broken, a))
		}
		for run := int32(1); run <= last; run++ {
			tally["all"]++
			tally["started"] += count(notes[engine][run], noteStart)
			tally["torn down"] += min(count(notes[engine][run], noteTeardown), 1)
			if broken := a.check(run, notes[engine][run]); broken != "" {
				problems = append(problems, fmt.Errorf("%s: run %d %s. It noted %v, and the account is %+v", engine, run, broken, notes[engine][run], a))
			}
		}
	}
	return tally, append(problems, judgeLocks(record, accounts)...)
}

// checkRest returns the promise that an engine broke by resting after that run, if any.
func (a account) checkRest(lastRun int32) string {
	if a.outlived && len(a.givenUp) == 0 {
		return "a process outlived it"
	}
	if len(a.edits) == 0 || a.deleted {
		return ""
	}
	// A restart lapses if the cleanup gives up after it.
	r := a.edits[len(a.edits)-1]
	if r.state == restart && lastRun <= r.run && (r.ended || !slices.Contains(a.givenUp, r.run)) {
		return "a restart was lost"
	}
	return ""
}

// check returns the promise that a run broke, if any.
func (a account) check(run int32, notes []string) string {
	claims := slices.DeleteFunc(slices.Clone(a.claims), func(c claim) bool { return c.run != run })
	starts, givenUp := count(notes, noteStart), slices.Contains(a.givenUp, run)
	// Nothing is promised of a process that was given up on, not even that it ends before its teardown.
	unconfirmed := slices.ContainsFunc(a.givenUp, func(earlier int32) bool { return earlier <= run })
	tornDown := len(notes) > 0 && notes[len(notes)-1] == noteTeardown || givenUp && slices.Contains(notes, noteTeardown)
	switch {
	case starts > 1:
		return "started twice"
	case slices.Contains(notes, noteBeside) && !unconfirmed:
		return "ran beside another pod of its engine"
	case run > a.runsAskedFor():
		return "was not asked for"
	case givenUp && !a.asked(kill, run):
		return "was given up on without a kill"
	case slices.Contains(a.givenUp, run-1) && !slices.Contains(a.edits, stateEdit{restart, run - 1, true}):
		return "followed one that was given up on, without a restart after that"
	case starts > 0 && a.teardown && !tornDown:
		return "had no teardown"
	case len(claims) > 1:
		return "has two outcomes"
	case len(claims) == 0 && !a.deleted:
		return a.describeOpenRun(run, starts)
	case len(claims) == 0:
		return ""
	case claims[0].unclean && !givenUp:
		return "left something"
	case givenUp && !claims[0].unclean:
		return "reads clean, though it was given up on"
	case !a.bearsOut(claims[0], notes):
		return "has a wrong outcome"
	}
	return ""
}

func (a account) describeOpenRun(run int32, starts int) string {
	if starts == 0 && slices.Contains(a.waited, run) {
		return "waited for its lock and was never served"
	}
	return "has no outcome"
}

func (a account) runsAskedFor() int32 {
	runs, halted := int32(1), false
	for _, r := range a.edits {
		if r.state == restart || r.state == active && halted {
			runs++
		}
		halted = enginestate.Stops(r.state)
	}
	return runs
}

func (a account) asked(state v1alpha1.EngineState, run int32) bool {
	return slices.ContainsFunc(a.edits, func(r stateEdit) bool { return r.state == state && max(r.run, 1) == run })
}

// bearsOut accepts a stop of a runner that had just exited, since its kubelet may not have said so yet.
func (a account) bearsOut(c claim, notes []string) bool {
	switch c.reason {
	case v1alpha1.ReasonRunnerSucceeded:
		return slices.Contains(notes, noteExit+"0")
	case v1alpha1.ReasonRunnerFailed:
		return slices.Contains(notes, noteExit+"3")
	case v1alpha1.ReasonStopRequested:
		return a.asked(stop, c.run) || a.asked(kill, c.run)
	case v1alpha1.ReasonRestarted:
		return a.asked(restart, c.run)
	case v1alpha1.ReasonEngineDeleted:
		return a.deleted
	}
	return false
}

func count(all []string, wanted string) int {
	return len(slices.DeleteFunc(slices.Clone(all), func(one string) bool { return one != wanted }))
}

// with returns a changed copy.
func (a account) with(changes ...func(*account)) account {
	a.edits, a.claims = slices.Clone(a.edits), slices.Clone(a.claims)
	for _, change := range changes {
		change(&a)
	}
	return a
}

func TestTheJudgeSeesEachBrokenPromise(t *testing.T) {
	const clean = "e 1 start\ne 1 exit-0\n"
	ended := func(run int32, reason v1alpha1.Reason) claim { return claim{run: run, reason: reason} }
	success := []claim{ended(1, v1alpha1.ReasonRunnerSucceeded)}
	again := account{edits: []stateEdit{{restart, 1, false}}, claims: append(success, ended(2, v1alpha1.ReasonRestarted))}
	killed := account{edits: []stateEdit{{kill, 1, false}}, claims: []claim{ended(1, v1alpha1.ReasonStopRequested)}}
	givenUp := killed.with(func(a *account) { a.givenUp, a.claims[0].unclean, a.outlived = []int32{1}, true, true })
	then := func(r stateEdit) func(*account) {
		return func(a *account) { a.edits = append(a.edits, r) }
	}
	secondRun := func(a *account) { a.claims = append(a.claims, ended(2, v1alpha1.ReasonRunnerSucceeded)) }
	withTeardown := func(a *account) { a.teardown = true }
	const begun, second = "e 1 start\n", "e 2 start\ne 2 exit-0\n"
	for _, tc := range []struct {
		record  string
		account account
		want    string
	}{
		{clean, account{claims: success}, "[]"},
		{clean + clean, account{claims: success}, "started twice"},
		{"e 1 beside\n" + clean, account{claims: success}, "ran beside"},
		{"e 2 start\n" + clean, again, "after run 2 had begun"},
		{clean + "e 2 start\n", account{claims: success, deleted: true}, "not asked for"},
		{clean, account{claims: success, teardown: true}, "had no teardown"},
		{clean, account{}, "no outcome"},
		{clean, account{claims: success, edits: again.edits}, "a restart was lost"},
		{clean, again, "run 2 has a wrong outcome"},
		{clean, account{claims: append(success, ended(1, v1alpha1.ReasonRunnerLost))}, "two outcomes"},
		{"e 1 start\ne 1 interrupted\n", account{claims: success}, "wrong outcome"},
		{"", account{claims: success}, "wrong outcome"},
		{clean, account{claims: []claim{ended(1, v1alpha1.ReasonStopRequested)}}, "wrong outcome"},
		{clean, account{claims: success, outlived: true}, "outlived"},

		{begun, killed, "[]"},
		{begun + second, killed.with(then(stateEdit{active, 1, true}), secondRun), "[]"},
		{begun, killed.with(withTeardown), "had no teardown"},
		{begun, killed.with(func(a *account) { a.outlived = true }), "outlived"},
		{begun, killed.with(func(a *account) { a.claims[0].unclean = true }), "left something"},

		{begun + "e 1 beside\ne 1 teardown\ne 1 interrupted\n", givenUp.with(withTeardown), "[]"},
		{begun + "e 2 beside\n" + second + "e 1 interrupted\n", givenUp.with(then(stateEdit{restart, 1, true}), secondRun), "[]"},
		{begun, givenUp.with(then(stateEdit{restart, 1, false})), "[]"},
		{begun + begun, givenUp, "started twice"},
		{begun, givenUp.with(withTeardown), "had no teardown"},
		{begun, givenUp.with(func(a *account) { a.edits[0].state = stop }), "without a kill"},
		{begun, givenUp.with(func(a *account) { a.claims[0].unclean = false }), "reads clean"},
		{begun, givenUp.with(then(stateEdit{restart, 1, true})), "a restart was lost"},
		{begun + second, givenUp.with(then(stateEdit{active, 1, true}), secondRun), "without a restart"},
		{begun + second, givenUp.with(then(stateEdit{restart, 1, false}), secondRun), "without a restart"},
	} {
		_, problems := judge(tc.record, map[string]account{"e": tc.account})
		if !strings.Contains(fmt.Sprint(problems), tc.want) || tc.want == "[]" && len(problems) > 0 {
			t.Errorf("%q with %+v gives %v, want %s", tc.record, tc.account, problems, tc.want)
		}
	}
}
