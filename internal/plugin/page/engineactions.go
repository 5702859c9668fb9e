package page

import (
	"context"
	"fmt"
	"net/url"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// engineAction reads the engine anew for each step.
func engineAction(ask func(*v1alpha1.RunEngine) (question, error), do func(context.Context, *cluster.Client, *v1alpha1.RunEngine, url.Values) (string, error)) action {
	return action{
		ask: func(ctx context.Context, client *cluster.Client, name string, _ url.Values) (question, error) {
			engine, err := client.GetEngine(ctx, name)
			if err != nil {
				return question{}, err
			}
			return ask(engine)
		},
		do: func(ctx context.Context, client *cluster.Client, name string, form url.Values) (string, error) {
			engine, err := client.GetEngine(ctx, name)
			if err != nil {
				return "", err
			}
			return do(ctx, client, engine, form)
		},
	}
}

// stateAction sets engineState, and only while the engine is at the run that the question was about.
func stateAction(state v1alpha1.EngineState, ask func(*v1alpha1.RunEngine) question) action {
	shownOf := func(engine *v1alpha1.RunEngine) url.Values {
		run := engine.Status.Run
		if !engine.Status.Phase.Final() {
			run = enginestate.RunNumber(&engine.Status)
		}
		shown := url.Values{"uid": {string(engine.UID)}, "run": {fmt.Sprint(run)}}
		// What a restart does, and what it accepts, depends on more than the run.
		if state == v1alpha1.EngineStateRestart {
			shown.Set("generation", fmt.Sprint(engine.Generation))
			shown.Set("warned", fmt.Sprint(ask(engine).Warning != ""))
		}
		return shown
	}
	return engineAction(func(engine *v1alpha1.RunEngine) (question, error) {
		q := ask(engine)
		q.Title, q.Shown = fmt.Sprintf("%s %s?", q.Verb, keyOf(engine)), shownOf(engine)
		return q, nil
	}, func(ctx context.Context, client *cluster.Client, engine *v1alpha1.RunEngine, form url.Values) (string, error) {
		written, err := client.SetEngineState(ctx, engine, func(live *v1alpha1.RunEngine) (v1alpha1.EngineState, error) {
			if shownOf(live).Encode() != form.Encode() {
				return "", fmt.Errorf("nothing was done, because engine %s has changed, or gone on to another run, since you were asked. Look at it again", engine.Name)
			}
			// The question says that it starts no run, which holds only for such an engine.
			if state == v1alpha1.EngineStateActive && describe.Pause(live) == "" {
				return "", fmt.Errorf("nothing was done, because no stop holds back ticks or requests of engine %s", engine.Name)
			}
			return cluster.StateToWrite(live, state)
		})
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("Engine %s is set to %s.", engine.Name, written.Spec.EngineState), nil
	})
}

func askToStop(engine *v1alpha1.RunEngine) question {
	effect := "Nothing is running now."
	if !engine.Status.Phase.Final() {
		effect = fmt.Sprintf("Run %d ends. Its pods get their grace period, and then any teardown and the cleanup follow.", enginestate.RunNumber(&engine.Status))
	}
	return question{Verb: "Stop", Tone: bad, Effects: []string{effect, afterStop(engine)}}
}

func askToKill(engine *v1alpha1.RunEngine) question {
	if engine.Status.Phase.Final() {
		return question{Verb: "Kill", Tone: bad, Effects: []string{"The engine's deletion goes on."}, Warning: "Whatever its run has left stays as it is, and the engine no longer tells of it."}
	}
	return question{
		Verb: "Kill", Tone: bad,
		Effects: []string{fmt.Sprintf("Run %d ends, and its pods get one second.", enginestate.RunNumber(&engine.Status)), afterStop(engine)},
		Warning: "A cleanup that is stuck is given up, so something may be left running or changed.",
	}
}

func afterStop(engine *v1alpha1.RunEngine) string {
	if enginestate.RunsOnDemand(&engine.Spec) {
		return "No tick or request starts a run until you resume the engine."
	}
	return "Nothing runs again until you restart the engine."
}

func askToRestart(engine *v1alpha1.RunEngine) question {
	q, status := question{Verb: "Restart", Tone: busy, Effects: describe.BeforeRestart(engine)}, &engine.Status
	if !status.Phase.Final() {
		q.Effects = append(q.Effects, fmt.Sprintf("Run %d ends, and is cleaned up.", enginestate.RunNumber(status)))
	}
	if enginestate.NeedsRequest(&engine.Spec) {
		q.Effects = append(q.Effects, "This starts no run, as only a request does. Requests that wait can then go on.")
	} else {
		q.Effects = append(q.Effects, fmt.Sprintf("Run %d starts, and does the work again with the engine's present spec.", enginestate.RunNumberAfterRestart(engine)))
	}
	if enginestate.Unclean(status) && !status.Acknowledged {
		q.Warning = "A restart accepts what the cleanup left, so deal with that first. " + enginestate.Condition(status, v1alpha1.ConditionCleanedUp).Message
	}
	return q
}

func askToResume(*v1alpha1.RunEngine) question {
	return question{Verb: "Resume", Tone: busy, Effects: []string{"The stop is lifted, so ticks and requests start runs again. Requests that wait go on at once."}}
}

// acknowledgeAction is the verb acknowledge, with or without --done.
func acknowledgeAction(verb string, done bool) action {
	ask := func(engine *v1alpha1.RunEngine) (question, error) {
		meant, err := describe.AcknowledgementOf(engine, done)
		return question{
			Title: fmt.Sprintf("%s: run %d of %s?", verb, engine.Status.Run, keyOf(engine)), Verb: verb, Tone: busy,
			Effects: meant.Effects, Warning: "Deal with this first. " + meant.Subject,
			Shown: url.Values{"uid": {string(engine.UID)}, "run": {fmt.Sprint(engine.Status.Run)}, "subject": {digest.Of(meant.Subject)}},
		}, err
	}
	return engineAction(ask, func(ctx context.Context, client *cluster.Client, engine *v1alpha1.RunEngine, form url.Values) (string, error) {
		switch q, err := ask(engine); {
		case err != nil:
			return "", err
		case q.Shown.Encode() != form.Encode():
			return "", fmt.Errorf("nothing was acknowledged, because engine %s has changed since you were asked. Look at it again", engine.Name)
		}
		return client.Acknowledge(ctx, engine, done, 0)
	})
}
