package action

import (
	"cmp"
	"context"
	"time"

	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// errand is the tries for one press of a button.
type errand struct {
	Action
	answer   Answer
	patience Patience
	began    time.Time
	tries    int
	// doubted is true once a write has had no answer. From then on each try first looks for that.
	doubted bool
}

func (e *errand) call(ctx context.Context, step func(context.Context, Answer) (Result, error)) (Result, error) {
	ctx, cancel := context.WithTimeout(ctx, e.patience.Call)
	defer cancel()
	return step(ctx, e.answer)
}

func (e *errand) try(ctx context.Context) Report {
	e.tries++
	if e.doubted {
		if report := e.lookBack(ctx); report.State != "" {
			return report
		}
		if e.tries > 1 && time.Since(e.began) > e.patience.Sending {
			return saying(Refused, "The cluster answers again, and has not stored this. It is not sent again unless you say so.")
		}
	}
	result, err := e.call(ctx, e.send)
	switch {
	case err == nil:
		return Report{Done, result}
	case cluster.MayHaveBeenStored(err):
		e.doubted = true
		return findingOut(err)
	case cluster.MayPass(err) && e.doubted:
		return findingOut(err)
	case cluster.MayPass(err) && e.tries < triesWithoutDoubt:
		return saying(Working, "Trying again, because "+describe.Error(err))
	case cluster.MayPass(err):
		return saying(Refused, "Nothing was done, because "+describe.Error(err))
	case e.doubted:
		// The earlier write may have come in between, and be what refuses this one.
		return cmp.Or(e.lookBack(ctx), saying(Refused, describe.Sentence(err)))
	}
	return saying(Refused, describe.Sentence(err))
}

// lookBack has no state if the cluster is known not to have the write.
func (e *errand) lookBack(ctx context.Context) Report {
	switch result, err := e.call(ctx, e.find); {
	case err == nil && result.Text == "":
		return Report{}
	case err == nil:
		result.Text = text.Paragraph(result.Text, "The cluster's answer had been lost, and nothing was done twice.")
		return Report{Done, result}
	case cluster.MayPass(err) && time.Since(e.began) < e.patience.Finding:
		return findingOut(err)
	default:
		return saying(Unknown, text.Paragraph("It is not known whether this was done, because "+describe.Error(err), "To press the button again is safe."))
	}
}

func findingOut(cause error) Report {
	return saying(Working, "Finding out whether this was done, because "+describe.Error(cause))
}

func saying(state State, words string) Report {
	return Report{state, Result{Text: text.Paragraph(words)}}
}
