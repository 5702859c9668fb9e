package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func readCRD(t *testing.T, path string) []byte {
	t.Helper()
	manifest, err := os.ReadFile(filepath.Join("..", "..", path))
	if err != nil {
		t.Fatal(err)
	}
	return manifest
}

func TestPageStatesWhatTheAPIServerEnforces(t *testing.T) {
	text, err := render(readCRD(t, crdPath), readCRD(t, recordCRDPath))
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
	_, err := render(bytes.ReplaceAll(readCRD(t, crdPath), []byte(" historyLimit:"), []byte(" oldName:")), readCRD(t, recordCRDPath))
	if err == nil || !strings.Contains(err.Error(), "RunEngineSpec.HistoryLimit") {
		t.Errorf("got %v, want an error that names the field", err)
	}
}
