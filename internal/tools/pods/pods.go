// Package pods finds the pods that a selector means.
package pods

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/kube"
	"github.com/runengine/runengine/internal/tools/tool"
)

// SelectorFlag is the name of the flag that Declare adds.
const SelectorFlag = "selector"

// Selection is the pods of a namespace that match, without those of the run itself.
type Selection struct {
	Namespace string
	Selector  labels.Selector
}

// Declare adds -l and -n.
func (s *Selection) Declare(line *cmdline.Line, env *tool.Env) {
	line.VarP(cmdline.Value(&s.Selector, cmdline.Selector), SelectorFlag, "l", "the pods that match this `SELECTOR`, such as app=cart")
	env.DeclareNamespace(line, &s.Namespace)
}

// Place is where the pods are.
func (s *Selection) Place() kube.Place {
	return kube.Place{Resource: kube.Pods, Namespace: s.Namespace}
}

// String is as in "app=cart in shop".
func (s *Selection) String() string {
	return fmt.Sprintf("%s in %s", s.Selector, s.Namespace)
}

// Live lists the pods that have not finished and are not being deleted. It fails with
// tool.ErrNoMatch if there is none.
func (s *Selection) Live(ctx context.Context, env *tool.Env) ([]corev1.Pod, error) {
	var list corev1.PodList
	if err := env.API.List(ctx, s.Place(), s.Selector, &list); err != nil {
		return nil, fmt.Errorf("listing the pods of %s: %w", s, err)
	}
	live := slices.DeleteFunc(list.Items, func(pod corev1.Pod) bool {
		own := env.UID != "" && pod.Labels[v1alpha1.LabelEngineUID] == env.UID
		return own || pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
	})
	if len(live) == 0 {
		return nil, fmt.Errorf("%w %s: there is no such pod, apart from any that are ending or are the run's own", tool.ErrNoMatch, s)
	}
	return live, nil
}

// CountReady counts the pods whose condition Ready is True.
func CountReady(pods []corev1.Pod) int {
	count := 0
	for _, pod := range pods {
		if slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
			return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
		}) {
			count++
		}
	}
	return count
}

// Names lists the first few.
func Names(pods []corev1.Pod) string {
	const few = 20
	var names []string
	for _, pod := range pods {
		names = append(names, pod.Name)
	}
	return text.List(names, few)
}

// PercentOf returns a share of a number of pods, rounded up.
func PercentOf(percent, total int) int {
	return (percent*total + 99) / 100
}
