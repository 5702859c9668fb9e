package attempt_test

import (
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func keepFiles(s *st.Spec) { s.Files = &v1alpha1.FilesSpec{Path: "/results"} }

func sceneWithFiles(t *testing.T) *st.Scene {
	sc := st.New(t, keepFiles)
	sc.Options.HelperImage = "manager"
	sc.Pass()
	return sc
}

func TestFilesWithoutAHelperImageSayWhatToSet(t *testing.T) {
	sc := st.New(t, keepFiles)
	sc.Expect("Failed/InvalidSpec")
	sc.Says("set its --helper-image")
}

func TestFilesProblemIsSaidOnceAndOnlyOfItsOwnRun(t *testing.T) {
	for code, want := range map[int32]v1alpha1.Phase{0: v1alpha1.PhaseCompleted, 1: v1alpha1.PhaseFailed} {
		sc := sceneWithFiles(t)
		sc.Pod(pt.Exited(v1alpha1.FilesContainer, 0, "", `{"missing":true}`)).Exit(code).Pass()
		sc.Edit(func(s *st.Spec) { s.Files.Path = "/other" }).Pass()
		sc.Says("The inputs were edited since")
		if status := sc.Status(); status.Phase != want || strings.Count(status.Message, "the folder is missing") != 1 {
			t.Errorf("got %s: %s", status.Phase, status.Message)
		}
		sc.Set(v1alpha1.EngineStateRestart).Pass()
		if status := sc.Status(); status.FilesProblem != "" || strings.Contains(status.Message, "folder") {
			t.Errorf("run %d has the problem %q and the message %q", status.Run, status.FilesProblem, status.Message)
		}
	}
}

func TestSidecarThatCannotBePulledIsSaidToBeOurs(t *testing.T) {
	const ours = "(RunEngine's own, added for spec.files from the manager's --helper-image)"
	sc := sceneWithFiles(t)
	sc.Pod(pt.Waiting(v1alpha1.FilesContainer, "ErrImagePull", "not found")).Expect("Initialized/ErrImagePull")
	sc.Says(ours)
	sc.At(601).Pass()
	sc.Says("gave up on container runengine-files " + ours)
}
