package schema

import (
	"strings"
	"testing"
)

const fraction = "write a whole number"

func TestMistakesAreRefusedNamingFieldAndFix(t *testing.T) {
	const (
		plain       = plainTemplate + ", "
		check       = "name: a, source: Waiting, action: Fail"
		notNegative = "greater than or equal to 0"
		lockNameFix = "use lower-case letters, digits and hyphens"
		rules       = "restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [42]}}]"
	)
	tests := []struct{ name, spec, field, fix string }{
		{"unknown engineState", plain + "engineState: Stop", "spec.engineState", `"active", "stop", "kill", "restart"`},
		{"unknown rerunPolicy", plain + "rerunPolicy: Never", "spec.rerunPolicy", `"Queue", "Replace"`},
		{"unknown cleanup policy", plain + "cleanup: {policy: Keep}", "spec.cleanup.policy", `"Retain", "Delete", "DeleteOnSuccess"`},
		{"unknown cleanup mode", plain + "cleanup: {mode: force}", "spec.cleanup.mode", `"Graceful", "Force"`},

		{"no template", "", "spec.template", "set template to a pod template, or podTemplateRef"},
		{"both template forms", plain + "podTemplateRef: {name: shared}", "spec.podTemplateRef", "remove one"},
		{"template without containers", "template: {spec: {}}", "spec.template.spec.containers", "add a container, or steps"},
		{"reference without a name", "podTemplateRef: {}", "spec.podTemplateRef.name", "Required"},
		{"reference into another namespace", "podTemplateRef: {name: other/shared}", "spec.podTemplateRef.name", "should match"},

		{"negative timeout", plain + "timeoutSeconds: -1", "spec.timeoutSeconds", "greater than or equal to 1"},
		{"zero timeout", plain + "timeoutSeconds: 0", "spec.timeoutSeconds", "greater than or equal to 1"},
		{"timeout as a duration", plain + "timeoutSeconds: 5m", "spec.timeoutSeconds", "must be of type integer"},
		{"negative TTL", plain + "ttlSecondsAfterFinished: -1", "spec.ttlSecondsAfterFinished", notNegative},
		{"negative history", plain + "historyLimit: -1", "spec.historyLimit", notNegative},
		{"too much history", plain + "historyLimit: 21", "spec.historyLimit", "less than or equal to 20"},
		{"negative grace period", plain + "cleanup: {gracePeriodSeconds: -1}", "spec.cleanup.gracePeriodSeconds", notNegative},
		{"negative stuckAfterSeconds", plain + "cleanup: {stuckAfterSeconds: -1}", "spec.cleanup.stuckAfterSeconds", notNegative},

		{"TTL with runID", plain + "runID: v1, ttlSecondsAfterFinished: 60", "spec.ttlSecondsAfterFinished", "remove ttlSecondsAfterFinished or runID"},
		{"empty runID", plain + `runID: ""`, "spec.runID", "at least 1 chars"},
		{"numeric runID", plain + "runID: 2", "spec.runID", "must be of type string"},
		{"long runID", plain + "runID: " + strings.Repeat("x", 254), "spec.runID", "253"},
		{"runID with a line break", plain + `runID: "v1\n"`, "spec.runID", "remove line breaks"},
		{"cron with four fields", plain + `schedule: {cron: "0 3 * *"}`, "spec.schedule.cron", "write five fields"},
		{"cron with seconds", plain + `schedule: {cron: "0 0 3 * * *"}`, "spec.schedule.cron", "write five fields"},
		{"cron with a zone", plain + `schedule: {cron: "TZ=UTC 0 3 * * *"}`, "spec.schedule.cron", "a zone goes in timeZone"},
		{"cron in words", plain + "schedule: {cron: nightly}", "spec.schedule.cron", "such as @daily"},
		{"cron for 30 February", plain + `schedule: {cron: "0 3 30 Feb *"}`, "spec.schedule.cron", "never fire"},
		{"cron for 31 April", plain + `schedule: {cron: "0 3 31 4 *"}`, "spec.schedule.cron", "never fire"},
		{"unknown zone", plain + `schedule: {cron: "@daily", timeZone: Europe/Bonn}`, "spec.schedule.timeZone", "such as Europe/Berlin"},
		{"offset for a zone", plain + `schedule: {cron: "@daily", timeZone: "+02:00"}`, "spec.schedule.timeZone", "such as Europe/Berlin"},
		{"the manager's own zone", plain + `schedule: {cron: "@daily", timeZone: Local}`, "spec.schedule.timeZone", "such as Europe/Berlin"},
		{"unknown overlap", plain + `schedule: {cron: "@daily", overlap: Forbid}`, "spec.schedule.overlap", `"Skip", "Queue", "Replace"`},
		{"schedule with a TTL", plain + `schedule: {cron: "@daily"}, ttlSecondsAfterFinished: 0`, "spec.schedule", "remove ttlSecondsAfterFinished"},
		{"schedule with once", plain + `schedule: {cron: "@daily"}, runID: v1, once: true`, "spec.schedule", "and once"},
		{"schedule with a parameter that has no default", plain + `schedule: {cron: "@daily"}, parameters: [{name: A}]`, "spec.parameters", "give every parameter a default"},
		{"runOnCreate with such a parameter", plain + "runOnCreate: true, parameters: [{name: A}]", "spec.parameters", "give every parameter a default"},
		{"approval with a schedule", plain + `approval: {}, schedule: {cron: "@daily"}`, "spec.approval", "only an approved request"},
		{"approval with runID", plain + "approval: {}, runID: v1", "spec.approval", "only an approved request"},
		{"approval with rerunOn", plain + "approval: {}, rerunOn: [SpecChange]", "spec.approval", "only an approved request"},
		{"parameter with a hyphen", plain + "parameters: [{name: a-b}]", "spec.parameters[0].name", "letters, digits and underscores"},
		{"parameter that poses as ours", plain + "parameters: [{name: RUNENGINE_LABEL}]", "spec.parameters[0].name", "RUNENGINE_"},
		{"default that is a list", plain + "parameters: [{name: A, default: [a]}]", "spec.parameters[0].default", "0 items"},
		{"pattern that is not valid", plain + `parameters: [{name: A, pattern: "[a-"}]`, "spec.parameters[0].pattern", "RE2"},
		{"no workers", plain + "workers: {count: 0}", "spec.workers.count", "greater than or equal to 1"},
		{"too many workers", plain + "workers: {count: 100001}", "spec.workers.count", "less than or equal to 100000"},
		{"too many at once", plain + "workers: {count: 2000, parallelism: 1001}", "spec.workers.parallelism", "less than or equal to 1000"},
		{"a count beside values", plain + "workers: {count: 2, values: [a, b]}", "spec.workers", "set one of count, values and valuesFrom"},
		{"values from nowhere", plain + "workers: {valuesFrom: {}}", "spec.workers.valuesFrom", "set one of configMapKeyRef and parameter"},
		{"a queue that starts together", plain + "workers: {count: 2, canary: 1, startTogether: true}", "spec.workers.startTogether", "remove parallelism and canary"},
		{"steps with and without pods", plain + "steps: [{name: a}, {name: b, image: shop}]", "spec.steps", "either every step runs in a pod of its own or none does"},
		{"a retry for a step with no pod", plain + "steps: [{name: a, retry: {limit: 1}}]", "spec.steps[0]", "only a step with a pod of its own takes more than a name"},
		{"a tool with an image", plain + "steps: [{name: a, tool: [scale], image: shop}]", "spec.steps[0].tool", "a tool runs in one pod"},
		{"a tool with workers", plain + "steps: [{name: a, tool: [scale], workers: {count: 2}}]", "spec.steps[0].tool", "a tool runs in one pod"},
		{"a tool with no name", plain + "steps: [{name: a, tool: []}]", "spec.steps[0].tool", "at least 1 items"},
		{"a step's repeatInit", plain + "steps: [{name: a, image: shop, retry: {repeatInit: true}}]", "spec.steps[0].retry", "set spec.retry.repeatInit"},
		{"all workers may fail", plain + "workers: {count: 2, tolerateFailures: 2}", "spec.workers.tolerateFailures", "less than count"},
		{"guard without a container", plain + "guards: [{}]", "spec.guards[0].container", "Required"},
		{"once without runID", plain + "once: true", "spec.once", "set runID, or remove once"},
		{"address in place of a sink", plain + `notify: [{to: "http://127.0.0.1:1/hook"}]`, "spec.notify[0].to", "should match"},
		{"repeated sink", plain + "notify: [{to: ops}, {to: ops}]", "spec.notify[1]", "Duplicate"},
		{"too many sinks", plain + "notify: [{to: a}, {to: b}, {to: c}, {to: d}, {to: e}]", "spec.notify", "at most 4"},
		{"unknown occasion", plain + "notify: [{to: ops, when: [failed]}]", "spec.notify[0].when[0]", `"Failed", "CleanupFailed"`},
		{"no occasion", plain + "notify: [{to: ops, when: []}]", "spec.notify[0].when", "at least 1"},
		{"lock without a name", plain + "lock: {}", "spec.lock.name", "Required"},
		{"lock name in capitals", plain + "lock: {name: Orders_DB}", "spec.lock.name", lockNameFix},
		{"lock name that poses as a cluster lock", plain + "lock: {name: cluster.orders}", "spec.lock.name", lockNameFix},
		{"empty lock name", plain + `lock: {name: ""}`, "spec.lock.name", lockNameFix},
		{"long lock name", plain + "lock: {name: " + strings.Repeat("x", 64) + "}", "spec.lock.name", "63"},
		{"unknown lock scope", plain + "lock: {name: db, scope: cluster}", "spec.lock.scope", `"Namespace", "Cluster"`},
		{"lock that nobody may hold", plain + "lock: {name: db, limit: 0}", "spec.lock.limit", "greater than or equal to 1"},
		{"negative wait for a lock", plain + "lock: {name: db, waitSeconds: -1}", "spec.lock.waitSeconds", notNegative},
		{"repeated variable in spec.env", plain + "env: [{name: A}, {name: A}]", "spec.env[1]", "Duplicate"},

		{"pod restarts on failure", "template: {spec: {restartPolicy: OnFailure, containers: [{name: runner}]}}", "spec.template.spec.restartPolicy", "must be Never or left out"},
		{"pod always restarts", "template: {spec: {restartPolicy: Always, containers: [{name: runner}]}}", "spec.template.spec.restartPolicy", "retry.limit"},
		{"container restarts on failure", withContainer("restartPolicy: OnFailure"), "spec.template.spec.containers", "remove restartPolicy"},
		{"container always restarts", withContainer("restartPolicy: Always"), "spec.template.spec.containers", "retry.limit"},
		{"container restart rules", withContainer("restartPolicy: Never, " + rules), "spec.template.spec.containers", "restartPolicyRules"},
		{"init container restarts on failure", withPod("initContainers: [{name: init, restartPolicy: OnFailure}]"), "spec.template.spec.initContainers", "remove restartPolicy OnFailure"},
		{"init container restart rules", withPod("initContainers: [{name: init, restartPolicy: Never, " + rules + "}]"), "spec.template.spec.initContainers", "restartPolicyRules"},

		{"repeated work container", plain + "workContainers: [a, a]", "spec.workContainers[1]", "Duplicate"},
		{"work container without a name", plain + `workContainers: [""]`, "spec.workContainers[0]", "at least 1 chars"},
		{"long name to skip", plain + "cleanup: {teardown: {args: [a], skipContainers: [" + strings.Repeat("x", 64) + "]}}", "spec.cleanup.teardown.skipContainers[0]", "63"},

		{"negative retry limit", plain + "retry: {limit: -1}", "spec.retry.limit", notNegative},
		{"negative startLimit", plain + "retry: {startLimit: -1}", "spec.retry.startLimit", notNegative},
		{"negative backoff", plain + "retry: {backoffSeconds: -1}", "spec.retry.backoffSeconds", notNegative},
		{"negative longest backoff", plain + "retry: {maxBackoffSeconds: -1}", "spec.retry.maxBackoffSeconds", notNegative},
		{"empty retry rule", plain + "retry: {when: [{}]}", "spec.retry.when[0]", "set reason, exitCodes or both"},
		{"retry rule for an outcome that is never retried", plain + "retry: {when: [{reason: TimedOut}]}", "spec.retry.when[0].reason", `"RunnerFailed"`},
		{"retry rule without exit codes", plain + "retry: {when: [{exitCodes: []}]}", "spec.retry.when[0].exitCodes", "at least 1"},
		{"pod check without a name", plain + "podChecks: [{source: Waiting, action: Fail}]", "spec.podChecks[0].name", "Required"},
		{"pod check without an action", plain + "podChecks: [{name: a, source: Waiting}]", "spec.podChecks[0].action", "Required"},
		{"unknown source", plain + "podChecks: [{name: a, source: Log, action: Fail}]", "spec.podChecks[0].source", `"Waiting", "Event", "Unschedulable", "Silent"`},
		{"unknown action", plain + "podChecks: [{name: a, source: Event, action: Ignore}]", "spec.podChecks[0].action", `"Wait", "Retry", "Fail"`},
		{"unknown appliesTo", plain + "podChecks: [{" + check + ", appliesTo: All}]", "spec.podChecks[0].appliesTo", `"Runner", "AllPods"`},
		{"negative grace period of a pod check", plain + "podChecks: [{" + check + ", gracePeriodSeconds: -1}]", "spec.podChecks[0].gracePeriodSeconds", notNegative},
		{"long pattern", plain + "podChecks: [{" + check + ", message: " + strings.Repeat("x", 257) + "}]", "spec.podChecks[0].message", "256"},
		{"repeated pod check", plain + "podChecks: [{" + check + "}, {" + check + "}]", "spec.podChecks[1]", "Duplicate"},
		{"negative degradedAfterSeconds", plain + "degradedAfterSeconds: -1", "spec.degradedAfterSeconds", notNegative},
		{"step with a comma", plain + `steps: [{name: "a,b"}]`, "spec.steps[0].name", "should match"},
		{"repeated step", plain + "steps: [{name: a}, {name: a}]", "spec.steps[1]", "Duplicate"},
		{"target without a kind", plain + "targets: [{names: [cart]}]", "spec.targets[0].kind", "Required"},
		{"target without names or selector", plain + "targets: [{kind: Pod}]", "spec.targets[0]", "exactly one of names and selector"},
		{"target with names and selector", plain + "targets: [{kind: Pod, names: [cart], selector: {}}]", "spec.targets[0]", "exactly one of names and selector"},
		{"target's group with a version", plain + "targets: [{group: apps/v1, kind: Deployment, names: [cart]}]", "spec.targets[0].group", "should match"},
		{"too many targets", plain + "targets: [" + strings.Repeat("{kind: Pod, names: [cart]}, ", 17) + "]", "spec.targets", "at most 16"},
		{"unknown trigger", plain + "rerunOn: [ImageChange]", "spec.rerunOn[0]", `"SpecChange", "ConfigChange"`},
		{"repeated trigger", plain + "rerunOn: [SpecChange, SpecChange]", "spec.rerunOn[1]", "Duplicate"},
		{"rerunOn with runID", plain + "runID: v1, rerunOn: [SpecChange]", "spec.rerunOn", "remove rerunOn or runID"},
		{"TTL with rerunOn", plain + "rerunOn: [ConfigChange], ttlSecondsAfterFinished: 60", "spec.ttlSecondsAfterFinished", "remove ttlSecondsAfterFinished or rerunOn"},
		{"teardown that repeats the runner", plain + "cleanup: {teardown: {image: undo, args: []}}", "spec.cleanup.teardown", "set command or args"},
		{"zero teardown timeout", plain + "cleanup: {teardown: {args: [undo], timeoutSeconds: 0}}", "spec.cleanup.teardown.timeoutSeconds", "greater than or equal to 1"},
		{"relative folder of files", plain + "files: {path: results}", "spec.files.path", "should match"},
		{"root as the folder of files", plain + "files: {path: /}", "spec.files.path", "should match"},
		{"dots in the folder of files", plain + "files: {path: /results/..}", "spec.files.path", "without . and .."},
		{"kind in place of a resource", plain + "cleanup: {resources: [{resource: ConfigMap}]}", "spec.cleanup.resources[0].resource", "should match"},
		{"resource's group with a version", plain + "cleanup: {resources: [{group: apps/v1, resource: deployments}]}", "spec.cleanup.resources[0].group", "should match"},
		{"typo in spec", plain + "timeout: 5", "spec.timeout", "unknown field"},
		{"typo in cleanup", plain + "cleanup: {polcy: Delete}", "spec.cleanup.polcy", "unknown field"},
		{"typo in template metadata", withMetadata("lables: {app: cart}"), "spec.template.metadata.lables", "unknown field"},
		{"typo in a container", withContainer("comand: [sh]"), "spec.template.spec.containers[0].comand", "unknown field"},
		{"typo in resources", withContainer("resources: {limit: {cpu: 1}}"), "spec.template.spec.containers[0].resources.limit", "unknown field"},
		{"repeated container name", "template: {spec: {containers: [{name: runner}, {name: runner}]}}", "spec.template.spec.containers[1]", "Duplicate"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, err := dryRunCreate(t, engines, engine(dryRunName, test.spec))
			wantRefusal(t, err, test.field, test.fix)
			if strings.Contains(err.Error(), fraction) {
				t.Errorf("the refusal also blames a number: %v", err)
			}
		})
	}
}

// Each of these values, once stored, would stop or hang the informer of every engine.
func TestSpecsThatCannotBeDecodedAreRefused(t *testing.T) {
	cpu := func(value string) string { return withContainer("resources: {limits: {cpu: " + value + "}}") }
	probePort := func(value string) string { return withContainer("livenessProbe: {tcpSocket: {port: " + value + "}}") }

	tests := []struct{ name, spec, mentions string }{
		{"int32 of ours too large", plainTemplate + ", timeoutSeconds: 2147483648", "spec.timeoutSeconds"},
		{"int32 too large", withContainer("ports: [{containerPort: 2147483648}]"), "containerPort"},
		{"int32 too small", withPod("priority: -2147483649"), "priority"},
		{"int-or-string too large", probePort("2147483648"), "tcpSocket.port"},
		{"int64 too large", withPod("activeDeadlineSeconds: 9223372036854775808"), "activeDeadlineSeconds"},

		{"int32 of ours nearly whole", plainTemplate + ", timeoutSeconds: 1000000000.5", fraction},
		{"int32 nearly whole", withContainer("ports: [{containerPort: 80.00000000001}]"), fraction},
		{"int-or-string nearly whole", probePort("80.00000000001"), fraction},
		{"int64 nearly whole", withPod("activeDeadlineSeconds: 1000000000.5"), fraction},

		{"quantity with a fractional exponent", cpu(`"1e1.5"`), "limits.cpu"},
		{"quantity with a huge exponent", cpu(`"1e99999999999999999999"`), "limits.cpu"},
		{"quantity that hangs the decoder", cpu(`"1e-99999999"`), "limits.cpu"},
		{"quantity too long", cpu(`"` + strings.Repeat("9", 65) + `"`), "limits.cpu"},
		{"quantity as a boolean", cpu("true"), "limits.cpu"},
		{"quantity as an empty object", cpu("{}"), "limits.cpu"},
		{"quantity as an object", cpu("{cores: 1}"), "limits.cpu"},
		{"quantity as an empty list", cpu("[]"), "limits.cpu"},
		{"quantity as a list", cpu("[1]"), "limits.cpu"},
		{"quantity in spec.env", plainTemplate + `, env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: "1e-99999999"}}}]`, "divisor"},

		{"quantity in the teardown's env", plainTemplate + `, cleanup: {teardown: {args: [undo], env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: "1e-99999999"}}}]}}`, "divisor"},
		{"exit code too large", plainTemplate + ", retry: {when: [{exitCodes: [2147483648]}]}", "exitCodes"},
		{"grace period of a pod check nearly whole", plainTemplate + ", podChecks: [{name: a, source: Waiting, action: Fail, gracePeriodSeconds: 1000000000.5}]", fraction},
		{"time in lower case", withMetadata(`creationTimestamp: "2026-01-01t00:00:00z"`), "creationTimestamp"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, err := dryRunCreate(t, engines, engine(dryRunName, test.spec))
			wantRefusal(t, err, test.mentions)
		})
	}
}

func TestStatusesThatCannotBeDecodedAreRefused(t *testing.T) {
	store(t, "poisoned", plainTemplate)
	tests := []struct{ name, status, mentions string }{
		{"int32 too large", "exitCode: 2147483648", "exitCode"},
		{"int32 in a map too large", "cleanup: {removed: {Pod: 2147483648}}", "removed.Pod"},
		{"int32 nearly whole", "run: 1000000000.5", fraction},
		{"time in lower case", `startTime: "2026-01-01t00:00:00z"`, "startTime"},
		{"time as a list", "startTime: []", "startTime"},
		{"time on a day that does not exist", `startTime: "2026-02-30T00:00:00Z"`, "startTime"},
		{"time in a zone that does not exist", `startTime: "2026-01-01T00:00:00+99:99"`, "startTime"},
		{"time of a condition", `conditions: [{type: Finished, status: "True", reason: Done, message: "", lastTransitionTime: "2026-01-01t00:00:00z"}]`, "lastTransitionTime"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			wantRefusal(t, patchStatus(t, "poisoned", test.status), test.mentions)
		})
	}
}
