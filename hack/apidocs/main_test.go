package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

var crds = os.DirFS(filepath.Join("..", "..", "config", "crd"))

func TestPageStatesWhatTheAPIServerEnforces(t *testing.T) {
	text, err := render(crds)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"`historyLimit` . int32 .* default `5`; at least 0; at most 20 ",
		"`rerunOn` . list of string .* no repeats; each: one of `SpecChange`, `ConfigChange` ",
		"`env` . list of `core/v1.EnvVar` .* up to 256 items; unique by `name` ",
		"`startTime` . time [^|]*. [^|]* .  .\n",
		"## Teardown\n\nAt `spec.cleanup.teardown`",
		"## RecordedLog\n\nAt `runrecord.logs",
		"## LockClaim\n\nAt `runlock.holders",
		"## RunMarker\n",
		"`data` . base64 ",
		"- `podTemplateRef`: template and podTemplateRef exclude",
	} {
		if !regexp.MustCompile(want).Match(text) {
			t.Errorf("nothing matches %q", want)
		}
	}
	for _, link := range regexp.MustCompile(`\[(\w+)\]\(#`).FindAllStringSubmatch(string(text), -1) {
		if !strings.Contains(string(text), "\n## "+link[1]+"\n") {
			t.Errorf("%s is linked to, and has no section", link[1])
		}
	}
}

func TestCRDOlderThanTheTypesIsRefused(t *testing.T) {
	const file = "runengine.dev_runengines.yaml"
	manifest, err := fs.ReadFile(crds, file)
	if err != nil {
		t.Fatal(err)
	}
	_, err = render(fstest.MapFS{file: {Data: bytes.ReplaceAll(manifest, []byte(" historyLimit:"), []byte(" oldName:"))}})
	if err == nil || !strings.Contains(err.Error(), "RunEngineSpec.HistoryLimit") {
		t.Errorf("got %v, want an error that names the field", err)
	}
}
