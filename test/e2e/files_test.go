//go:build e2e

package e2e

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/runner"
)

// sums has each file's SHA-256, by its name.
type sums map[string]string

func sumOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func leaveNoise(name string, size int) step {
	return step{"noise", "/results/" + name, strconv.Itoa(size)}
}

func sumOfNoise(size int) string {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	return sumOf(content)
}

type sidecarLog struct {
	io.Reader
	key files.Key
}

// followFiles opens the sidecar's log, which ends when the sidecar does.
func (ns *namespace) followFiles(engine *v1alpha1.RunEngine) sidecarLog {
	ns.t.Helper()
	log, err := clientset.CoreV1().Pods(ns.name).GetLogs(engine.Status.PodName, &corev1.PodLogOptions{Container: v1alpha1.FilesContainer, Follow: true}).Stream(ns.t.Context())
	ns.must(err)
	ns.t.Cleanup(func() { log.Close() })
	return sidecarLog{log, runner.FilesKey(ns.pod(engine.Status.PodName))}
}

func (ns *namespace) wantFiles(log sidecarLog, want sums) (problem string) {
	ns.t.Helper()
	archive, problem, err := files.FromLog(log, log.key, files.MaxArchiveBytes)
	ns.must(err)
	target, got := ns.t.TempDir(), sums{}
	written, err := files.Unpack(bytes.NewReader(archive), target, ".")
	ns.must(err)
	for _, name := range written {
		content, err := os.ReadFile(filepath.Join(target, name))
		ns.must(err)
		got[name] = sumOf(content)
	}
	expect.Equal(ns.t, "files", got, want)
	return problem
}

func TestFilesOfARestrictedDistrolessRunnerThatExitsAtOnceAreKept(t *testing.T) {
	ns := parallel(t)
	ns.kubectl("label", "namespace", ns.name, "pod-security.kubernetes.io/enforce=restricted")
	engine := ns.submit(ns.engine("load", leaveNoise("all.bin", files.MaxBytes)).Files("/results").TerminationGracePeriod(endlessGrace).
		Teardown(v1alpha1.Teardown{Command: ns.script(leaveNoise("undone", 1))}).
		Runner(func(c *corev1.Container) {
			c.SecurityContext = &corev1.SecurityContext{
				RunAsUser: new(int64(1234)), RunAsNonRoot: new(true), AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
				Capabilities:   &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
				SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
			}
		}))
	ns.awaitOutcome(engine, 1, completed)

	expect.Equal(t, "problems", ns.wantFiles(ns.followFiles(engine), sums{"all.bin": sumOfNoise(files.MaxBytes)})+engine.Status.FilesProblem, "")
	expect.Equal(t, "the teardown", engine.Status.Teardown.State, v1alpha1.TeardownSucceeded)
	expect.Equal(t, "the teardown's sidecars", ns.pod(engine.Status.Teardown.PodName).Spec.InitContainers, nil)
	for _, mount := range ns.pod(engine.Status.PodName).Spec.InitContainers[0].VolumeMounts {
		expect.Contains(t, "the name of a volume of the sidecar", mount.Name, "runengine-")
	}
}

func TestFilesAreKeptOnEveryEnding(t *testing.T) {
	t.Parallel()
	const size = 1 << 20
	both := sums{"early": sumOfNoise(size), "late": sumOfNoise(size)}
	working := func(ns *namespace) enginetest.EngineBuilder {
		return ns.engine("work", leaveNoise("early", size), say("written"), awaitTerm, leaveNoise("late", size)).Files("/results").TerminationGracePeriod(endlessGrace)
	}
	// A stop deletes the pod, so its log is opened first.
	interrupt := func(ns *namespace, builder enginetest.EngineBuilder, state v1alpha1.EngineState) (log sidecarLog, problem string) {
		engine := ns.start(builder)
		ns.awaitLog(engine.Status.PodName, "written")
		stream := ns.followFiles(engine)
		ns.setState(engine, state)
		whole, err := io.ReadAll(stream)
		ns.must(err)
		ns.awaitOutcome(engine, 1, stopped)
		return sidecarLog{bytes.NewReader(whole), stream.key}, engine.Status.FilesProblem
	}
	t.Run("stop", func(t *testing.T) {
		ns := parallel(t)
		log, problem := interrupt(ns, working(ns), v1alpha1.EngineStateStop)
		expect.Equal(t, "problems", ns.wantFiles(log, both)+problem, "")
	})
	// A busy node may take longer than the 2 seconds that a kill leaves.
	t.Run("kill, or else the status says so", func(t *testing.T) {
		ns := parallel(t)
		stubborn := ns.engine("work", leaveNoise("early", 100), say("written"), ignoreTerm).Files("/results")
		if log, problem := interrupt(ns, stubborn, v1alpha1.EngineStateKill); problem == "" {
			ns.wantFiles(log, sums{"early": sumOfNoise(100)})
		} else {
			expect.Contains(t, "the problem", problem, "not seen to finish")
		}
	})
	t.Run("timeout", func(t *testing.T) {
		ns := parallel(t)
		engine := ns.start(working(ns))
		ns.edit(engine, func() { engine.Spec.TimeoutSeconds = new(int32(1)) })
		ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonTimedOut))
		expect.Equal(t, "problems", ns.wantFiles(ns.followFiles(engine), both)+engine.Status.FilesProblem, "")
	})
	t.Run("failure", func(t *testing.T) {
		ns := parallel(t)
		engine := ns.submit(ns.engine("work", leaveNoise("early", size), exit(3)).Files("/results").TerminationGracePeriod(endlessGrace))
		ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
		expect.Equal(t, "problems", ns.wantFiles(ns.followFiles(engine), sums{"early": both["early"]})+engine.Status.FilesProblem, "")
	})
}

func TestFilesThatAreLeftOutAreNamedAndTheRunKeepsItsOutcome(t *testing.T) {
	t.Parallel()
	kept := sums{"kept": sumOf([]byte("a\n"))}
	for name, c := range map[string]struct {
		path, script string
		user         *int64
		want         sums
		causes       []string
	}{
		"missing": {"/work/nope", "true", nil, sums{}, []string{"the folder is missing"}},
		"empty":   {"/results", "true", nil, sums{}, []string{"the folder is empty"}},
		"partly": {
			"/work/out", "mkdir /work/out; cd /work/out; echo a >kept; ln -s /etc/passwd link; truncate -s 1G huge; umask 077; echo b >private", nil, kept,
			[]string{`"huge" (the folder is too large`, `"private" (unreadable)`, `"link" (links`, "more belongs on a volume"},
		},
		"private to a named user": {"/work/$(out)", "umask 077; cd /work; mkdir '$$(out)'; cd *; echo a >kept; mkfifo pipe", new(int64(1234)), kept, []string{`left out: "pipe" (links and special files are not kept).`}},
	} {
		t.Run(name, func(t *testing.T) {
			ns := parallel(t)
			engine := ns.submit(enginetest.Engine("work").Image(busyboxImage).Command("sh", "-ec", c.script).Files(c.path).Pod(func(pod *corev1.PodSpec) {
				pod.Volumes = []corev1.Volume{{Name: "work", VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}}
				pod.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "work", MountPath: "/work", SubPathExpr: "$(RUNENGINE_POD)"}}
				pod.Containers[0].SecurityContext = &corev1.SecurityContext{RunAsUser: c.user}
			}))
			ns.awaitOutcome(engine, 1, completed)
			expect.Contains(t, "the message", engine.Status.Message, c.causes...)
			expect.Equal(t, "the log's problem", ns.wantFiles(ns.followFiles(engine), c.want), engine.Status.FilesProblem)
		})
	}
}
