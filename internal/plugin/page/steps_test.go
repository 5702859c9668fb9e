package page

import (
	"fmt"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/plugintest"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestTheTimelineHasABarForEachStep(t *testing.T) {
	for name, tc := range map[string]struct {
		changes []et.Change
		want    []string
	}{
		"a failure": {nil, []string{
			"Step backup good 0.0% 30.0%", "Attempt 1 bad 0.0% 5.0%", "Attempt 2 good 15.0% 15.0%", "Step migrate good 32.0% 48.0%",
			"Step verify bad 82.0% 15.0%", "Step announce quiet", "Cleanup good 97.0% 3.0%",
		}},
		"workers, in a continued run": {[]et.Change{plugintest.InMigrate, plugintest.SkippingBackup}, []string{
			"Step backup good", "Step migrate bad 32.0% 48.0%", "Worker acme good 32.0% 18.0%", "Worker globex bad 52.0% 28.0%",
			"Step verify quiet", "Step announce quiet", "Cleanup good 80.0% 20.0%",
		}},
		"between steps": {[]et.Change{plugintest.AfterBackup}, []string{
			"Step backup good 0.0% 30.0%", "Attempt 1 bad 0.0% 5.0%", "Attempt 2 good 15.0% 15.0%", "Step migrate quiet", "Step verify quiet", "Step announce quiet",
		}},
	} {
		var got []string
		for _, row := range timelineOf(&plugintest.Upgrade(tc.changes...).Status, plugintest.At(100).Time).Rows {
			got = append(got, strings.TrimSpace(fmt.Sprintln(row.Label, row.State.Tone, row.Left, row.Width)))
		}
		expect.Equal(t, name, got, tc.want)
	}
}

func TestTheLogOffersEachStepAndItsWorkers(t *testing.T) {
	v := serve(t, &apiServer{engines: []v1alpha1.RunEngine{*plugintest.Upgrade()}}, Options{})
	expect.Contains(t, "the page", v.content("run?namespace=shop&name=upgrade&uid=first&run=1&tab=log&step=migrate", "All steps"),
		`value="migrate" selected`, "Step announce", "Worker 1", "step=migrate")
}

func TestFilesCanBeChosenByStep(t *testing.T) {
	html, err := render(runPage{Files: &filesTab{Step: "verify", Steps: []string{"backup", "verify"}}})
	expect.NoError(t, err)
	expect.Contains(t, "the page", html, `name="tab" value="files"`, "Step backup", `value="verify" selected`)
}
