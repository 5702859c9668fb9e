// Package problem decides what needs a person. The plugin's list, its page, notifications and
// metrics all go by it, and docs/operations/troubleshooting.md has its causes as a table. It is pure.
package problem

import (
	"slices"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Problem is one thing that is wrong with an engine, a request or a Job, or will be unless that changes.
type Problem struct {
	Cause   Cause
	Message string
	// From is when it begins to count. It is zero if it does already.
	From time.Time
	// TellFrom is later for one that often passes by itself. Whoever looks sees it, but nobody is called before then.
	TellFrom time.Time
}

// Due is when sinks and alerts are to tell of it.
func (p Problem) Due() time.Time {
	if p.TellFrom.After(p.From) {
		return p.TellFrom
	}
	return p.From
}

// Problems are those of one object, the most pressing first.
type Problems []Problem

func present(cause Cause, message string) Problems {
	return Problems{{Cause: cause, Message: message}}
}

// First is the one to show at that time. It has no cause if there is none.
func (all Problems) First(now time.Time) Problem {
	if i := slices.IndexFunc(all, func(p Problem) bool { return !p.From.After(now) }); i >= 0 {
		return all[i]
	}
	return Problem{}
}

// DueAt are those to tell of at that time.
func (all Problems) DueAt(now time.Time) Problems {
	return slices.DeleteFunc(slices.Clone(all), func(p Problem) bool { return p.Due().After(now) })
}

// Word is the kind of a problem, for a column or a badge.
type Word string

// The words.
const (
	WordUnclean        Word = "Unclean"
	WordRequestFailing Word = "RequestFailing"
	WordBlocked        Word = "Blocked"
	WordFailed         Word = "Failed"
	WordRejected       Word = "Rejected"
	WordStuck          Word = "Stuck"
	WordUnrecorded     Word = "Unrecorded"
	WordUnheard        Word = "Unheard"
)

// Cause tells one problem from another. It is the reason of a Stuck notification, and a label of the gauge.
type Cause string

// The causes. Each reason for which enginestate.HeldUp holds is one too, and so is each of diagnose.DegradedTypes.
const (
	DeletionHeld      Cause = "DeletionHeld"
	CleanupStuck      Cause = "CleanupStuck"
	CleanupFailed     Cause = "CleanupFailed"
	RequestFailing    Cause = "RequestFailing"
	RunBlocked        Cause = "RunBlocked"
	RunIDHeldBack     Cause = "RunIDHeldBack"
	LeftUnrun         Cause = "LeftUnrun"
	InputsChanged     Cause = "InputsChanged"
	InvalidSchedule   Cause = "InvalidSchedule"
	InvalidFreeze     Cause = "InvalidFreeze"
	WaitingForRestart Cause = "WaitingForRestart"
	Restored          Cause = "Restored"
	WaitingForUnlock  Cause = "WaitingForUnlock"
	Failed            Cause = "Failed"
	Rejected          Cause = "Rejected"
	NoManager         Cause = "NoManager"
	NoEngine          Cause = "NoEngine"
	EngineNotReady    Cause = "EngineNotReady"
	Unverifiable      Cause = "Unverifiable"
	NodeSilent        Cause = "NodeSilent"
	PodPending        Cause = "PodPending"
	Yielding          Cause = "Yielding"
	LongWait          Cause = "LongWait"
	TicksSkipped      Cause = "TicksSkipped"
	RunsReplaced      Cause = "RunsReplaced"
	RecordFailed      Cause = "RecordFailed"
	SinkUnusable      Cause = "SinkUnusable"
	SinkGivenUp       Cause = "SinkGivenUp"
)

// Word is empty for no cause.
func (c Cause) Word() Word {
	switch c {
	case "":
		return ""
	case DeletionHeld, CleanupStuck, CleanupFailed:
		return WordUnclean
	case RequestFailing:
		return WordRequestFailing
	case RunBlocked, RunIDHeldBack, LeftUnrun, InputsChanged, InvalidSchedule, InvalidFreeze, WaitingForRestart, Restored, WaitingForUnlock:
		return WordBlocked
	case Failed:
		return WordFailed
	case Rejected:
		return WordRejected
	case RecordFailed:
		return WordUnrecorded
	case SinkUnusable, SinkGivenUp:
		return WordUnheard
	default:
		return WordStuck
	}
}

// Occasion is the one on which an engine's sinks hear of it. It is empty where no engine's pass could tell them.
func (c Cause) Occasion() v1alpha1.Occasion {
	switch c {
	case Failed:
		return v1alpha1.OccasionFailed
	case CleanupFailed:
		return v1alpha1.OccasionCleanupFailed
	case Rejected:
		return v1alpha1.OccasionRejected
	case NoManager, NoEngine:
		return ""
	default:
		return v1alpha1.OccasionStuck
	}
}

// OutlastsRun reports whether it is still the same problem when a new run has it too.
func (c Cause) OutlastsRun() bool {
	return c.OfSchedule() || slices.Contains([]Cause{RequestFailing, EngineNotReady, Unverifiable, SinkUnusable, SinkGivenUp}, c)
}

// OfSchedule reports whether it is about the ticks, and not about one run.
func (c Cause) OfSchedule() bool {
	return c == InvalidSchedule || c == TicksSkipped || c == RunsReplaced
}
