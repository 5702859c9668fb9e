package enginestate

// These limits, with those of diagnose and reportmerge, keep a status under MaxStatusBytes, and under half as much again with steps that have pods.
const (
	// In bytes of JSON.
	MaxStatusBytes = 256 << 10
	MaxMessage     = 768
	// MaxConditionMessage has room for a note after the message.
	MaxConditionMessage = 1024
	MaxCause            = 256
	// MaxLeftBehind leaves a message room for the outcome before it, and for advice after it.
	MaxLeftBehind    = MaxMessage - MaxCause - 70
	MaxOutput        = 2560
	MaxRecordMessage = 384
	MaxWorkerMessage = 128
	MaxWorkerValue   = 128
	MaxWorkerNode    = 64
	// MaxWorkerOutputs is shared equally by all workers.
	MaxWorkerOutputs = 16 << 10
	// MaxStepOutputs is for those of all steps with pods of their own.
	MaxStepOutputs     = 32 << 10
	MaxStepMessage     = 160
	MaxPendingBytes    = 3 << 10
	MaxSinkProblem     = 128
	MaxFieldManager    = 64
	MaxPastMessage     = 384
	MaxPastTargetBytes = 20 << 10
	// MaxPastNameBytes holds 20 runIDs or names of requests, unless they are long and full of escapes.
	MaxPastNameBytes = 8 << 10

	// In items.
	MaxAttempts    = 10
	MaxPods        = 20
	MaxConfig      = 32
	MaxRemaining   = 20
	MaxUnconfirmed = 30
	MaxUnswept     = 4
)

// These are about workers.
const (
	MaxWorkers     = 100_000
	MaxParallelism = 1000
	// ShortQueue is the most workers that all keep their pods and their entries in the status.
	ShortQueue = 100
)
