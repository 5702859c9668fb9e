package simulation

import "slices"

type verb string

const (
	reads   verb = "read"
	creates verb = "create"
	updates verb = "update"
	patches verb = "patch"
	// stores is for a status.
	stores  verb = "store"
	deletes verb = "delete"
)

const (
	kindEngine  = "RunEngine"
	kindRequest = "RunRequest"
	kindRecord  = "RunRecord"
	kindLock    = "RunLock"
	kindMarker  = "RunMarker"
	kindFreeze  = "RunFreeze"
	kindPod     = "Pod"
	kindJob     = "Job"
	kindEvent   = "Event"
	// kindPolicy is for the dry run of a forged approval.
	kindPolicy   = "Policy"
	kindRevision = "ControllerRevision"
)

// callKind is what a cluster can refuse.
type callKind struct {
	verb verb
	kind string
}

func (c callKind) String() string { return string(c.verb) + " " + c.kind }

// call is one of a manager's to the API server.
type call struct {
	callKind
	name, detail string
	dryRun       bool
}

func (c call) String() string { return c.callKind.String() + " " + c.name + " " + c.detail }

func (p *pass) hasFailed(kinds ...callKind) bool {
	return slices.ContainsFunc(p.failed, func(c call) bool { return slices.Contains(kinds, c.callKind) })
}
