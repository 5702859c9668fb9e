package admission

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/testing/expect"
)

const (
	notYourRequest = "spec.requestedBy is the name of whoever creates the request"
	notYourAnswer  = "an approval or a rejection carries the name of whoever writes it"
	mayNotApprove  = "takes the verb approve on runengines/work"
)

var (
	getEngines     = may("get", "runengine.dev", "runengines")
	createRequests = may("create", "runengine.dev", "runrequests")
	writeRequests  = may("get,create,update,patch", "runengine.dev", "runrequests")
)

func onEngine(verb, name string) rbacv1.PolicyRule {
	rule := may(verb, "runengine.dev", "runengines")
	rule.ResourceNames = []string{name}
	return rule
}

// request has the name of its engine.
func request(engine string, fields ...string) string {
	return fmt.Sprintf("---\n{apiVersion: runengine.dev/v1alpha1, kind: RunRequest, metadata: {name: %s}, spec: {%s}}",
		engine, strings.Join(append(fields, "engine: "+engine), ", "))
}

func approvalBy(u user, fields ...string) string {
	return "{" + strings.Join(append(fields, "by: "+u.name, "engineUID: uid", "digest: digest"), ", ") + "}"
}

func approvals(entries ...string) string {
	return "spec: {approvals: [" + strings.Join(entries, ", ") + "]}"
}

func rejectionBy(u user) string {
	return "spec: {rejection: {by: " + u.name + "}}"
}

func (u user) approver() user {
	u.t.Helper()
	return u.who(getEngines, writeRequests, onEngine("approve", "work"))
}

func (u user) create(manifest string) error {
	return u.kubectl(manifest, "create", "-f", "-")
}

func (u user) patchRequest(patch string, flags ...string) error {
	return u.kubectl("", append([]string{"patch", "runrequests/work", "--type=merge", "--patch", patch}, flags...)...)
}

func TestRequestNamesItsCreatorOrNobody(t *testing.T) {
	ns := newNamespace(t)
	caller := ns.who(getEngines, createRequests)
	ns.refused(caller.create(request("work", "requestedBy: another")), notYourRequest+`: set it to "`+caller.name+`"`)
	ns.refused(ns.create(request("work", "requestedBy: "+caller.name)), notYourRequest)
	ns.allowed(caller.create(request("work", "requestedBy: "+caller.name)))
	ns.allowed(caller.create(request("other")))
}

func TestRequestIsNotCreatedWithAnAnswer(t *testing.T) {
	ns := newNamespace(t)
	approver := ns.approver()
	for _, answer := range []string{"approvals: [" + approvalBy(approver) + "]", "rejection: {by: " + approver.name + "}"} {
		ns.refused(approver.create(request("work", answer)), "a new request has no approvals")
	}
}

func TestAnswerCarriesItsWritersName(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.create(request("work")))
	ann, bob := ns.approver(), ns.approver()
	ns.refused(ann.patchRequest(approvals(approvalBy(bob))), notYourAnswer+`: yours is "`+ann.name+`"`)
	ns.refused(ann.patchRequest(approvals(approvalBy(ann), approvalBy(bob))), notYourAnswer)
	ns.refused(ann.patchRequest(rejectionBy(bob)), notYourAnswer)
	ns.refused(ns.patchRequest(approvals(approvalBy(bob))), notYourAnswer)
	ns.allowed(ann.patchRequest(approvals(approvalBy(ann))))
	ns.allowed(bob.patchRequest(rejectionBy(bob)))
}

func TestApproverChangesOnlyTheirOwnApproval(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.create(request("work")))
	ann, bob := ns.approver(), ns.approver()
	ns.allowed(ann.patchRequest(approvals(approvalBy(ann))))
	ns.refused(bob.patchRequest(approvals(approvalBy(bob))), "removed only by whoever gave it")
	ns.refused(bob.patchRequest(`spec: {approvals: null}`), "removed only by whoever gave it")
	ns.refused(bob.patchRequest(approvals(approvalBy(ann, "comment: gladly"))), notYourAnswer)
	ns.allowed(bob.patchRequest(approvals(approvalBy(bob), approvalBy(ann))))
	ns.allowed(bob.patchRequest(approvals(approvalBy(ann), approvalBy(bob, "comment: gladly"))))
	ns.allowed(bob.patchRequest(approvals(approvalBy(ann))))
}

func TestAnsweringTakesTheVerbApproveOnThatEngine(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.create(request("work")))
	caller := ns.who(getEngines, writeRequests, onEngine("approve", "other"))
	ns.allowed(grant(t.Context(), "default", caller.name, getEngines, onEngine("approve", "work")))
	ns.refused(caller.patchRequest(approvals(approvalBy(caller))), mayNotApprove)
	ns.refused(caller.patchRequest(rejectionBy(caller)), mayNotApprove)
	ns.allowed(caller.patchRequest(`metadata: {labels: {team: a}}`))
}

func TestRequesterWhoIsAnApproverCanOnlyReject(t *testing.T) {
	ns := newNamespace(t)
	ann := ns.approver()
	ns.allowed(ann.create(request("work", "requestedBy: "+ann.name)))
	ns.refused(ann.patchRequest(approvals(approvalBy(ann))), "you made this request")
	ns.allowed(ann.patchRequest(rejectionBy(ann)))
}

func TestRequestThatNoLongerWaitsTakesNoAnswer(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.create(request("work")))
	ann, bob := ns.approver(), ns.approver()
	ns.allowed(ns.patchRequest(`status: {phase: AwaitingApproval}`, "--subresource=status"))
	ns.allowed(ann.patchRequest(approvals(approvalBy(ann))))
	for _, phase := range []string{"Running", "Completed", "Failed", "Stopped", "Rejected"} {
		ns.allowed(ns.patchRequest("status: {phase: "+phase+"}", "--subresource=status"))
		ns.refused(bob.patchRequest(approvals(approvalBy(ann), approvalBy(bob))), "the request is "+phase)
		ns.refused(bob.patchRequest(rejectionBy(bob)), "the request is "+phase)
		ns.refused(ann.patchRequest(approvals()), "the request is "+phase)
	}
	ns.allowed(bob.patchRequest(`metadata: {labels: {team: a}}`))
}

// The manager's forgery breaks other rules too: it lacks the verb, and drops what was there.
func TestManagersForgeryGetsTheDenialThatItLooksFor(t *testing.T) {
	ns := newNamespace(t)
	ns.allowed(ns.create(request("work")))
	ann := ns.approver()
	ns.allowed(ann.patchRequest(approvals(approvalBy(ann))))
	manager := user{t: t, namespace: ns.namespace, name: "system:serviceaccount:runengine-system:runengine-manager"}
	ns.refused(manager.patchRequest(approvals(approvalBy(user{name: "forged"})), "--dry-run=server"), notYourAnswer)
}

func TestVerbRestrictedHoldsARoleToTheEnginesThatItMayStart(t *testing.T) {
	ns := newNamespace(t)
	caller := ns.who(getEngines, may("create,restricted", "runengine.dev", "runrequests"), onEngine("start", "work"))
	ns.refused(caller.create(request("other")), "ask for the verb start on runengines/other")
	ns.allowed(caller.create(request("work")))
}

func TestGeneratedSessionNameDoesNotMakeASecondPerson(t *testing.T) {
	const ops, dba = "arn:aws:sts::111122223333:assumed-role/ops/", "arn:aws:sts::111122223333:assumed-role/dba/"
	for _, names := range [][2]string{
		{ops + "botocore-session-1767225600", ops + "botocore-session-1767225661"},
		{ops + "ann", ops + "1767225600000000000"},
		{"admin:aws-go-sdk-1767225600", "admin:ann"},
		{ops + "botocore-session-1767225600", dba + "botocore-session-1767225661"},
		{ops + "ann", ops + "bob"},
		{"oidc:108000000000000000001", "oidc:108000000000000000002"},
	} {
		t.Run(names[1], func(t *testing.T) {
			ns := newNamespace(t)
			role := ns.approver().name
			requester, approver := ns, ns
			requester.name, approver.name = names[0], names[1]
			ns.allowed(ns.kubectl("", "create", "rolebinding", "both", "--role="+role, "--user="+requester.name, "--user="+approver.name))
			ns.allowed(expect.Poll(t.Context(), "the binding", func() error { return requester.create(request("work", "requestedBy: "+strconv.Quote(requester.name))) }))
			err := approver.patchRequest(approvals("{by: " + strconv.Quote(approver.name) + ", engineUID: uid, digest: digest}"))
			if requestqueue.MayBeOnePerson(requester.name, approver.name) {
				ns.refused(err, "a generated session name")
			} else {
				ns.allowed(err)
			}
		})
	}
}
