package diagnose

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

func checksWith(t *testing.T, own ...v1alpha1.PodCheck) Checks {
	t.Helper()
	checks, err := Compile(slices.Concat(own, Defaults()))
	if err != nil {
		t.Fatal(err)
	}
	return checks
}

func find(checks Checks, second int, previous []v1alpha1.Finding, pods ...Pod) []v1alpha1.Finding {
	return checks.Findings(examine(second, pods...), previous, pt.At(second).Time)
}

// brief gives each finding as rule:action@deadline.
func brief(findings []v1alpha1.Finding) string {
	var parts []string
	for _, f := range findings {
		part := fmt.Sprintf("%s:%s", f.PodCheck, f.Action)
		if f.Deadline != nil {
			part += fmt.Sprintf("@%.0f", f.Deadline.Sub(pt.At(0).Time).Seconds())
		}
		if f.ClearTime != nil {
			part += "(quiet)"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func waitingFor(reason string) Pod {
	return podAfter(story{pt.Waiting("main", reason, `secret "db" not found`)})
}

func TestDefaultRules(t *testing.T) {
	diskFull := warning("Failed", 1)
	diskFull.Message = "error making pod data directories: mkdir /var/lib/kubelet/pods/1: no space left on device"
	for i, tc := range []struct {
		pod  Pod
		want string
	}{
		{waitingFor("InvalidImageName"), "invalid-image:Fail@10"},
		{waitingFor("ErrImageNeverPull"), "invalid-image:Fail@10"},
		{waitingFor("CreateContainerConfigError"), "container-config:Fail@310"},
		{waitingFor("ErrImagePull"), "image-pull:Fail@610"},
		{waitingFor("ImagePullBackOff"), "image-pull:Fail@610"},
		{waitingFor("CrashLoopBackOff"), "crash-loop:Fail@310"},
		{waitingFor("RunContainerError"), "crash-loop:Fail@310"},
		{waitingFor("CreateContainerError"), "other-waiting:Retry@310"},
		{waitingFor("ContainerCreating"), ""},
		{waitingFor("PodInitializing"), ""},
		{podAfter(story{beingCreated}, warning("FailedCreatePodSandBox", 1)), "network:Retry@310"},
		{podAfter(story{beingCreated}, warning("NetworkNotReady", 1)), "network:Retry@310"},
		{podAfter(story{beingCreated}, warning("FailedMount", 1), warning("FailedMount", 2)), "volume:Retry@610"},
		{podAfter(story{beingCreated}, warning("FailedAttachVolume", 1)), "volume:Retry@610"},
		{podAfter(story{beingCreated}, warning("FailedAttachVolume", 1), normal("SuccessfulAttachVolume", 2)), ""},
		{podAfter(story{pt.Running("first"), behindInit}, warning("FailedMount", 1)), ""},
		{podAfter(story{beingCreated}, warning("FailedMount", 1), warning("VolumePermissionChangeInProgress", 2)), "volume:Retry@610 volume-permissions:Wait"},
		{podAfter(story{beingCreated}, warning("FailedPrepareDynamicResources", 1)), "device:Retry@610"},
		{podAfter(story{beingCreated}, warning("FailedMount", 1), warning("FailedPrepareDynamicResources", 2)), "device:Retry@610"},
		{podAfter(story{beingCreated}, warning("FailedPrepareDynamicResources", 1), normal("Pulling", 2)), ""},
		{podAfter(story{beingCreated}, warning("FailedMapVolume", 1)), "device:Retry@610"},
		{podAfter(story{beingCreated}, warning("FailedCreatePodContainer", 1), normal("SuccessfulAttachVolume", 2)), "pod-cgroup:Retry@310"},
		{podAfter(story{beingCreated}, warning("FailedCreatePodContainer", 1), normal("Pulling", 2)), ""},
		{podAfter(story{beingCreated}, diskFull), "pod-directories:Retry@310"},
		{podAfter(story{beingCreated}, diskFull, normal("Pulling", 2)), ""},
		{podAfter(story{beingCreated}, warning("Failed", 1)), ":"},
		{podAfter(story{pt.Bound}), "silent-node:Retry@300"},
		{podAfter(story{noRoom}), "unschedulable:Wait"},
		{podAfter(story{gated}), ""},
		{podAfter(story{pt.Waiting("first", "CrashLoopBackOff", ""), pt.Running("main")}), ""},
	} {
		if got := brief(find(checksWith(t), 10, nil, tc.pod)); got != tc.want {
			t.Errorf("row %d: got %q, want %q", i, got, tc.want)
		}
	}
}

func TestWhichRuleDecides(t *testing.T) {
	const fallback = "container-config:Fail@300"
	for i, tc := range []struct {
		rule    v1alpha1.PodCheck
		spawned bool
		want    string
	}{
		{rule: v1alpha1.PodCheck{}, want: "own:Retry@900"},
		{rule: v1alpha1.PodCheck{Reason: "Create"}, want: fallback},
		{rule: v1alpha1.PodCheck{Reason: "Create|Create.*Error", Message: `"db"`}, want: "own:Retry@900"},
		{rule: v1alpha1.PodCheck{Reason: "Create.*", Message: "configmap"}, want: fallback},
		{rule: v1alpha1.PodCheck{Reason: "Create.*", Message: "configmap", Inverse: true}, want: "own:Retry@900"},
		{rule: v1alpha1.PodCheck{Reason: "Create.*", Message: "secret", Inverse: true}, want: fallback},
		{spawned: true, want: ":"},
		{rule: v1alpha1.PodCheck{AppliesTo: v1alpha1.AppliesToAllPods}, spawned: true, want: "own:Retry@900"},
	} {
		rule := tc.rule
		rule.Name, rule.Source, rule.Action, rule.GracePeriodSeconds = "own", v1alpha1.SourceWaiting, v1alpha1.ActionRetry, 900
		pod := waitingFor("CreateContainerConfigError")
		if tc.spawned {
			pod.Role = v1alpha1.RoleSpawned
		}
		if got := brief(find(checksWith(t, rule), 0, nil, pod)); got != tc.want {
			t.Errorf("row %d: got %q, want %q", i, got, tc.want)
		}
	}
}

func TestFailBeatsRetryOnceBothAreDue(t *testing.T) {
	pod := podAfter(story{pt.Waiting("first", "Odd", ""), pt.Waiting("main", "ErrImagePull", "")})
	findings := find(checksWith(t), 0, nil, pod)
	if got := find(checksWith(t), 599, findings, pod)[0].Action; got != v1alpha1.ActionRetry {
		t.Errorf("before: %s", got)
	}
	if got := find(checksWith(t), 600, findings, pod)[0].Action; got != v1alpha1.ActionFail {
		t.Errorf("after: %s", got)
	}
}

func TestTimeBehindAGateDoesNotCount(t *testing.T) {
	rule := v1alpha1.PodCheck{Name: "own", Source: v1alpha1.SourceUnschedulable, GracePeriodSeconds: 60, Action: v1alpha1.ActionFail}
	if got := brief(find(checksWith(t, rule), 1000, nil, podAfter(story{gated, gateLifted, noRoom}))); got != "own:Fail@1060" {
		t.Errorf("got %q", got)
	}
}

func TestFindingsAreBoundedAndKeepTheRunners(t *testing.T) {
	var pods []Pod
	for i := range 1000 {
		pod := waitingFor("ErrImagePull")
		pod.Name = fmt.Sprint(i)
		if i < 999 {
			pod.Role = v1alpha1.RoleSpawned
		}
		pods = append(pods, pod)
	}
	if findings := find(checksWith(t), 0, nil, pods...); len(findings) != maxFindings || findings[0].Pod != "999" {
		t.Errorf("got %d findings, the first about pod %s", len(findings), findings[0].Pod)
	}
}

func TestOnlyUnusualEventRulesNeedMoreReads(t *testing.T) {
	own := v1alpha1.PodCheck{Name: "own", Source: v1alpha1.SourceEvent, Reason: "Failed", Action: v1alpha1.ActionFail}
	if checksWith(t).NeedEvents() || !checksWith(t, own).NeedEvents() {
		t.Error("NeedEvents must be false for the defaults and true for a rule on Failed")
	}
}
