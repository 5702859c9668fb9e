package cli

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/validation"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
)

func TestStartTakesAValueAsItIs(t *testing.T) {
	const value = "a=b,c \"d\" 'e'\n$(X) <!channel>\n"
	stdout, stderr, _ := offline(t, "", "start", "re/reindex", "-p", "TEXT="+value, "-p", "EMPTY=", "--reason", "INC-204", "--dry-run", "-o", "json")
	var request v1alpha1.RunRequest
	if err := json.Unmarshal([]byte(stdout), &request); err != nil {
		t.Fatalf("%v: %s", err, stderr)
	}
	if !maps.Equal(request.Spec.Parameters, map[string]v1alpha1.ParameterValue{"TEXT": value, "EMPTY": ""}) ||
		request.Kind != "RunRequest" || request.GenerateName != "reindex-" || request.Spec.Engine != "reindex" || request.Spec.Reason != "INC-204" {
		t.Errorf("the request is %s", stdout)
	}
}

func TestARequestGetsAValidNameFromAnyEngine(t *testing.T) {
	for _, engine := range []string{strings.Repeat("a", 253), strings.Repeat("a", cluster.MaxNameStem-1) + ".b"} {
		stem, _, _ := offline(t, "", "start", engine, "--dry-run", "-o", "jsonpath={.metadata.generateName}")
		if problems := validation.NameIsDNSSubdomain(stem+"x7k2p", false); len(problems) > 0 || stem == "" {
			t.Errorf("%q is no start of a name: %v", stem, problems)
		}
	}
}

func TestParametersAreCompleted(t *testing.T) {
	declared := []v1alpha1.Parameter{
		{Name: "TENANT", Description: "The\ntenant"},
		{Name: "DRY", Type: v1alpha1.ParameterBoolean},
		{Name: "DEPTH", Enum: []v1alpha1.ParameterValue{"full", "fast", "a=b", "two\nlines"}},
	}
	for typed, want := range map[string][]string{
		"":         {"TENANT=\tThe tenant", "DRY=\t"},
		"D":        {"DRY=\t"},
		"DRY=":     {"DRY=true", "DRY=false"},
		"DEPTH=":   {"DEPTH=full", "DEPTH=fast", "DEPTH=a=b"},
		"DEPTH=fu": {"DEPTH=full"},
		"TENANT=":  nil,
	} {
		if got, _ := parameterCandidates(declared, []string{"DEPTH=full"}, typed); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}
