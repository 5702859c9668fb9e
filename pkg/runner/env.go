package runner

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
)

const (
	// maxVariable stays clear of the 128 KiB at which Linux refuses to start a process.
	maxVariable = 120 << 10
	// maxCopies is more than etcd stores of one object by default.
	maxCopies = 2 << 20
)

func variables(opts Options) []corev1.EnvVar {
	slot, retries := opts.Slot, opts.Worker.Retries
	var steps []string
	for _, step := range opts.Inputs.Steps {
		steps = append(steps, step.Name)
	}
	targets := append([]v1alpha1.Target{}, opts.Inputs.Targets...)
	for i := range targets {
		targets[i].Namespace = cmp.Or(targets[i].Namespace, slot.Engine.Namespace)
	}
	return append([]corev1.EnvVar{
		literal(v1alpha1.EnvLabel, v1alpha1.LabelEngineUID+"="+string(slot.UID)),
		literal(v1alpha1.EnvUID, string(slot.UID)),
		literal(v1alpha1.EnvName, slot.Engine.Name),
		literal(v1alpha1.EnvNamespace, slot.Engine.Namespace),
		podField(v1alpha1.EnvPod, "metadata.name"),
		podField(v1alpha1.EnvServiceAccount, "spec.serviceAccountName"),
		literal(v1alpha1.EnvRun, fmt.Sprint(slot.Run)),
		literal(v1alpha1.EnvRunID, slot.RunID),
		literal(v1alpha1.EnvAttempt, fmt.Sprint(cmp.Or(opts.Progress.Attempt, slot.Attempt)+retries.Limit+retries.StartLimit+retries.Ignored)),
		literal(v1alpha1.EnvSteps, strings.Join(steps, ",")),
		literal(v1alpha1.EnvTargets, asJSON(targets)),
	}, slices.Concat(stepVariables(opts), workerVariables(opts), opts.Occasion.variables())...)
}

func workerVariables(opts Options) (variables []corev1.EnvVar) {
	if opts.Inputs.Workers == nil {
		return nil
	}
	variables = append(variables, literal(v1alpha1.EnvWorkers, fmt.Sprint(cmp.Or(opts.Worker.Total, opts.Inputs.Workers.Count))))
	if opts.Slot.Try == 0 {
		variables = append(variables, literal(v1alpha1.EnvWorker, fmt.Sprint(opts.Slot.Worker)))
	}
	if opts.Worker.Value != "" {
		variables = append(variables, literal(v1alpha1.EnvValue, opts.Worker.Value))
	}
	return variables
}

func (o Occasion) variables() (variables []corev1.EnvVar) {
	if o.ScheduledTime != nil {
		variables = append(variables, literal(v1alpha1.EnvScheduledTime, text.Time(o.ScheduledTime.Time)))
	}
	if o.Request != "" {
		variables = append(variables, literal(v1alpha1.EnvRequest, o.Request))
	}
	for _, name := range slices.Sorted(maps.Keys(o.Parameters)) {
		variables = append(variables, literal(name, o.Parameters[name]))
	}
	return variables
}

func asJSON[T []v1alpha1.Target | []v1alpha1.TargetStatus | []toolCommand | map[string]string](value T) string {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	// A shell script may read this without a JSON parser.
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // These types hold only strings.
	return strings.TrimSuffix(encoded.String(), "\n")
}

// literal escapes value, so that the kubelet does not expand a $(VAR) in it.
func literal(name, value string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, Value: strings.ReplaceAll(value, "$", "$$")}
}

func podField(name, path string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: path}}}
}

// setVariables puts ours first in every container, so that the user's can refer to them.
func setVariables(pod *corev1.Pod, ours []corev1.EnvVar) error {
	for _, variable := range ours {
		if len(variable.Value) > maxVariable {
			return fmt.Errorf("%s would be longer than %d KiB", variable.Name, maxVariable>>10)
		}
	}
	// Each container gets a copy, so a small template could give a pod of gigabytes.
	all := containers(&pod.Spec)
	if len(all)*(&corev1.Container{Env: ours}).Size() > maxCopies {
		return fmt.Errorf("RunEngine's variables would take over %d MiB in the pod's %d containers: use fewer containers, or smaller targets", maxCopies>>20, len(all))
	}
	for _, container := range all {
		theirs := slices.DeleteFunc(container.Env, func(v corev1.EnvVar) bool {
			return slices.ContainsFunc(ours, func(our corev1.EnvVar) bool { return our.Name == v.Name })
		})
		container.Env = slices.Concat(ours, theirs)
	}
	return nil
}

// overlay replaces variables where they stand, because a $(VAR) sees only those before it.
func overlay(base, over []corev1.EnvVar) []corev1.EnvVar {
	places := map[string][]int{}
	for i := range base {
		places[base[i].Name] = append(places[base[i].Name], i)
	}
	for _, v := range over {
		for _, i := range places[v.Name] {
			base[i] = *v.DeepCopy()
		}
		if len(places[v.Name]) == 0 {
			places[v.Name], base = []int{len(base)}, append(base, *v.DeepCopy())
		}
	}
	return base
}
