package runner

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/files"
)

const (
	filesVolume   = "runengine-files"
	noTokenVolume = "runengine-no-token"

	helperProgram = "/manager"
	// sidecarMount differs from the runner's, which might hide helperProgram.
	sidecarMount = "/files"
	// tokenMount is where admission mounts the pod's token, in each container that has nothing there.
	tokenMount = "/var/run/secrets/kubernetes.io/serviceaccount"
)

// FilesProblem says which files a dead runner pod has not kept, and why. It is empty if all
// were kept, if none were asked for, or if the runner never started.
func FilesProblem(pod *corev1.Pod) string {
	if filesSidecar(pod) == nil || !WorkOf(pod).Started {
		return ""
	}
	exit := statusOf(pod.Status.InitContainerStatuses, v1alpha1.FilesContainer).State.Terminated
	return files.OfStep(pod.Labels[v1alpha1.LabelStep], files.ProblemIn(ptr.Deref(exit, corev1.ContainerStateTerminated{}).Message))
}

// mountFilesFolder returns the mount that holds the folder, which is the template's if it has one.
func mountFilesFolder(spec *corev1.PodSpec, runner *corev1.Container, folder string) (corev1.VolumeMount, error) {
	var nearest corev1.VolumeMount
	for _, mount := range runner.VolumeMounts {
		mount.MountPath = path.Join("/", mount.MountPath)
		if strings.HasPrefix(path.Clean(folder)+"/", mount.MountPath+"/") && len(mount.MountPath) > len(nearest.MountPath) {
			nearest = mount
		}
	}
	if nearest.Name == "" {
		mount := corev1.VolumeMount{Name: filesVolume, MountPath: path.Clean(folder)}
		runner.VolumeMounts = append(runner.VolumeMounts, mount)
		return mount, addEmptyDir(spec, filesVolume)
	}
	if nearest.ReadOnly || slices.ContainsFunc(spec.Volumes, func(v corev1.Volume) bool { return v.Name == nearest.Name && alwaysReadOnly(v) }) {
		return nearest, fmt.Errorf("files.path is in volume %q, to which the runner cannot write: choose another path", nearest.Name)
	}
	return nearest, nil
}

func alwaysReadOnly(v corev1.Volume) bool {
	return v.Secret != nil || v.ConfigMap != nil || v.Projected != nil || v.DownwardAPI != nil || v.Image != nil
}

func addEmptyDir(spec *corev1.PodSpec, name string) error {
	if slices.ContainsFunc(spec.Volumes, func(v corev1.Volume) bool { return v.Name == name }) {
		return fmt.Errorf("RunEngine needs the volume name %q: rename the template's volume", name)
	}
	spec.Volumes = append(spec.Volumes, corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}})
	return nil
}

// addFilesSidecar comes last, as the sidecar is to get nothing of what the template's containers get.
func addFilesSidecar(spec *corev1.PodSpec, runner *corev1.Container, opts Options) error {
	switch {
	case opts.Inputs.Files == nil:
		return nil
	case opts.HelperImage == "":
		return errors.New("spec.files needs a sidecar, and the manager has no image for it: set its --helper-image to its own image, or remove spec.files")
	case spec.OS != nil && spec.OS.Name == corev1.Windows:
		return errors.New("spec.files needs a Linux pod: remove it")
	case slices.Contains(namesOf(slices.Concat(spec.InitContainers, spec.Containers)), v1alpha1.FilesContainer):
		return fmt.Errorf("spec.files needs the container name %q: rename the template's container", v1alpha1.FilesContainer)
	}
	mount, err := mountFilesFolder(spec, runner, opts.Inputs.Files.Path)
	if err != nil {
		return err
	}
	env, err := variablesOfSubPath(mount, variables(opts))
	if err != nil {
		return err
	}
	folder := path.Join(sidecarMount, strings.TrimPrefix(path.Clean(opts.Inputs.Files.Path), mount.MountPath))
	// As the first, it is stopped last, and an image that cannot be pulled shows before any work is done.
	spec.InitContainers = slices.Insert(spec.InitContainers, 0, corev1.Container{
		Name:          v1alpha1.FilesContainer,
		Image:         opts.HelperImage,
		Command:       []string{helperProgram, files.CommandServe, strings.ReplaceAll(folder, "$", "$$")},
		Env:           env,
		RestartPolicy: new(corev1.ContainerRestartPolicyAlways),
		Lifecycle: &corev1.Lifecycle{PostStart: &corev1.LifecycleHandler{
			Exec: &corev1.ExecAction{Command: []string{helperProgram, files.CommandAwait}},
		}},
		VolumeMounts: []corev1.VolumeMount{
			{Name: mount.Name, MountPath: sidecarMount, SubPath: mount.SubPath, SubPathExpr: mount.SubPathExpr, ReadOnly: true},
			{Name: noTokenVolume, MountPath: tokenMount, ReadOnly: true},
		},
		Resources:       sidecarResources(spec, runner),
		SecurityContext: sidecarSecurity(spec, runner),
	})
	return addEmptyDir(spec, noTokenVolume)
}

// variablesOfSubPath picks those of ours that the kubelet needs to find the sidecar's mount.
func variablesOfSubPath(mount corev1.VolumeMount, ours []corev1.EnvVar) (needed []corev1.EnvVar, err error) {
	for name := range references(mount.SubPathExpr) {
		i := slices.IndexFunc(ours, func(v corev1.EnvVar) bool { return v.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("files.path is in volume %q, whose subPathExpr has $(%s), which the sidecar for files does not get: use one of RunEngine's variables, such as $(%s)",
				mount.Name, name, v1alpha1.EnvPod)
		}
		needed = overlay(needed, ours[i:i+1])
	}
	return needed, nil
}

// sidecarResources allow a burst of CPU, since a forced ending leaves only 2 seconds to write.
func sidecarResources(spec *corev1.PodSpec, runner *corev1.Container) corev1.ResourceRequirements {
	if spec.Resources != nil && len(spec.Resources.Limits)+len(spec.Resources.Requests) > 0 {
		// The pod's own cover the sidecar, and the API server refuses containers that exceed them.
		return corev1.ResourceRequirements{}
	}
	withCPU := func(cpu string) corev1.ResourceList {
		return corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(cpu), corev1.ResourceMemory: resource.MustParse("64Mi")}
	}
	if guaranteed(runner.Resources) {
		// Otherwise the pod would lose its class, and with it any CPUs of its own.
		return corev1.ResourceRequirements{Requests: withCPU("500m"), Limits: withCPU("500m")}
	}
	return corev1.ResourceRequirements{Requests: withCPU("50m"), Limits: withCPU("500m")}
}

func guaranteed(resources corev1.ResourceRequirements) bool {
	return !slices.ContainsFunc([]corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory}, func(name corev1.ResourceName) bool {
		limit := resources.Limits[name]
		request, set := resources.Requests[name]
		return limit.IsZero() || set && !request.Equal(limit)
	})
}

// sidecarSecurity takes the runner's user if the template names it, so that private files can be
// read. Otherwise the image's user applies, or the one that the platform assigns.
func sidecarSecurity(spec *corev1.PodSpec, runner *corev1.Container) *corev1.SecurityContext {
	ofRunner, ofPod := cmp.Or(runner.SecurityContext, &corev1.SecurityContext{}), cmp.Or(spec.SecurityContext, &corev1.PodSecurityContext{})
	user := cmp.Or(ofRunner.RunAsUser, ofPod.RunAsUser)
	security := &corev1.SecurityContext{
		RunAsUser:                user,
		RunAsGroup:               ofRunner.RunAsGroup,
		SELinuxOptions:           ofRunner.SELinuxOptions,
		RunAsNonRoot:             new(user == nil || *user != 0),
		AllowPrivilegeEscalation: new(false),
		ReadOnlyRootFilesystem:   new(true),
		Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
	}
	// Restricted Pod Security wants a profile of every container, and OpenShift's anyuid allows none. The runner shows which applies.
	if cmp.Or(ofRunner.SeccompProfile, ofPod.SeccompProfile) != nil {
		security.SeccompProfile = &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}
	}
	return security
}

// SetFilesKey is the last step before a pod is created, since Build draws no random numbers. It leaves a pod without files as it is.
func SetFilesKey(pod *corev1.Pod, key files.Key) {
	if sidecar := filesSidecar(pod); sidecar != nil {
		sidecar.Env = overlay(sidecar.Env, []corev1.EnvVar{literal(files.KeyVariable, string(key))})
	}
}

// FilesKey is empty if the pod has none.
func FilesKey(pod *corev1.Pod) files.Key {
	if sidecar := filesSidecar(pod); sidecar != nil {
		for _, variable := range sidecar.Env {
			if variable.Name == files.KeyVariable {
				return files.Key(variable.Value)
			}
		}
	}
	return ""
}

func filesSidecar(pod *corev1.Pod) *corev1.Container {
	i := slices.Index(namesOf(pod.Spec.InitContainers), v1alpha1.FilesContainer)
	if i < 0 {
		return nil
	}
	return &pod.Spec.InitContainers[i]
}
