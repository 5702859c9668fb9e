package requestqueue

import (
	"regexp"
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
)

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
