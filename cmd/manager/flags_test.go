package main

import (
	"flag"
	"io"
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
