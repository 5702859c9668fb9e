package architecture

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"testing"
)

var featureWord = regexp.MustCompile(`(^|[a-z]|\b)(Lock|Once|Marker|Schedule|Tick|Request|Approv|Rerun|Guard|Tear[dD]own|Record|Notif|Sink|Timeout|Restor)|` +
	`^(lock|once|marker|schedule|tick|request|approv|rerun|guard|teardown|record|notif|sink|timeout|restor)`)

// The linter sees to the imports. This is for the fields of the API, which the machine could reach without any.
func TestTheMachineNamesNoFeature(t *testing.T) {
	// Names in the API that are about something else: a call, a stop, and an engine that waits.
	others := []string{"ConditionRequestFailing", "EventRequestFailing", "ReasonStopRequested", "ReasonOnRequest"}
	inspect(t, decisions+"machine", func(at token.Position, node ast.Node) {
		if name, ok := node.(*ast.Ident); ok && !isTest(at) && featureWord.MatchString(name.Name) && !slices.Contains(others, name.Name) {
			t.Errorf("%s: %s belongs in a feature's package", at, name)
		}
	})
}
