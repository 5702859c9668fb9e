package diagnose

import (
	"fmt"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

func costlyRules(n int) (rules []v1alpha1.PodCheck) {
	for i := range n {
		rules = append(rules, v1alpha1.PodCheck{Name: fmt.Sprint(i), Source: v1alpha1.SourceWaiting, Message: "(a?){500}b", Action: v1alpha1.ActionWait})
	}
	return rules
}

func TestRulesThatAreTooComplexTogetherAreRefused(t *testing.T) {
	if _, err := Compile(costlyRules(32)); !strings.Contains(fmt.Sprint(err), `pod check 5 ("4"): message: is too complex, with those of the earlier rules`) {
		t.Errorf("got %v", err)
	}
}

func TestMatchingStopsAtItsBoundAndStillTimesTheFirstPods(t *testing.T) {
	var pods []Pod
	for i := range maxCheckedPods {
		pod := podAfter(story{pt.Waiting("main", "ErrImagePull", fmt.Sprint(i, strings.Repeat("x", maxMatched)))})
		pod.Name = fmt.Sprint("pod-", i)
		pods = append(pods, pod)
	}
	if got := brief(find(checksWith(t, costlyRules(3)...), 10, nil, pods...)); got != "image-pull:Fail@610 image-pull:Fail@610" {
		t.Errorf("got %s", got)
	}
	if got := find(checksWith(t), 10, nil, pods...); len(got) != maxFindings {
		t.Errorf("the manager's own rules give %d findings", len(got))
	}
}
