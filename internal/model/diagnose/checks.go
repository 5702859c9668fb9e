package diagnose

import (
	"errors"
	"fmt"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/pattern"
)

const (
	maxNameLength = 63
	// maxMessagesSize bounds the work on one finding: it is for the message patterns of all rules together.
	maxMessagesSize = 8192
	// maxMatched is how much of a message a rule sees.
	maxMatched = 2048
)

// Defaults returns the rules of a manager that is given none.
func Defaults() []v1alpha1.PodCheck {
	const (
		waiting, event = v1alpha1.SourceWaiting, v1alpha1.SourceEvent
		retry, fail    = v1alpha1.ActionRetry, v1alpha1.ActionFail
	)
	return []v1alpha1.PodCheck{
		{Name: "invalid-image", Source: waiting, Reason: "InvalidImageName|ErrImageNeverPull", Action: fail},
		{Name: "container-config", Source: waiting, Reason: "CreateContainerConfigError", GracePeriodSeconds: 300, Action: fail},
		{Name: "image-pull", Source: waiting, Reason: "ErrImagePull|ImagePullBackOff", GracePeriodSeconds: 600, Action: fail},
		{Name: "crash-loop", Source: waiting, Reason: "CrashLoopBackOff|RunContainerError|PostStartHookError", GracePeriodSeconds: 300, Action: fail},
		{Name: "other-waiting", Source: waiting, Reason: "ContainerCreating|PodInitializing", Inverse: true, GracePeriodSeconds: 300, Action: retry},
		{Name: "network", Source: event, Reason: "FailedCreatePodSandBox|NetworkNotReady", GracePeriodSeconds: 300, Action: retry},
		{Name: "volume", Source: event, Reason: "FailedMount|FailedAttachVolume", GracePeriodSeconds: 600, Action: retry},
		{Name: "volume-permissions", Source: event, Reason: "VolumePermissionChangeInProgress", Action: v1alpha1.ActionWait},
		{Name: "device", Source: event, Reason: "FailedPrepareDynamicResources|FailedMapVolume", GracePeriodSeconds: 600, Action: retry},
		{Name: "pod-cgroup", Source: event, Reason: "FailedCreatePodContainer", GracePeriodSeconds: 300, Action: retry},
		{Name: "pod-directories", Source: event, Reason: "Failed", Message: dataDirectories, GracePeriodSeconds: 300, Action: retry},
		{Name: "silent-node", Source: v1alpha1.SourceSilent, GracePeriodSeconds: 300, Action: retry},
		{Name: "unschedulable", Source: v1alpha1.SourceUnschedulable, Action: v1alpha1.ActionWait},
		{Name: "idle", Source: v1alpha1.SourceIdle, GracePeriodSeconds: 1800, Action: retry},
	}
}

// Checks are rules that are ready to match, in order.
type Checks []check

type check struct {
	v1alpha1.PodCheck
	reason, message *pattern.Pattern
}

// Compile prepares rules for matching. Its error names the rule and the field that are wrong.
func Compile(rules []v1alpha1.PodCheck) (Checks, error) {
	checks, size := make(Checks, 0, len(rules)), 0
	for i, rule := range rules {
		compiled, err := compile(rule)
		if slices.ContainsFunc(checks, func(earlier check) bool { return earlier.Name == rule.Name }) {
			err = errors.New("name: an earlier rule has it too")
		}
		if err != nil {
			return nil, ruleError(i, rule.Name, err)
		}
		size += compiled.message.Size()
		if size > maxMessagesSize {
			return nil, ruleError(i, rule.Name, errors.New("message: is too complex, with those of the earlier rules: use smaller repeat counts"))
		}
		checks = append(checks, compiled)
	}
	return checks, nil
}

func ruleError(index int, name string, err error) error {
	return fmt.Errorf("pod check %d (%.63q): %w", index+1, name, err)
}

// compile repeats the schema's rules, which do not see the manager's file.
func compile(rule v1alpha1.PodCheck) (check, error) {
	sources := []v1alpha1.FindingSource{v1alpha1.SourceWaiting, v1alpha1.SourceEvent, v1alpha1.SourceUnschedulable, v1alpha1.SourceSilent, v1alpha1.SourceIdle}
	actions := []v1alpha1.PodCheckAction{v1alpha1.ActionWait, v1alpha1.ActionRetry, v1alpha1.ActionFail}
	scopes := []v1alpha1.PodCheckScope{v1alpha1.AppliesToRunner, v1alpha1.AppliesToAllPods}
	switch {
	case rule.Name == "" || len([]rune(rule.Name)) > maxNameLength:
		return check{}, fmt.Errorf("name: give one of 1 to %d characters", maxNameLength)
	case !slices.Contains(sources, rule.Source):
		return check{}, fmt.Errorf("source: %q is not one of %v", rule.Source, sources)
	case !slices.Contains(actions, rule.Action):
		return check{}, fmt.Errorf("action: %q is not one of %v", rule.Action, actions)
	case rule.AppliesTo != "" && !slices.Contains(scopes, rule.AppliesTo):
		return check{}, fmt.Errorf("appliesTo: %q is not one of %v", rule.AppliesTo, scopes)
	case rule.GracePeriodSeconds < 0:
		return check{}, errors.New("gracePeriodSeconds: must not be negative")
	}
	reason, err := pattern.Compile(rule.Reason)
	if err != nil {
		return check{}, fmt.Errorf("reason: %w", err)
	}
	message, err := pattern.Compile(rule.Message)
	if err != nil {
		return check{}, fmt.Errorf("message: %w", err)
	}
	return check{rule, reason, message}, nil
}

// first returns the rule that decides about a finding, or nil.
func (cs Checks) first(finding v1alpha1.Finding, runner bool) *check {
	for i := range cs {
		c := &cs[i]
		if c.Source != finding.Source || !runner && c.AppliesTo != v1alpha1.AppliesToAllPods {
			continue
		}
		whole := c.Reason == "" || c.reason.MatchesWhole(finding.Reason)
		if (whole && c.message.MatchesPart(finding.Message)) != c.Inverse {
			return c
		}
	}
	return nil
}

// steps bounds the work of first.
func (cs Checks) steps(finding v1alpha1.Finding) (steps int) {
	for i := range cs {
		if c := &cs[i]; c.Source == finding.Source {
			steps += c.reason.Size()*min(len(finding.Reason), maxReason) + c.message.Size()*min(len(finding.Message), maxMatched)
		}
	}
	return steps
}

var builtInRules = Defaults()

// NeedEvents reports whether a rule could match an event of a pod that gives its own reason for waiting.
func (cs Checks) NeedEvents() bool {
	return slices.ContainsFunc(cs, func(c check) bool {
		builtIn := slices.ContainsFunc(builtInRules, func(rule v1alpha1.PodCheck) bool {
			return rule.Source == c.Source && rule.Reason == c.Reason && (rule.Message == "" || rule.Message == c.Message)
		})
		return c.Source == v1alpha1.SourceEvent && (c.Inverse || !builtIn)
	})
}
