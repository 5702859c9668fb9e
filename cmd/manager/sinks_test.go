package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheDocumentedSinksReachTheOptions(t *testing.T) {
	s, err := parse("--sinks=../../config/sinks.yaml")
	if err != nil || len(s.lifecycle.Sinks) != 2 || s.lifecycle.Sinks[1].Name != "pipeline" {
		t.Errorf("got %+v and %v", s, err)
	}
}

func TestABadSinksFileIsNamedWithItsLineAndWithoutItsURL(t *testing.T) {
	const address = "https://127.0.0.1:1/s3cret"
	bad := filepath.Join(t.TempDir(), "sinks.yaml")
	if err := os.WriteFile(bad, []byte("- name: ops\n  url: "+address+"\n  format: Teams\n  namespaces: [shop]\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		bad:         "--sinks: " + bad + ": line 3: the format is CloudEvents or Slack",
		"absent":    "--sinks: open absent",
		t.TempDir(): "is a directory",
		address:     "not a URL",
	} {
		if _, err := parse("--sinks=" + file); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: got %v, want %q", file, err, want)
		}
	}
}
