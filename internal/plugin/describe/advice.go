package describe

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/model/text"
)

// Advice is one thing that the user can do. Its command, if any, is apart so that it can be copied.
type Advice struct{ Text, Command string }

func (a Advice) String() string {
	if a.Command == "" {
		return a.Text
	}
	return a.Text + ": " + a.Command
}

// Advise has the most pressing first. It takes the requests that wait for the engine.
func Advise(engine *v1alpha1.RunEngine, waiting []*v1alpha1.RunRequest, connection Connection, now time.Time) []Advice {
	advice := append(adviceOnRun(engine, now), adviceOnStarts(engine, waiting)...)
	for i := range advice {
		advice[i].Command = connection.InCommands(advice[i].Command)
	}
	return advice
}

func adviceOnRun(engine *v1alpha1.RunEngine, now time.Time) []Advice {
	status := &engine.Status
	command := func(verb string) string { return CommandFor(verb, engine) }
	unclean := enginestate.Unclean(status) && !status.Acknowledged
	switch ofLockOrOnce := adviceOnLockOrOnce(engine); {
	case !enginestate.HasStatus(engine) && managerAbsent(engine, now):
		return []Advice{{Text: "No manager has picked this engine up. Check that one is running and watches namespace " + engine.Namespace + "."}}
	case enginestate.HasStatus(engine) && !enginestate.AnswersSpec(engine):
		return []Advice{{Text: "The manager has not answered the last change yet. If this lasts, check that it is running."}}
	case managerAbsent(engine, now):
		return []Advice{{Text: "No manager has answered the last tick. Check that one is running and watches namespace " + engine.Namespace + "."}}
	case enginestate.DeletionHeld(engine):
		return []Advice{
			{"Deal with what was left, and then let the deletion go on", command("acknowledge")},
			{"Or give up on the cleanup", command("stop") + " --force"},
		}
	case unclean && !status.Phase.Final():
		return []Advice{{"Free what the cleanup waits for, or give up on it", command("stop") + " --force"}}
	case unclean:
		return adviceOnDamage(engine)
	case status.Phase == v1alpha1.PhaseFinalizing && !BetweenSteps(status), status.Phase.Final() && enginestate.RunDue(engine) && !enginestate.Stops(engine.Spec.EngineState):
		return []Advice{{"Wait for it", command("wait")}}
	case enginestate.Frozen(status) != nil:
		return adviceOnFreeze(engine)
	case ofLockOrOnce != nil:
		return ofLockOrOnce
	case status.Phase == v1alpha1.PhaseInitialized && (len(status.Findings) > 0 || enginestate.HeldUp(status.Reason)):
		return []Advice{{"Fix the cause, or correct the engine", "kubectl edit re " + engine.Name + " -n " + engine.Namespace}, adviceToStop("Give up", engine)}
	case !status.Phase.Final():
		return []Advice{{"Follow it", command("logs") + " -f"}, adviceToStop("Stop it", engine)}
	}
	return adviceAfterRun(engine)
}

func managerAbsent(engine *v1alpha1.RunEngine, now time.Time) bool {
	return slices.ContainsFunc(problem.OfEngine(engine).DueAt(now), func(p problem.Problem) bool { return p.Cause == problem.NoManager })
}

// adviceOnDamage is for a finished run that has left something.
func adviceOnDamage(engine *v1alpha1.RunEngine) []Advice {
	status := &engine.Status
	lines := []Advice{{"Deal with what was left. Nothing runs until you say so", CommandFor("acknowledge", engine)}}
	if MayCountAsDone(engine) {
		lines = append(lines, Advice{"If the work itself is done, say that too", CommandFor("acknowledge", engine) + " --done"})
	}
	if !MadeForJob(engine) && !enginestate.NeedsRequest(&engine.Spec) {
		lines = append(lines, Advice{"Or say so, and run it again", CommandFor("restart", engine)})
	}
	if KeepsLock(status) {
		lines = append(lines, Advice{"Or only let the others have the lock", fmt.Sprintf("kubectl runengine unlock %s -n %s --holder %s/%s", status.Lock.Name, status.Lock.Namespace, engine.Namespace, engine.Name)})
	}
	return lines
}

// adviceAfterRun is for an engine with no run under way or due.
func adviceAfterRun(engine *v1alpha1.RunEngine) []Advice {
	command := func(verb string) string { return CommandFor(verb, engine) }
	job, standsIn := enginestate.StandsInFor(engine)
	failedBeforeWork := engine.Status.Phase == v1alpha1.PhaseFailed && !enginestate.RunMayHaveWorked(engine, &engine.Status)
	switch status, toContinue := &engine.Status, AdviceToContinue(engine); {
	case standsIn:
		return []Advice{{"This engine only tells of the Job's failure. Remove the cause, and create the Job again after", fmt.Sprintf("kubectl delete job %s -n %s", job.Name, engine.Namespace)}}
	case MadeForJob(engine):
		return adviceAfterJob(engine)
	case toContinue.Text != "":
		return adviceOnWorkLeft(engine, toContinue)
	case enginestate.RunsOnDemand(&engine.Spec) || status.Phase == v1alpha1.PhaseIdle:
		return adviceOnDemand(engine)
	case failedBeforeWork && status.Request != nil && enginestate.TakesRequests(engine):
		return []Advice{{"Correct the engine, and ask again", command("start")}}
	case failedBeforeWork && enginestate.LatestAttempt(status).StartedInit != "":
		return []Advice{{"Only init containers ran. They run again if you correct the engine, or with", command("restart")}}
	case failedBeforeWork:
		return []Advice{{"Nothing ran. Correcting the engine starts a new run; so does", command("restart")}}
	case status.Phase == v1alpha1.PhaseFailed:
		return append(adviceOnFailure(engine), Advice{"Run it again", command("restart") + " --follow"})
	}
	return []Advice{{"Start a new run", command("restart") + " --follow"}}
}

// adviceOnWorkLeft is for a run that has done some of its steps or workers.
func adviceOnWorkLeft(engine *v1alpha1.RunEngine, toContinue Advice) (lines []Advice) {
	if status := &engine.Status; status.Phase == v1alpha1.PhaseFailed && status.MayHaveStarted {
		lines = adviceOnFailure(engine)
	}
	if enginestate.RunsOnDemand(&engine.Spec) && enginestate.Stops(engine.Spec.EngineState) {
		lines = append(lines, Advice{"Let ticks and requests start runs again", commandToResume(engine)})
	}
	anew := "Or begin anew, with every worker"
	if engine.Status.Step != "" {
		anew = "Or begin anew, at the first step"
	}
	return append(lines, toContinue, Advice{anew, CommandToRun(engine)})
}

// MadeForJob reports whether the engine runs on a managed Job's behalf.
func MadeForJob(engine *v1alpha1.RunEngine) bool {
	owner := metav1.GetControllerOfNoCopy(engine)
	return owner != nil && owner.APIVersion == "batch/v1" && owner.Kind == "Job" && owner.Name == engine.Name
}

// adviceAfterJob offers no restart, whose outcome nothing that reads the Job would see.
func adviceAfterJob(engine *v1alpha1.RunEngine) (lines []Advice) {
	status, remove := &engine.Status, fmt.Sprintf("kubectl delete job %s -n %s", engine.Name, engine.Namespace)
	if status.Phase == v1alpha1.PhaseFailed && status.MayHaveStarted {
		lines = adviceOnFailure(engine)
	}
	if status.Once.Marker != "" && !MayCountAsDone(engine) || status.Reason == v1alpha1.ReasonAlreadyDone && status.RunID != "" {
		return append(lines, Advice{fmt.Sprintf("runID %q is done, so the same Job would run nothing. For new work, give it a new runID in its annotation %s, and create it after",
			status.RunID, v1alpha1.AnnotationSpec), remove})
	}
	return append(lines, Advice{"A Job runs once. For another run, create it again after", remove})
}

// adviceOnFailure leads to the log that says why a run which had started has failed.
func adviceOnFailure(engine *v1alpha1.RunEngine) (lines []Advice) {
	logs, attempt := CommandFor("logs", engine), enginestate.LatestAttempt(&engine.Status)
	ofDecider := logs + text.OnlyIf(attempt.Step != "", " --step "+shellWord(attempt.Step))
	if attempt.Worker != nil {
		ofDecider += " --worker " + shellWord(nameOfWorker(&engine.Status, *attempt.Worker))
	}
	switch {
	case attempt.Guard != "":
		lines = append(lines, Advice{"See what the guard saw, and check that what it watches is well again", ofDecider + " -c " + attempt.Guard})
	case attempt.Worker != nil && enginestate.TotalWorkers(&engine.Status) > 1:
		lines = append(lines, Advice{"See the worker that ended it", ofDecider})
	case attempt.Step != "" && attempt.MayHaveStarted:
		lines = append(lines, Advice{"See the step that ended it", ofDecider})
	}
	return append(lines, Advice{"See what it did", logs + " --all"})
}

// adviceOnLockOrOnce is nil unless one of those is why nothing runs. A Job that has ended has advice of its own.
func adviceOnLockOrOnce(engine *v1alpha1.RunEngine) []Advice {
	command := func(verb string) string { return CommandFor(verb, engine) }
	if engine.Status.Phase.Final() && MadeForJob(engine) {
		return nil
	}
	locks := "kubectl runengine locks -n " + ptr.Deref(engine.Status.Lock, v1alpha1.LockStatus{Namespace: engine.Namespace}).Namespace
	switch engine.Status.Reason {
	case v1alpha1.ReasonWaitingForLock:
		lines := []Advice{{"See who is ahead", locks}}
		if lock := engine.Status.Lock; lock != nil && lock.Kept {
			lines = append(lines, Advice{"Deal with what the holder left, and acknowledge that on its engine. Or only free the lock", "kubectl runengine unlock " + lock.Name + " -n " + lock.Namespace})
		}
		return append(lines, adviceToStop("Give up", engine))
	case v1alpha1.ReasonWaitingForRestart:
		return adviceOnUnclearWork(engine, "the earlier run of this runID")
	case v1alpha1.ReasonRestored:
		return adviceOnUnclearWork(engine, "the engine that this is a copy of")
	case v1alpha1.ReasonWaitingForSeries:
		return []Advice{{"See the engine that is running this runID", "kubectl runengine list -n " + engine.Namespace}, adviceToStop("Give up", engine)}
	case v1alpha1.ReasonLockTimedOut:
		return []Advice{{"Nothing ran. See who has the lock", locks}, {"Wait for it again", CommandToRun(engine)}}
	case v1alpha1.ReasonAlreadyDone:
		if engine.Status.RunID == "" {
			return []Advice{{"Nothing needs doing. To run it all the same", CommandToRun(engine)}}
		}
		return []Advice{{"Nothing needs doing. New work needs a new runID; to repeat this one all the same", command("restart") + " --follow"}}
	default:
		return nil
	}
}

func adviceOnUnclearWork(engine *v1alpha1.RunEngine, earlier string) []Advice {
	lines := []Advice{{"Check what " + earlier + " did. If it is safe to repeat", CommandFor("restart", engine) + " --follow"}}
	switch workers := engine.Spec.Workers; {
	case MadeForJob(engine):
	case len(StepsInSpec(&engine.Spec)) > 0:
		lines = append(lines, Advice{"To skip the steps that are known to have passed", CommandFor("continue", engine) + " --follow"})
	case workers != nil && !workers.StartTogether:
		lines = append(lines, Advice{"To repeat only the workers that are not known to have succeeded", CommandFor("continue", engine) + " --follow"})
	}
	return append(lines, Advice{"If the work is done", CommandFor("acknowledge", engine) + " --done"}, Advice{"To end the wait with neither", CommandFor("acknowledge", engine)})
}

// adviceOnDemand is for an engine that waits for a tick or a request.
func adviceOnDemand(engine *v1alpha1.RunEngine) (lines []Advice) {
	if status := &engine.Status; status.Phase == v1alpha1.PhaseFailed && status.MayHaveStarted {
		lines = adviceOnFailure(engine)
	}
	switch {
	case enginestate.Stops(engine.Spec.EngineState):
		return append(lines, Advice{"Let ticks and requests start runs again", commandToResume(engine)})
	case enginestate.NeedsRequest(&engine.Spec):
		return append(lines, Advice{"Ask for a run", CommandToRun(engine)})
	case !enginestate.TakesRequests(engine):
		return append(lines, Advice{"Run it now", CommandToRun(engine)})
	}
	return append(lines, Advice{"Run it now", CommandFor("start", engine)})
}

// adviceOnStarts is about what keeps ticks and requests from their runs, whatever the present run does.
func adviceOnStarts(engine *v1alpha1.RunEngine, waiting []*v1alpha1.RunRequest) (lines []Advice) {
	switch ticks := engine.Status.Schedule; {
	case ticks == nil:
	case ticks.Problem != "":
		lines = append(lines, Advice{"Correct the schedule", "kubectl edit re " + engine.Name + " -n " + engine.Namespace})
	case ticks.Paused == v1alpha1.SkipSuspended:
		lines = append(lines, Advice{"Resume the schedule", fmt.Sprintf(`kubectl patch re %s -n %s --type=merge -p '{"spec":{"schedule":{"suspend":false}}}'`, engine.Name, engine.Namespace)})
	}
	if i := slices.IndexFunc(waiting, func(r *v1alpha1.RunRequest) bool { return r.Status.Phase == v1alpha1.RequestAwaitingApproval }); i >= 0 {
		lines = append(lines, Advice{"Have an approver read the request", CommandFor("approve", waiting[i])})
	}
	return lines
}

// adviceToStop keeps to the run of a request, since a stop of the engine would reject the others.
func adviceToStop(words string, engine *v1alpha1.RunEngine) Advice {
	if request := engine.Status.Request; request != nil {
		return Advice{words, fmt.Sprintf("kubectl delete rq %s -n %s", request.Name, engine.Namespace)}
	}
	return Advice{words, CommandFor("stop", engine)}
}

// CommandFor writes out a command that the user can copy, whatever their default namespace.
func CommandFor(verb string, object metav1.Object) string {
	return fmt.Sprintf("kubectl runengine %s %s -n %s", verb, object.GetName(), object.GetNamespace())
}

// CommandToRun is the one that gives this engine another run, and follows it.
func CommandToRun(engine *v1alpha1.RunEngine) string {
	if !enginestate.NeedsRequest(&engine.Spec) {
		return CommandFor("restart", engine) + " --follow"
	}
	words := []string{CommandFor("start", engine)}
	for _, parameter := range engine.Spec.Parameters {
		if parameter.Default == nil {
			words = append(words, "-p "+parameter.Name+"=VALUE")
		}
	}
	return strings.Join(words, " ")
}

func commandToResume(engine *v1alpha1.RunEngine) string {
	return fmt.Sprintf(`kubectl patch re %s -n %s --type=merge -p '{"spec":{"engineState":"active"}}'`, engine.Name, engine.Namespace)
}

// Connection has the flags that chose the cluster and the user, each ready for a shell. A command
// that is suggested without them could act on another cluster.
type Connection []string

var (
	// ourCommand is the start of each that the plugin and the manager suggest. kubectl takes no flag before a plugin's name.
	ourCommand = regexp.MustCompile(`\b(kubectl runengine)( [a-z]+\b)|\b(kubectl)( (?:get|edit|patch|delete) (?:re|rq|rr|rf|job|cronjob) )`)
	plainWord  = regexp.MustCompile(`^[-\w@%+=:,./]+$`)
)

// With adds a flag.
func (c Connection) With(flag, value string) Connection {
	return append(c, "--"+flag+"="+shellWord(value))
}

func shellWord(value string) string {
	if plainWord.MatchString(value) {
		return value
	}
	return "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
}

// InCommands puts the flags into each command that a message suggests. It is not for values, logs or outputs.
func (c Connection) InCommands(message string) string {
	if len(c) == 0 {
		return message
	}
	flags := strings.ReplaceAll(strings.Join(c, " "), "$", "$$")
	return ourCommand.ReplaceAllString(message, "${1}${3} "+flags+"${2}${4}")
}
