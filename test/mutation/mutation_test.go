// Package mutation shows that the simulation can fail. It takes one safeguard at a time
// out of the manager, with the compiler's overlay, and expects a broken promise.
package mutation

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var brokenPromise = regexp.MustCompile(`broken promise .*`)

// features spare the histories in which a safeguard plays no part. Each has words of the engine's spec.
var features = map[string]string{
	"asking for the lock": "lock", "leaving the lock": "lock", "keeping the lock when unclean": "lock",
	"reading the marker": "runID", "the hold on a deletion": "teardown", "the teardown's controller": "teardown",
	"the order of requests": "parameters", "the digest of an approval": "approval", "trying the policy": "approval", "taking a tick off the queue": "schedule",
	"waiting for every worker": "workers", "counting failed workers": "workers", "halting only an ended worker": "workers", "judging the guards": "guards",
	"remembering a stop": "parameters", "knowing a restored request": "parameters", "no requests under once": "parameters runID",
	"the deadline of a waiting run": "startingDeadlineSeconds", "the expiry of a waiting run": "approval",
	"once by default": "runID", "no retry of unclear work": `runID initContainers "retry":{"limit":2`, "an init container is work": "initContainers", "noting finished work": "workers",
	"refusing an unsafe teardown": "initContainers", "waiting for the evidence": "livenessProbe",
	"knowing a sync's restart": `"restart"`, "a restart covers no later damage": "Force",
	"the barrier for workers": "startTogether", "letting all start once one may": "startTogether", "no tolerance at the barrier": "startTogether",
}

type mutant struct{ file, safeguard, without string }

var mutants = map[string]mutant{
	"the resourceVersion check":          {"pkg/lifecycle/internal/effect/engine.go", "client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})", "client.MergeFrom(before)"},
	"the pod finalizer":                  {"pkg/runner/build.go", "append(pod.Finalizers, v1alpha1.FinalizerOutcome)", "nil"},
	"the live read":                      {"pkg/lifecycle/internal/effect/objects.go", "jobsOptional{p.Live,", "jobsOptional{p.Client,"},
	"the UID precondition":               {"pkg/cleanup/operation.go", "client.Preconditions{UID: new(o.Object.GetUID())}", "client.Preconditions{}"},
	"the wait before a new run":          {"pkg/lifecycle/internal/machine/machine.go", "previousRunGone,", ""},
	"the teardown's controller":          {"pkg/lifecycle/internal/machine/teardownpod.go", "err == nil && controller != nil", "false"},
	"making room in a quota":             {"pkg/lifecycle/internal/machine/displace.go", `"count/pods"`, `"nothing"`},
	"showing a refusal":                  {"pkg/lifecycle/internal/machine/failures.go", "len(failed) > 0", "false"},
	"the pause in rewording":             {"pkg/lifecycle/internal/machine/failures.go", "rewordingPeriod = 5 * time.Second", "rewordingPeriod = 0 * time.Second"},
	"asking for the lock":                {"pkg/lifecycle/internal/machine/machine.go", "lockHeld,", ""},
	"leaving the lock":                   {"pkg/lifecycle/internal/machine/machine.go", "lockToLeave,", ""},
	"keeping the lock when unclean":      {"pkg/lifecycle/internal/machine/lockstatus.go", `enginestate.LeftBehind(d.status) == ""`, `enginestate.LeftBehind(d.status) != "x"`},
	"reading the marker":                 {"pkg/lifecycle/internal/machine/once.go", "case marker.SuccessTime != nil:", "case false:"},
	"reading logs before a sweep":        {"pkg/lifecycle/internal/machine/machine.go", "saveLogs,\n", ""},
	"sealing before the end":             {"pkg/lifecycle/internal/machine/machine.go", "finishRecord,\n", ""},
	"the finalizer for a default record": {"pkg/lifecycle/internal/machine/holddeletion.go", " || v.RecordOwed(v.status)", ""},
	"the pod of a late record":           {"pkg/lifecycle/internal/sweep/operations.go", "(wanted || unrecorded)", "(wanted || unrecorded && false)"},
	"the time for a late record":         {"pkg/lifecycle/internal/machine/closerecord.go", "lateRecordLimit = 10 * time.Minute", "lateRecordLimit = 10 * time.Second"},
	"the order of requests":              {"internal/model/requestqueue/queue.go", "order, cmp.Compare(", "0*order, cmp.Compare("},
	"the digest of an approval":          {"internal/model/requestqueue/approval.go", "json.Marshal(approved)", "json.Marshal(approved.Approval)"},
	"trying the policy":                  {"pkg/lifecycle/internal/machine/runrequests.go", "requestqueue.Verified(request)", "true"},
	"taking a tick off the queue":        {"pkg/lifecycle/internal/machine/schedule.go", "= d.queuedTick(), nil", "= d.queuedTick(), d.queuedTick()"},
	"the barrier for workers":            {"pkg/lifecycle/internal/machine/together.go", "return !runner.ReadyToStart(pod)", "return false"},
	"waiting for every worker":           {"pkg/lifecycle/internal/machine/outcomes.go", "slices.ContainsFunc(workers, hasNoOutcome) || len(ends) == 0", "!slices.ContainsFunc(workers, succeeded) || len(ends) == 0"},
	"counting failed workers":            {"pkg/lifecycle/internal/machine/outcomes.go", "excess > 0 &&", "excess > 0 && (excess > 1 || len(workers) == 1) &&"},
	"letting all start once one may":     {"pkg/lifecycle/internal/machine/together.go", "start := !d.atBarriers() || ", "start := "},
	"no tolerance at the barrier":        {"pkg/lifecycle/internal/machine/outcomes.go", "if v.atBarriers() {", "if false {"},
	"halting only an ended worker":       {"pkg/lifecycle/internal/machine/endedworkers.go", "if d.outcomeStored(pod) &&", "if len(d.status.Workers) > 1 &&"},
	"judging the guards":                 {"pkg/runner/guards.go", "trip == nil || ofWork.NeedsEvents", "true || ofWork.NeedsEvents"},

	"remembering a stop":               {"pkg/lifecycle/internal/machine/machine.go", "d.recordStoppedRequests()", ""},
	"knowing a restored request":       {"internal/model/requestqueue/queue.go", "if enginestate.IsCopy(request) {", "if false {"},
	"no requests under once":           {"internal/model/enginestate/requests.go", "case Once(spec):", "case false:"},
	"the deadline of a waiting run":    {"pkg/lifecycle/internal/machine/machine.go", "tickInTime,", ""},
	"the expiry of a waiting run":      {"pkg/lifecycle/internal/machine/machine.go", "approvalInTime,", ""},
	"the hold on a deletion":           {"pkg/lifecycle/internal/machine/holddeletion.go", "byDefault := !ptr.Deref(v.Fetched.NamespaceDeleted, false)", "byDefault := false"},
	"the owner of engineState":         {"pkg/lifecycle/internal/machine/requests.go", "d.resumeAsked() && d.stopLiftedByTool()", "false"},
	"knowing a sync's restart":         {"pkg/lifecycle/internal/machine/requests.go", "d.restartUnanswered() && d.manifestRepeatsRestart()", "false"},
	"once by default":                  {"internal/model/enginestate/series.go", "ptr.Deref(spec.Once, spec.Schedule == nil)", "ptr.Deref(spec.Once, false)"},
	"no retry of unclear work":         {"pkg/lifecycle/internal/machine/retry.go", " || v.onceForbidsRetry() {", " {"},
	"noting finished work":             {"internal/model/enginestate/work.go", "attempt.FinishedWork != \"\" || ", ""},
	"an init container is work":        {"internal/model/enginestate/work.go", "(attempt.StartedInit == \"\" || repeatInit)", "(true || repeatInit)"},
	"knowing a restored copy":          {"pkg/lifecycle/internal/machine/machine.go", "d.recordCopy()", ""},
	"a restart covers no later damage": {"pkg/lifecycle/internal/machine/run.go", "d.reviewNextRun()", ""},
	"refusing an unsafe teardown":      {"pkg/lifecycle/internal/machine/machine.go", "inputsSafe,", ""},
	"waiting for the evidence":         {"pkg/lifecycle/internal/machine/ownpods.go", "if verdict.Reason == v1alpha1.ReasonRunnerSucceeded {", "if false {"},
	"the settings of a run":            {"pkg/lifecycle/internal/machine/corrections.go", " && !d.status.MayHaveStarted && !d.launched()", ""},
	"the finalizer of a Job's engine":  {"internal/jobs/engine.go", "[]string{v1alpha1.FinalizerJob}", "nil"},
	"live reads during a suspension":   {"internal/jobs/reconcile.go", " && !suspensionUnderWay(job, engine)", ""},
	"noting a Job's origin":            {"internal/jobs/requests.go", "enginestate.HasOrigin(job) ||", "true ||"},
	"a restored Job's engine":          {"internal/jobs/engine.go", "if enginestate.IsCopy(job) {", "if false && enginestate.IsCopy(job) {"},
	"an unclean series":                {"internal/jobs/series.go", "engine != nil && !owns(job, engine)", "false && !owns(job, engine)"},
	"outliving the Job":                {"internal/jobs/engine.go", "&& ownerJob(engine) != nil", "&& false"},
	"a teardown's ordinary tries":      {"internal/jobs/damage.go", "(!hasTries ||", "(true || !hasTries ||"},
	"a Job's stand-in":                 {"internal/jobs/standin.go", "{asWritten, bare} {", "{asWritten, bare}[:0] {"},
	"a failure that no engine tells":   {"internal/jobs/unspoken.go", "if end == nil {", "if true {"},
	"a failure that was told":          {"internal/jobs/standin.go", "standsIn && failed.UID == job.UID", "standsIn && false"},
}

// source is the file without the safeguard.
func (m mutant) source(t *testing.T) string {
	t.Helper()
	source, err := os.ReadFile(filepath.Join("../..", m.file))
	if n := strings.Count(string(source), m.safeguard); err != nil || n != 1 {
		t.Fatalf("%s has %q %d times, want once: %v", m.file, m.safeguard, n, err)
	}
	return strings.Replace(string(source), m.safeguard, m.without, 1)
}

func TestEachSafeguardIsInTheSource(t *testing.T) {
	for name, m := range mutants {
		t.Run(name, func(t *testing.T) { m.source(t) })
	}
}

func TestSimulationCatchesAMissingSafeguard(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	for name, m := range mutants {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			overlay, err := json.Marshal(struct{ Replace map[string]string }{map[string]string{filepath.Join(root, m.file): write(t, m.source(t))}})
			if err != nil {
				t.Fatal(err)
			}

			simulation := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-overlay", write(t, string(overlay)),
				simulationOf(m.file), "-run", "TestPromisesHoldUnderFaults", "-rapid.shrinktime=1ms")
			if feature := features[name]; feature != "" {
				simulation.Args = append(simulation.Args, "-having", feature)
			}
			simulation.Dir = root
			output, err := simulation.CombinedOutput()
			if !brokenPromise.Match(output) {
				t.Fatalf("no promise was broken: %v\n%s", err, output)
			}
			t.Logf("%s", brokenPromise.Find(output))
		})
	}
}

// simulationOf is the package whose simulation covers the file.
func simulationOf(file string) string {
	if strings.HasPrefix(file, "internal/jobs/") {
		return "./internal/jobs"
	}
	return "./pkg/lifecycle"
}

func write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
