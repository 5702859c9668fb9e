package runner

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

// withFiles takes more fields of the pod and of its runner, as YAML.
func withFiles(t *testing.T, pod, runner string) Options {
	t.Helper()
	opts := options()
	opts.HelperImage, opts.Inputs.Files = "manager", &v1alpha1.FilesSpec{Path: "/work/out/"}
	opts.Inputs.Env = []corev1.EnvVar{{Name: "PASSWORD", Value: "theirs"}}
	if err := yaml.UnmarshalStrict([]byte("{containers: [{name: runner, image: image, "+runner+"}], "+pod+"}"), &opts.Inputs.Template.Spec); err != nil {
		t.Fatal(err)
	}
	return opts
}

func TestSidecarReadsTheNearestVolumeThatHoldsTheFolder(t *testing.T) {
	for mounts, want := range map[string]string{
		"":                                   "runengine-files /files",
		"{name: a, mountPath: /work/o}":      "runengine-files /files",
		"{name: a, mountPath: /work/out/in}": "runengine-files /files",
		"{name: a, mountPath: /work/out}":    "a /files",
		"{name: a, mountPath: work/}":        "a /files/out",
		"{name: a, mountPath: /work/out, subPath: s}, {name: b, mountPath: /work}": "a s /files",
		"{name: a, mountPath: /work, subPathExpr: 'x$(RUNENGINE_RUN)'}":            "a x$(RUNENGINE_RUN) /files/out RUNENGINE_RUN",
	} {
		sidecar := mustBuild(t, withFiles(t, "", "volumeMounts: ["+mounts+"]")).Spec.InitContainers[0]
		mount := sidecar.VolumeMounts[0]
		got := []string{mount.Name, mount.SubPath, mount.SubPathExpr, sidecar.Command[2]}
		for _, variable := range sidecar.Env {
			got = append(got, variable.Name)
		}
		if diff := cmp.Diff(strings.Fields(want), strings.Fields(strings.Join(got, " "))); diff != "" {
			t.Errorf("with %s:\n%s", mounts, diff)
		}
	}
}

func TestTemplatesThatCannotKeepFilesAreRefused(t *testing.T) {
	for _, c := range []struct{ pod, runner, want string }{
		{"volumes: [{name: a, secret: {secretName: s}}]", "volumeMounts: [{name: a, mountPath: /work}]", "cannot write"},
		{"", "volumeMounts: [{name: a, mountPath: /work, readOnly: true}]", "cannot write"},
		{"", "volumeMounts: [{name: a, mountPath: /work, subPathExpr: $(PASSWORD)}]", "$(RUNENGINE_POD)"},
		{"volumes: [{name: runengine-files}]", "", "rename the template's volume"},
		{"initContainers: [{name: runengine-files, image: i}]", "", "rename the template's container"},
		{"os: {name: windows}", "", "Linux"},
	} {
		if _, err := Build(withFiles(t, c.pod, c.runner)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestSidecarIsNeitherWorkNorAnInitContainer(t *testing.T) {
	pod := pt.With(mustBuild(t, withFiles(t, "", "")), pt.Running(v1alpha1.FilesContainer))
	if StartedInit(pod) != "" || WorkOf(pod).Started {
		t.Errorf("the started init container is %q, and the work is %+v", StartedInit(pod), WorkOf(pod))
	}
	pod = pt.With(pod, pt.Exited("runner", 0, "", ""), pt.Exited(v1alpha1.FilesContainer, 137, "OOMKilled", ""), pt.Phase(corev1.PodSucceeded, ""))
	if verdict := Judge(Evidence{Pod: pod}); verdict.Reason != v1alpha1.ReasonRunnerSucceeded || !strings.Contains(FilesProblem(pod), "not seen to finish") {
		t.Errorf("after the sidecar was killed: %+v and %q", verdict, FilesProblem(pod))
	}
}

func TestSidecarTakesTheRunnersUser(t *testing.T) {
	for _, c := range []struct {
		pod, runner string
		user        *int64
		nonRoot     bool
	}{
		{"", "", nil, true},
		{"securityContext: {runAsUser: 7}", "", new(int64(7)), true},
		{"securityContext: {runAsUser: 0}", "securityContext: {runAsUser: 8}", new(int64(8)), true},
		{"securityContext: {runAsUser: 0}", "", new(int64(0)), false},
	} {
		got := mustBuild(t, withFiles(t, c.pod, c.runner)).Spec.InitContainers[0].SecurityContext
		if !cmp.Equal(got.RunAsUser, c.user) || *got.RunAsNonRoot != c.nonRoot {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestSidecarHasASeccompProfileOnlyIfTheRunnerHasOne(t *testing.T) {
	runtimeDefault := &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}
	for _, c := range []struct {
		pod, runner string
		want        *corev1.SeccompProfile
	}{
		// OpenShift's anyuid refuses a pod with any profile.
		{"", "", nil},
		{"securityContext: {runAsUser: 0}", "securityContext: {runAsUser: 8}", nil},
		// Restricted Pod Security refuses a container with none.
		{"securityContext: {seccompProfile: {type: RuntimeDefault}}", "", runtimeDefault},
		{"", "securityContext: {seccompProfile: {type: RuntimeDefault}}", runtimeDefault},
		// One that was made for the runner may forbid what the sidecar does.
		{"securityContext: {seccompProfile: {type: Localhost, localhostProfile: runner.json}}", "", runtimeDefault},
	} {
		if got := mustBuild(t, withFiles(t, c.pod, c.runner)).Spec.InitContainers[0].SecurityContext.SeccompProfile; !cmp.Equal(got, c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestSidecarKeepsThePodsClassAndItsOwnResources(t *testing.T) {
	for _, c := range []struct{ pod, runner, want string }{
		{"", "", "50m 500m"},
		{"", "resources: {requests: {cpu: 1}, limits: {cpu: 2, memory: 1Gi}}", "50m 500m"},
		{"", "resources: {requests: {cpu: 2}, limits: {cpu: 2, memory: 1Gi}}", "500m 500m"},
		{"resources: {limits: {cpu: 100m}}", "", "0 0"},
	} {
		resources := mustBuild(t, withFiles(t, c.pod, c.runner)).Spec.InitContainers[0].Resources
		if got := resources.Requests.Cpu().String() + " " + resources.Limits.Cpu().String(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
