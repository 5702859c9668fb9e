// Package runner builds an engine's pods and reads how one ended. It is pure: it
// has no client and no clock.
package runner

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
)

// annotationKubectlDefault makes kubectl logs and exec pick the runner.
const annotationKubectlDefault = "kubectl.kubernetes.io/default-container"

// Build returns an attempt's runner pod, or an error that tells the engine's
// author what to correct.
func Build(opts Options) (*corev1.Pod, error) {
	opts.Inputs.Workers = opts.Inputs.WorkersOf(opts.Slot.Step)
	pod, runner, err := fromTemplate(opts)
	if err != nil {
		return nil, err
	}
	SetOwners(pod, metav1.OwnerReference{APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.Kind, Name: opts.Slot.Engine.Name, UID: opts.Slot.UID}, opts.Job)
	followJobRules(pod, ptr.Deref(opts.Inputs.Job, v1alpha1.JobRules{}))
	if err := cmp.Or(markWork(pod, opts.Inputs.WorkContainers), requireImages(pod), checkSelectors(opts.Inputs.Targets)); err != nil {
		return nil, err
	}
	if err := cmp.Or(addToolContainers(pod, opts), setVariables(pod, variables(opts))); err != nil {
		return nil, err
	}
	if err := addFilesSidecar(&pod.Spec, runner, opts); err != nil {
		return nil, err
	}
	avoid(&pod.Spec, opts.AvoidNodes)
	numberWorker(pod, opts)
	if err := cmp.Or(addBarriers(pod, opts.Inputs.Workers), markGuards(pod, opts)); err != nil {
		return nil, err
	}
	return pod, nil
}

// SetOwners makes the owner the pod's controller, unless there is a Job. Queues and alerts know a Job's pods by their controller.
func SetOwners(pod *corev1.Pod, owner metav1.OwnerReference, job *metav1.OwnerReference) {
	owner.Controller = new(true)
	pod.OwnerReferences = []metav1.OwnerReference{owner}
	if job != nil {
		owner.Controller = nil
		pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: job.APIVersion, Kind: job.Kind, Name: job.Name, UID: job.UID, Controller: new(true)}, owner}
	}
}

// avoid adds a preference to the template's own affinity.
func avoid(spec *corev1.PodSpec, nodes []string) {
	if len(nodes) == 0 {
		return
	}
	elsewhere := corev1.PreferredSchedulingTerm{Weight: 100}
	// A field requirement takes exactly one value.
	for _, node := range nodes {
		elsewhere.Preference.MatchFields = append(elsewhere.Preference.MatchFields, corev1.NodeSelectorRequirement{
			Key: metav1.ObjectNameField, Operator: corev1.NodeSelectorOpNotIn, Values: []string{node},
		})
	}
	spec.Affinity = cmp.Or(spec.Affinity, &corev1.Affinity{})
	spec.Affinity.NodeAffinity = cmp.Or(spec.Affinity.NodeAffinity, &corev1.NodeAffinity{})
	preferred := &spec.Affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution
	*preferred = append(*preferred, elsewhere)
}

// fromTemplate returns the pod and, pointing into it, its runner container.
func fromTemplate(opts Options) (*corev1.Pod, *corev1.Container, error) {
	template := opts.Inputs.template()
	if err := cmp.Or(refuseRestarts(&template.Spec), checkToolsCanRun(&template.Spec, opts)); err != nil {
		return nil, nil, err
	}
	runner, err := opts.Inputs.pickRunner(template.Spec.Containers)
	if err != nil {
		return nil, nil, err
	}
	runner.Image = cmp.Or(runner.Image, opts.DefaultImage)
	runner.Env = overlay(runner.Env, opts.Inputs.Env)
	if err := becomeStep(&template.Spec, runner, opts); err != nil {
		return nil, nil, err
	}

	annotations := labels.Merge(labels.Merge(defaultAnnotations(&template.Spec), labels.Set{annotationKubectlDefault: runner.Name}), template.Annotations)
	annotations[annotationContainer] = runner.Name
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Name:        opts.Slot.PodName(),
			Namespace:   opts.Slot.Engine.Namespace,
			Labels:      labels.Merge(labels.Merge(defaultLabels, template.Labels), opts.Slot.labels()),
			Annotations: annotations,
			Finalizers:  template.Finalizers,
		},
		Spec: template.Spec,
	}
	opts.Slot.annotate(pod)
	if opts.Slot.Step == "" {
		delete(pod.Labels, v1alpha1.LabelStep)
	}
	delete(pod.Labels, v1alpha1.LabelWorker)
	delete(pod.Labels, v1alpha1.LabelRetry)
	delete(pod.Annotations, annotationRestarts)
	if !slices.Contains(pod.Finalizers, v1alpha1.FinalizerOutcome) {
		pod.Finalizers = append(pod.Finalizers, v1alpha1.FinalizerOutcome)
	}
	pod.Spec.RestartPolicy = corev1.RestartPolicyNever
	markQuoted(pod)
	return pod, runner, nil
}

// refuseRestarts repeats the schema's rules, which do not see a referenced template.
func refuseRestarts(spec *corev1.PodSpec) error {
	const fix = "the runner must not start twice; to try again after a failure, set spec.retry.limit"
	// Always passes, because the API server writes it into every PodTemplate that says nothing.
	if spec.RestartPolicy == corev1.RestartPolicyOnFailure {
		return errors.New("remove restartPolicy OnFailure from the template: " + fix)
	}
	for i, container := range containers(spec) {
		sidecar := i < len(spec.InitContainers) && podstatus.IsSidecar(container)
		restarts := container.RestartPolicy != nil && *container.RestartPolicy != corev1.ContainerRestartPolicyNever
		if len(container.RestartPolicyRules) > 0 || restarts && !sidecar {
			return fmt.Errorf("remove restartPolicy and restartPolicyRules from container %q: %s", container.Name, fix)
		}
	}
	return nil
}

func requireImages(pod *corev1.Pod) error {
	for _, container := range containers(&pod.Spec) {
		if container.Image == "" {
			return fmt.Errorf("container %q has no image: set one in the template", container.Name)
		}
	}
	return nil
}

func checkSelectors(targets []v1alpha1.Target) error {
	for i, target := range targets {
		if _, err := metav1.LabelSelectorAsSelector(target.Selector); err != nil {
			return fmt.Errorf("correct targets[%d].selector: %w", i, err)
		}
	}
	return nil
}
