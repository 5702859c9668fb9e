package lifecycle

import (
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

func keepFiles(s *spec) { s.Files = &v1alpha1.FilesSpec{Path: "/results"} }

func sceneWithFiles(t *testing.T) *scene {
	sc := newScene(t, keepFiles)
	sc.reconciler.settings.HelperImage = "manager"
	sc.pass()
	return sc
}

func TestFilesWithoutAHelperImageSayWhatToSet(t *testing.T) {
	sc := newScene(t, keepFiles)
	sc.expect("Failed/InvalidSpec")
	sc.says("set its --helper-image")
}

func TestFilesProblemIsSaidOnceAndOnlyOfItsOwnRun(t *testing.T) {
	for code, want := range map[int32]v1alpha1.Phase{0: v1alpha1.PhaseCompleted, 1: v1alpha1.PhaseFailed} {
		sc := sceneWithFiles(t)
		sc.pod(pt.Exited(v1alpha1.FilesContainer, 0, "", `{"missing":true}`)).exit(code).pass()
		sc.edit(func(s *spec) { s.Files.Path = "/other" }).pass()
		sc.says("The inputs were edited since")
		if status := sc.status(); status.Phase != want || strings.Count(status.Message, "the folder is missing") != 1 {
			t.Errorf("got %s: %s", status.Phase, status.Message)
		}
		sc.set(v1alpha1.EngineStateRestart).pass()
		if status := sc.status(); status.FilesProblem != "" || strings.Contains(status.Message, "folder") {
			t.Errorf("run %d has the problem %q and the message %q", status.Run, status.FilesProblem, status.Message)
		}
	}
}

func TestSidecarThatCannotBePulledIsSaidToBeOurs(t *testing.T) {
	const ours = "(RunEngine's own, added for spec.files from the manager's --helper-image)"
	sc := sceneWithFiles(t)
	sc.pod(pt.Waiting(v1alpha1.FilesContainer, "ErrImagePull", "not found")).expect("Initialized/ErrImagePull")
	sc.says(ours)
	sc.at(601).pass()
	sc.says("gave up on container runengine-files " + ours)
}
