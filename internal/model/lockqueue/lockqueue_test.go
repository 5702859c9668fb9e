package lockqueue

import (
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestWhoHoldsAndWhoWaits(t *testing.T) {
	// A step such as +a21 is engine a asking with a limit of 2 for run 1, and -a01 its leaving.
	for name, tc := range map[string]struct{ steps, want string }{
		"one at a time":                      {"+a11 +b11 +c11", "a1 | b1 c1"},
		"in order of arrival":                {"+a11 +b11 +c11 -a01 +c11 +b11", "b1 | c1"},
		"no newcomer before a waiter":        {"+a11 +b11 -a01 +c11", " | b1 c1"},
		"up to the limit":                    {"+a21 +b21 +c21", "a1 b1 | c1"},
		"a holder's lower limit":             {"+a11 +b31", "a1 | b1"},
		"a waiter's lower limit":             {"+a31 +b11 +c31", "a1 | b1 c1"},
		"the second need not wait its turn":  {"+a11 +b21 +c21 -a01 +c21", "c1 | b1"},
		"a claim passes to the next run":     {"+a11 +b11 +a12", "a2 | b1"},
		"an earlier run does not free it":    {"+a11 +a12 -a01", "a2 | "},
		"nor take it back":                   {"+a12 +a11 -a01", "a2 | "},
		"a later run frees an earlier claim": {"+a11 -a02", " | "},
	} {
		lock := &v1alpha1.RunLock{}
		for step := range strings.FieldsSeq(tc.steps) {
			claim := v1alpha1.LockClaim{EngineUID: types.UID(step[1:2]), Limit: int32(step[2] - '0'), Run: int32(step[3] - '0')}
			if step[0] == '+' {
				Ask(lock, claim, metav1.Time{})
			} else {
				Leave(lock, claim.EngineUID, claim.Run)
			}
		}
		list := func(claims []v1alpha1.LockClaim) (all []string) {
			for _, claim := range claims {
				all = append(all, fmt.Sprint(claim.EngineUID, claim.Run))
			}
			return all
		}
		if got := strings.Join(list(lock.Holders), " ") + " | " + strings.Join(list(lock.Waiters), " "); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}
