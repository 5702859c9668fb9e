package main

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func parse(args ...string) (*settings, error) {
	flags := flag.NewFlagSet("manager", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return parseFlags(flags, args)
}

func TestFlagsReachTheOptions(t *testing.T) {
	s, err := parse("--watch-namespaces=a, b,", "--watch-namespaces=c", "--workers=3", "--default-runner-image=img", "--leader-elect", "--zap-log-level=debug")
	if err != nil {
		t.Fatal(err)
	}
	opts := s.manager
	if !slices.Equal(opts.Namespaces, []string{"a", "b", "c"}) || s.lifecycle.Workers != 3 || s.lifecycle.DefaultRunnerImage != "img" || !opts.LeaderElect {
		t.Errorf("got %+v and %+v", opts, s.lifecycle)
	}
}

func TestHelperImageFlagOverridesTheVariable(t *testing.T) {
	t.Setenv("RUNENGINE_HELPER_IMAGE", "own")
	for arg, want := range map[string]string{"--leader-elect": "own", "--helper-image=mirror": "mirror"} {
		if s, err := parse(arg); err != nil || s.lifecycle.HelperImage != want {
			t.Errorf("%s: got %+v and %v, want %q", arg, s, err, want)
		}
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	for arg, want := range map[string]string{
		"--workers=0":                             "--workers must be at least 1",
		"--kube-api-qps=-1":                       "--kube-api-qps must not be negative",
		"--watch-namespaces=a,B_c":                `"B_c" is no namespace name`,
		"--metrics-cert-dir=absent":               "absent/tls.crt",
		"--pod-checks=absent":                     "--pod-checks=absent: open absent",
		"--cleanup-resources=apps/v1/deployments": "is not of the form plural.group",
		"--watch-selector=shard=a":                "needs --leader-elect",
		"--watch-selector=shard in a":             "expected: '('",
		"--watch-selector=shard=a,shard=b":        "no labels can match it",
		"run":                                     `unexpected argument "run"`,
	} {
		if _, err := parse(arg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", arg, err, want)
		}
	}
}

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
