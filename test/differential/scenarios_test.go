package differential

import (
	"strings"
	"testing"
)

const (
	indexed   = "completionMode: Indexed, "
	onFailure = "restartPolicy: OnFailure"
	disrupted = `onPodConditions: [{type: DisruptionTarget, status: "True"}]`
	on42      = "onExitCodes: {operator: In, values: [42]}"
	teardown  = "cleanup: {teardown: {command: [undo]}}"
)

func policy(rules ...string) string {
	return "podFailurePolicy: {rules: [{" + strings.Join(rules, "}, {") + "}]}"
}

type scenario struct {
	spec, pod, annotation string
	steps                 []step
	// ends is how it goes under Kubernetes, so that a scenario is sure to be about what its name says.
	ends      string
	teardowns int
}

// scenarios has the behaviours that Kubernetes' own tests of Jobs are about, and then the differences.
var scenarios = map[string]scenario{
	"one pod, after a failure": {
		steps: []step{exit(0, 1), succeed(0)},
		ends:  "CompletionsReached; starts [2]; succeeded 1; failed 1",
	},
	"a count, in turns": {
		spec: "completions: 3, parallelism: 2", steps: []step{succeed(1), exit(0, 1), succeed(0), succeed(0)},
		ends: "CompletionsReached; starts [4]; succeeded 3; failed 1",
	},
	"only the index that failed runs again": {
		spec: indexed + "completions: 3, parallelism: 2", steps: []step{exit(1, 1), succeed(1), succeed(2), succeed(0)},
		ends: "CompletionsReached; starts [1 2 1]; succeeded 3; failed 1; completedIndexes 0-2",
	},
	"backoffLimit counts all pods, and its end fails those that run": {
		spec: "completions: 3, parallelism: 3, backoffLimit: 1", steps: []step{exit(0, 1), exit(0, 1)},
		ends: "BackoffLimitExceeded; starts [4]; failed 4",
	},
	"without completions, a success ends replacing and scaling": {
		spec: "parallelism: 3", steps: []step{exit(0, 1), succeed(0), edit("parallelism: 1"), edit("parallelism: 0"), edit("parallelism: 4"), exit(0, 1), succeed(0)},
		ends: "CompletionsReached; starts [4]; succeeded 2; failed 2",
	},
	"without completions, a Job can fail after a success": {
		spec: "parallelism: 3, backoffLimit: 0", steps: []step{succeed(0), exit(0, 1)},
		ends: "BackoffLimitExceeded; starts [3]; succeeded 1; failed 2",
	},
	"without completions, a suspension after a success completes": {
		spec: "parallelism: 2", steps: []step{succeed(0), suspend},
		ends: "CompletionsReached; starts [2]; succeeded 1",
	},
	"parallelism goes down, to 0 and up": {
		spec: indexed + "completions: 3, parallelism: 3", steps: []step{exit(0, 1), edit("parallelism: 2"), edit("parallelism: 0"), edit("parallelism: 1"), succeed(0)},
		ends: "starts [3 2 1]; active 1; succeeded 1; failed 1; completedIndexes 0",
	},
	"a single pod is paused": {
		steps: []step{edit("parallelism: 0"), edit("parallelism: 2"), succeed(0)},
		ends:  "CompletionsReached; starts [2]; succeeded 1",
	},
	"a dropped index is forgotten, and done anew": {
		spec: indexed + "completions: 3, parallelism: 3", steps: []step{succeed(2), resize(1), resize(3), succeed(0), resize(1)},
		ends: "CompletionsReached; starts [1 2 2]; succeeded 1; completedIndexes 0",
	},
	"completions goes to 0": {
		spec: indexed + "completions: 2, parallelism: 2", steps: []step{succeed(0), resize(0)},
		ends: "CompletionsReached; starts [1 1]",
	},
	"nothing to do, though suspended": {
		spec: "completions: 0, suspend: true",
		ends: "CompletionsReached; starts []",
	},
	"a suspension is no failure, and keeps what is done": {
		spec: indexed + "completions: 3, parallelism: 2, backoffLimit: 1, suspend: true", steps: []step{resume, succeed(1), exit(0, 1), suspend, resume, exit(2, 1)},
		ends: "BackoffLimitExceeded; starts [3 1 2]; succeeded 1; failed 3; completedIndexes 1",
	},
	"a suspended Job takes a node selector": {
		spec: "suspend: true", steps: []step{edit("template: {spec: {nodeSelector: {pool: a}}}"), resume, succeed(0)},
		ends: "CompletionsReached; starts [1]; succeeded 1",
	},
	"an edit completes a suspended Job": {
		spec: indexed + "completions: 2, parallelism: 2", steps: []step{succeed(0), suspend, resize(1)},
		ends: "CompletionsReached; starts [1 1]; succeeded 1; completedIndexes 0",
	},
	"an edit fails a suspended Job": {
		steps: []step{exit(0, 1), suspend, edit("backoffLimit: 0")},
		ends:  "BackoffLimitExceeded; starts [2]; failed 1",
	},
	"backoffLimit is raised and lowered": {
		spec: "backoffLimit: 0", steps: []step{edit("backoffLimit: 2"), exit(0, 1), edit("backoffLimit: 0")},
		ends: "BackoffLimitExceeded; starts [2]; failed 2",
	},
	"the Job's deadline": {
		spec: "completions: 3, parallelism: 2", steps: []step{succeed(0), expire},
		ends: "DeadlineExceeded; starts [3]; succeeded 1; failed 2",
	},
	"the deadline of a Job with no pod": {
		spec: "completions: 2, parallelism: 0", steps: []step{expire},
		ends: "DeadlineExceeded; starts []",
	},
	"a pod's deadline is a failure like any other": {
		spec: "backoffLimit: 1", pod: "activeDeadlineSeconds: 500", steps: []step{overrun(0), overrun(0)},
		ends: "BackoffLimitExceeded; starts [2]; failed 2",
	},
	"all indexes run, though one fails": {
		spec: indexed + "completions: 3, parallelism: 2, backoffLimitPerIndex: 1", steps: []step{exit(1, 1), exit(1, 1), succeed(0), succeed(2)},
		ends: "FailedIndexes; starts [1 2 1]; succeeded 2; failed 2; completedIndexes 0,2; failedIndexes 1",
	},
	"an index with retries left has not failed, though the Job has": {
		spec: indexed + "completions: 2, parallelism: 2, backoffLimitPerIndex: 1, backoffLimit: 0", steps: []step{exit(0, 1)},
		ends: "BackoffLimitExceeded; starts [1 1]; failed 2",
	},
	"FailIndex can be one failure too many": {
		spec: indexed + "completions: 3, parallelism: 2, backoffLimitPerIndex: 1, backoffLimit: 0, " + policy("action: FailIndex, "+on42), steps: []step{exit(0, 42)},
		ends: "BackoffLimitExceeded; starts [1 1]; failed 2; failedIndexes 0",
	},
	"an index that is scaled down gets its retries back": {
		spec: indexed + "completions: 1, backoffLimitPerIndex: 1", steps: []step{exit(0, 1), edit("parallelism: 0"), edit("parallelism: 1"), exit(0, 1), exit(0, 1)},
		ends: "FailedIndexes; starts [4]; failed 3; failedIndexes 0",
	},
	"too many indexes fail": {
		spec:  indexed + "completions: 4, parallelism: 2, backoffLimitPerIndex: 1, maxFailedIndexes: 1, suspend: true",
		steps: []step{resume, exit(0, 1), exit(0, 1), suspend, resume, exit(2, 1), exit(2, 1)},
		ends:  "MaxFailedIndexesExceeded; starts [2 2 3]; failed 5; failedIndexes 0,2",
	},
	"FailIndex spares the retries, and Ignore is counted apart": {
		spec:  indexed + "completions: 2, parallelism: 2, backoffLimitPerIndex: 2, " + policy("action: FailIndex, "+on42, "action: Ignore, "+disrupted),
		steps: []step{exit(0, 42), pressure(1), exit(1, 1), succeed(1)},
		ends:  "FailedIndexes; starts [1 3]; succeeded 1; failed 2; completedIndexes 1; failedIndexes 0",
	},
	"FailJob on an exit code": {
		spec: "completions: 2, parallelism: 2, " + policy("action: FailJob, "+on42), steps: []step{exit(0, 1), exit(0, 42)},
		ends: "PodFailurePolicy; starts [3]; failed 3",
	},
	"FailJob on an init container's code": {
		spec: policy("action: FailJob, " + on42), pod: "initContainers: [{name: fetch}]", steps: []step{exit(0, 1).andTheNextFailsInInit(42)},
		ends: "PodFailurePolicy; starts [2]; failed 2",
	},
	"FailJob on a condition, after a Count that comes first": {
		spec:  policy("action: Count, "+on42, "action: FailJob, "+on42, `action: FailJob, onPodConditions: [{type: ConfigIssue, status: "True"}]`),
		steps: []step{exit(0, 42), failWithCondition(0, "ConfigIssue")},
		ends:  "PodFailurePolicy; starts [2]; failed 2",
	},
	"an exit code and an eviction are ignored": {
		spec: "backoffLimit: 0, " + policy("action: Ignore, "+on42, "action: Ignore, "+disrupted), steps: []step{exit(0, 42), evict(0, terminated), succeed(0)},
		ends: "CompletionsReached; starts [3]; succeeded 1",
	},
	"a deleted pod fails, and is replaced when it is dead": {
		spec: indexed + "completions: 2, parallelism: 2, backoffLimit: 1, podReplacementPolicy: TerminatingOrFailed", steps: []step{deletePod(0), evict(1, terminated)},
		ends: "BackoffLimitExceeded; starts [2 1]; failed 3",
	},
	"a leader's success is enough": {
		spec: indexed + `completions: 4, parallelism: 2, successPolicy: {rules: [{succeededIndexes: "0"}]}`, steps: []step{succeed(1), succeed(0)},
		ends: "SuccessPolicy; starts [1 1 1]; succeeded 2; completedIndexes 0,1",
	},
	"enough succeed, though an index has failed": {
		spec: indexed + "completions: 3, parallelism: 3, backoffLimitPerIndex: 1, successPolicy: {rules: [{succeededCount: 1}]}", steps: []step{exit(0, 1), exit(0, 1), succeed(1)},
		ends: "SuccessPolicy; starts [2 1 1]; succeeded 1; failed 2; completedIndexes 1; failedIndexes 0",
	},
	"a restart in place": {
		pod: onFailure, steps: []step{restart(0, "main"), succeed(0)},
		ends: "CompletionsReached; starts [1]; succeeded 1",
	},
	"the restarts of all pods count, a sidecar's too": {
		spec: "completions: 2, parallelism: 2, backoffLimit: 2", pod: onFailure + ", initContainers: [{name: proxy, restartPolicy: Always}]",
		steps: []step{restart(0, "main"), restart(1, "proxy")},
		ends:  "BackoffLimitExceeded; starts [2]; failed 2",
	},
	"both containers run to their ends, and must exit 0": {
		pod: "containers: [{name: main}, {name: second}]", steps: []step{exitAlone(0, "main", 1), succeed(0), exitAlone(0, "second", 1), succeed(0), succeed(0)},
		ends: "CompletionsReached; starts [3]; succeeded 1; failed 2",
	},

	"an exit 0 that was imposed is no success": {
		spec: "backoffLimit: 0, podReplacementPolicy: Failed",
		steps: []step{evict(0, 0).butWithUs(func(v *view) {
			v.Succeeded, v.Failed, v.Conditions = 0, 1, []string{"FailureTarget=True/BackoffLimitExceeded", "Failed=True/BackoffLimitExceeded"}
		})},
		ends: "CompletionsReached; starts [1]; succeeded 1",
	},
	"a success waits for the teardown": {
		spec: indexed + "completions: 2, parallelism: 2", annotation: teardown, steps: []step{exit(1, 1), succeed(0), succeed(1)},
		ends: "CompletionsReached; starts [1 2]; succeeded 2; failed 1; completedIndexes 0,1", teardowns: 1,
	},
	"a suspension and a failure wait for the teardown": {
		spec: "backoffLimit: 0", annotation: teardown, steps: []step{suspend, resume, exit(0, 1)},
		ends: "BackoffLimitExceeded; starts [2]; failed 1", teardowns: 2,
	},
}

func TestScenariosGoAsUnderKubernetes(t *testing.T) {
	t.Parallel()
	for name, tc := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := newGame(t, tc.spec, tc.pod, tc.annotation)
			for _, s := range tc.steps {
				g.play(s)
			}
			theirs, ours := g.theirs.view(), g.ours.view()
			if g.theirs.countsCutShortAsFailed(ours) {
				theirs.Failed = ours.Failed
			}
			if got := theirs.String(); got != tc.ends || g.ours.teardowns != tc.teardowns {
				g.fail("It ends as %q with %d teardowns, want %q with %d.", got, g.ours.teardowns, tc.ends, tc.teardowns)
			}
		})
	}
}
