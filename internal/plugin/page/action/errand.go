package action

import (
	"cmp"
	"context"
	"errors"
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
	tries    int
	// unanswered is nil until a write has had no answer. From then on each try first looks for that.
	unanswered *Answer
}

func (e *errand) call(ctx context.Context, step func(context.Context, Answer) (Result, error), a Answer) (Result, error) {
	ctx, cancel := context.WithTimeout(ctx, e.patience.Call)
	defer cancel()
	return step(ctx, a)
}

func (e *errand) try(ctx context.Context) Report {
	e.tries++
	doubted := e.unanswered != nil
	if doubted {
		if report := e.lookBack(ctx); report.State != "" {
			return report
		}
		if e.tries > 1 && time.Since(e.answer.given) > e.patience.Sending {
			return saying(Refused, "The cluster answers again, and has not stored this so far. It is not sent again unless you say so.")
		}
	}
	result, err := e.call(ctx, e.send, e.answer)
	switch {
	case err == nil:
		return Report{Done, result, essence(e.answer.Form)}
	case cluster.MayHaveBeenStored(err):
		e.unanswered = &e.answer
		return findingOut(err)
	case cluster.MayPass(err) && doubted:
		return findingOut(err)
	case cluster.MayPass(err) && e.tries < triesWithoutDoubt:
		return saying(Working, "Trying again, because "+describe.Error(err))
	case cluster.MayPass(err):
		return saying(Refused, "Nothing was done, because "+describe.Error(err))
	case doubted:
		// The earlier write may have come in between, and be what refuses this one.
		return cmp.Or(e.lookBack(ctx), saying(Refused, describe.Sentence(err)))
	}
	return saying(Refused, describe.Sentence(err))
}

// lookBack has no state if the cluster is known not to have the write.
func (e *errand) lookBack(ctx context.Context) Report {
	switch result, err := e.call(ctx, e.find, *e.unanswered); {
	case err == nil && result.Text == "":
		return Report{}
	case errors.Is(err, cluster.ErrNoEngine):
		return saying(Refused, "The engine has been deleted meanwhile, and nothing shows whether this was done first.")
	case err == nil:
		result.Text = text.Paragraph(result.Text, "The cluster's answer had been lost, and nothing was done twice.")
		return Report{Done, result, essence(e.unanswered.Form)}
	case cluster.MayPass(err) && time.Since(e.answer.given) < e.patience.Finding:
		return findingOut(err)
	default:
		return saying(Unknown, text.Paragraph("It is not known whether this was done, because "+describe.Error(err), "To press the button again is safe."))
	}
}

func findingOut(cause error) Report {
	return saying(Working, "Finding out whether this was done, because "+describe.Error(cause))
}

func saying(state State, words string) Report {
	return Report{State: state, Result: Result{Text: text.Paragraph(words)}}
}
