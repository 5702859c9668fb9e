package diagnose

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	maxNameLength    = 63
	maxPatternLength = 256
	// maxPatternSize bounds the time of a match: a short pattern with counted repeats can be huge.
	maxPatternSize = 1000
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
	reason, message *regexp.Regexp
}

// Compile prepares rules for matching. Its error names the rule and the field that are wrong.
func Compile(rules []v1alpha1.PodCheck) (Checks, error) {
	checks := make(Checks, 0, len(rules))
	for i, rule := range rules {
		compiled, err := compile(rule)
		if slices.ContainsFunc(checks, func(earlier check) bool { return earlier.Name == rule.Name }) {
			err = errors.New("name: an earlier rule has it too")
		}
		if err != nil {
			return nil, ruleError(i, rule.Name, err)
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
	reason, err := pattern(rule.Reason)
	if err != nil {
		return check{}, fmt.Errorf("reason: %w", err)
	}
	// With the longest match preferred, a whole match is found if there is one.
	reason.Longest()
	message, err := pattern(rule.Message)
	if err != nil {
		return check{}, fmt.Errorf("message: %w", err)
	}
	return check{rule, reason, message}, nil
}

func pattern(expression string) (*regexp.Regexp, error) {
	if len([]rune(expression)) > maxPatternLength {
		return nil, fmt.Errorf("is longer than %d characters", maxPatternLength)
	}
	parsed, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return nil, err
	}
	if program, err := syntax.Compile(parsed.Simplify()); err != nil || len(program.Inst) > maxPatternSize {
		return nil, errors.New("is too complex: use smaller repeat counts")
	}
	return regexp.Compile(expression)
}

// first returns the rule that decides about a finding, or nil.
func (cs Checks) first(finding v1alpha1.Finding, runner bool) *check {
	for i := range cs {
		c := &cs[i]
		if c.Source != finding.Source || !runner && c.AppliesTo != v1alpha1.AppliesToAllPods {
			continue
		}
		whole := c.Reason == "" || slices.Equal(c.reason.FindStringIndex(finding.Reason), []int{0, len(finding.Reason)})
		if (whole && c.message.MatchString(finding.Message)) != c.Inverse {
			return c
		}
	}
	return nil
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
