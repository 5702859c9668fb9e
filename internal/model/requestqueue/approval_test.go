package requestqueue

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
)

// The digests were made by a release in which once and holdDeletion were plain booleans.
func TestApprovalsFromAnEarlierReleaseStillCount(t *testing.T) {
	const rest = `"approval":{"count":1},"parameters":[{"name":"DRY","type":"Boolean","default":"true"}],"template":{"spec":{"containers":[{"name":"runner","image":"purge"}]}}`
	for stored, want := range map[string]string{
		`"once":false,"cleanup":{"teardown":{"command":["undo"],"holdDeletion":false}}`: "df60f8bdb652a54c914b2c2d29ca752bfe520cbf082c174d1fae62603374d6cf",
		`"cleanup":{"teardown":{"command":["undo"]}}`:                                   "df60f8bdb652a54c914b2c2d29ca752bfe520cbf082c174d1fae62603374d6cf",
		`"cleanup":{"teardown":{"command":["undo"],"holdDeletion":true}}`:               "001c9903154b469e137e31b4930841506ef8f99e7547a16b46475780a360dde6",
	} {
		var spec v1alpha1.RunEngineSpec
		if err := json.Unmarshal([]byte("{"+rest+","+stored+"}"), &spec); err != nil {
			t.Fatal(err)
		}
		if got := ApprovalDigest(&spec, nil); got != want {
			t.Errorf("%s has the digest %s, want %s", stored, got, want)
		}
	}
}

func TestAPersonCountsOnceUnderAnyGeneratedSessionName(t *testing.T) {
	const ops, dba = "arn:aws:sts::111122223333:assumed-role/ops/", "arn:aws:sts::111122223333:assumed-role/dba/"
	for _, tc := range []struct {
		requester string
		approvers []string
		want      int
	}{
		{ops + "botocore-session-1767225600", []string{ops + "botocore-session-1767225661"}, 0},
		{ops + "ann", []string{ops + "aws-go-sdk-1767225600000000000"}, 0},
		{ops + "1767225600000000000", []string{ops + "EKSGetTokenAuth", ops + "i-0123456789abcdef0"}, 0},
		{"admin:aws-sdk-js-1767225600000", []string{"admin:AWS-CLI-session-1767225661"}, 0},
		{ops + "botocore-session-1", []string{dba + "botocore-session-2", dba + "botocore-session-3"}, 1},
		{"ann", []string{dba + "botocore-session-2", dba + "bob", dba + "eve"}, 2},
		{ops + "ann", []string{ops + "bob"}, 1},
		{"oidc:108000000000000000001", []string{"oidc:108000000000000000002"}, 1},
	} {
		engine := &v1alpha1.RunEngine{Spec: v1alpha1.RunEngineSpec{Approval: &v1alpha1.ApprovalSpec{Count: new(int32(3))}}}
		request := &v1alpha1.RunRequest{Spec: v1alpha1.RunRequestSpec{RequestedBy: tc.requester}}
		for _, by := range tc.approvers {
			request.Spec.Approvals = append(request.Spec.Approvals, v1alpha1.Approval{Answer: v1alpha1.Answer{By: by}, Digest: "digest"})
		}
		if got := Judge(engine, "digest", request, time.Time{}).Approvals; len(got) != tc.want {
			t.Errorf("of %v for %s, %v count, want %d", tc.approvers, tc.requester, got, tc.want)
		}
	}
}
