package ui

import (
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// tone is a class of the style sheet. A word always goes with it.
type tone string

const (
	good    tone = "good"
	bad     tone = "bad"
	warning tone = "warning"
	busy    tone = "busy"
	quiet   tone = "quiet"
)

// badge is a state in one word.
type badge struct {
	Word string
	Tone tone
}

func phaseBadge(phase v1alpha1.Phase) badge {
	switch phase {
	case v1alpha1.PhaseCompleted:
		return badge{string(phase), good}
	case v1alpha1.PhaseFailed:
		return badge{string(phase), bad}
	case v1alpha1.PhaseStopped:
		return badge{string(phase), warning}
	case v1alpha1.PhaseIdle:
		return badge{string(phase), quiet}
	default:
		return badge{string(phase), busy}
	}
}

// placeholder stands where there is nothing to show, and says why.
type placeholder struct {
	Title, Text, Command string
	Loading              bool
}

func placeholderFor(err error, what string) *placeholder {
	title := "Cannot show " + what
	switch {
	case errors.Is(err, errPending):
		return &placeholder{Title: "Reading " + what, Loading: true}
	case apierrors.IsForbidden(err):
		title = "You may not see " + what
	case errors.Is(err, cluster.ErrNoEngine):
		title = "There is no such engine"
	case describe.UnknownResource(err):
		title = "RunEngine is not installed"
	}
	return &placeholder{Title: title, Text: sentence(err)}
}

// table is rows of text under headings.
type table struct {
	Headings []string
	Rows     [][]string
}

// tableOf takes the headings as the first row, and leaves out the empty columns. It is nil without other rows.
func tableOf(rows [][]string) *table {
	if rows = describe.FilledColumns(rows); len(rows) < 2 {
		return nil
	}
	return &table{rows[0], rows[1:]}
}
