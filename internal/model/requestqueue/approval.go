package requestqueue

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
)

const defaultExpirySeconds = 24 * 60 * 60

// ApprovalDigest identifies what an approver agrees to: the whole spec with its template resolved,
// but for the fields that anyone who may stop the engine can set. It is empty while the template is
// missing. Unlike other digests it is not shortened, since someone might search for a collision.
func ApprovalDigest(spec *v1alpha1.RunEngineSpec, referenced *corev1.PodTemplateSpec) string {
	approved := *spec
	if approved.Template == nil {
		approved.Template = referenced
	}
	if approved.Approval == nil || approved.Template == nil {
		return ""
	}
	approved.EngineState, approved.TimeoutSeconds, approved.DegradedAfterSeconds, approved.HistoryLimit = "", nil, nil, nil
	// Who hears of a run is no part of it.
	approved.Notify = nil
	// Earlier releases could not tell false from unset here, and their approvals still count. Neither changes what runs.
	approved.Once = onlyTrue(approved.Once)
	if teardown := approved.Cleanup.Teardown.DeepCopy(); teardown != nil {
		teardown.HoldDeletion, approved.Cleanup.Teardown = onlyTrue(teardown.HoldDeletion), teardown
	}
	encoded, _ := json.Marshal(approved) // An API type always encodes.
	return fmt.Sprintf("%x", sha256.Sum256(encoded))
}

func onlyTrue(value *bool) *bool {
	if ptr.Deref(value, false) {
		return value
	}
	return nil
}

// ApprovalsNeeded is 0 for an engine with no spec.approval.
func ApprovalsNeeded(spec *v1alpha1.RunEngineSpec) int {
	if spec.Approval == nil {
		return 0
	}
	return int(ptr.Deref(spec.Approval.Count, 1))
}

// Verified reports whether the request, as it is now, was seen under a working admission policy.
func Verified(request *v1alpha1.RunRequest) bool {
	return request.Status.VerifiedGeneration == request.Generation
}

// Expiry is when a request that needs approval must have its first pod.
func Expiry(approval *v1alpha1.ApprovalSpec, request *v1alpha1.RunRequest) time.Time {
	return request.CreationTimestamp.Add(time.Duration(ptr.Deref(approval.ExpiresAfterSeconds, defaultExpirySeconds)) * time.Second)
}

func judgeApprovals(engine *v1alpha1.RunEngine, digest string, request *v1alpha1.RunRequest, now time.Time) Verdict {
	expiry := Expiry(engine.Spec.Approval, request)
	switch {
	case request.Spec.RequestedBy == "":
		return Reject(v1alpha1.ReasonUnverifiable,
			"Engine %s needs an approval by someone other than the requester. Make another request, with your user name in spec.requestedBy.", engine.Name)
	case !now.Before(expiry):
		return Reject(v1alpha1.ReasonExpired, "Nothing was run, because the request did not get its approvals and its turn within approval.expiresAfterSeconds of %d.",
			expiry.Sub(request.CreationTimestamp.Time)/time.Second)
	}
	counted, _ := approvalsOf(engine, digest, request)
	verdict := Verdict{Approvals: counted}
	switch needed := ApprovalsNeeded(&engine.Spec); {
	case digest == "":
		verdict = Wait(v1alpha1.ReasonEngineNotReady, "Engine %s has nothing to approve yet: its PodTemplate is missing, or its status is behind.", engine.Name)
	case len(counted) < needed:
		verdict.Phase, verdict.Reason = v1alpha1.RequestAwaitingApproval, v1alpha1.ReasonApprovalNeeded
		verdict.Message = DescribeApprovals(engine, digest, request) + fmt.Sprintf(" To approve: kubectl runengine approve %s -n %s", request.Name, request.Namespace)
	default:
		verdict.Approvals = counted[:needed]
	}
	verdict.Expiry = expiry
	return verdict
}

// DescribeApprovals says how far a request that awaits approval has come. The engine must have spec.approval.
func DescribeApprovals(engine *v1alpha1.RunEngine, digest string, request *v1alpha1.RunRequest) string {
	counted, void := approvalsOf(engine, digest, request)
	message := fmt.Sprintf("The request has %d of %d approvals, and expires at %s.", len(counted), ApprovalsNeeded(&engine.Spec), text.Time(Expiry(engine.Spec.Approval, request)))
	if slices.ContainsFunc(request.Spec.Approvals, func(a v1alpha1.Approval) bool { return generatedSession.MatchString(a.By) }) {
		message += " A generated session name does not count beside another name of its role."
	}
	if void != "" {
		message += fmt.Sprintf(" That of %s is void, because the engine was edited since.", void)
	}
	return message
}

// approvalsOf also names an approver whose approval is for something else, if there is one.
func approvalsOf(engine *v1alpha1.RunEngine, digest string, request *v1alpha1.RunRequest) (counted []v1alpha1.Answer, void string) {
	for _, approval := range request.Spec.Approvals {
		switch {
		case MayBeOnePerson(approval.By, request.Spec.RequestedBy):
		case approval.EngineUID == engine.UID && approval.Digest == digest:
			counted = append(counted, approval.Answer)
		default:
			void = approval.By
		}
	}
	return distinctPeople(counted), void
}

// generatedSession matches a user name that ends in the session of an assumed AWS role, if a library made that up
// for one login. A bare number or an instance's ID counts only after a role, as other providers number people.
// The admission policy runengine-requests has the same expression.
var generatedSession = regexp.MustCompile(`(?i)(^|[/:])(botocore-session|aws-?(cli|sdk|[a-z]+-sdk)[-a-z]*)-[0-9]+$|assumed-role/[^/]+/([0-9]{10,}|i-[0-9a-f]{8,}|[-0-9a-f]{32,}|EKSGetTokenAuth)$`)

// MayBeOnePerson reports whether nothing tells two user names apart. A generated session may be anyone's who has its role.
func MayBeOnePerson(a, b string) bool {
	return a == b || withoutSession(a) == withoutSession(b) && (generatedSession.MatchString(a) || generatedSession.MatchString(b))
}

func withoutSession(name string) string {
	return name[:strings.LastIndexAny(name, "/:")+1]
}

// distinctPeople prefers personal names, as one generated session could stand for several of those.
func distinctPeople(answers []v1alpha1.Answer) (distinct []v1alpha1.Answer) {
	for _, generated := range []bool{false, true} {
		for _, answer := range answers {
			known := slices.ContainsFunc(distinct, func(other v1alpha1.Answer) bool { return MayBeOnePerson(answer.By, other.By) })
			if !known && generatedSession.MatchString(answer.By) == generated {
				distinct = append(distinct, answer)
			}
		}
	}
	return distinct
}
