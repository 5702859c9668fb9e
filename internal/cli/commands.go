package cli

import (
	"fmt"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
)

// commandFor writes out a command that the user can copy, whatever their default namespace.
func commandFor(verb string, engine *v1alpha1.RunEngine) string {
	return fmt.Sprintf("kubectl runengine %s %s -n %s", verb, engine.Name, engine.Namespace)
}

// commandToRun is the one that gives this engine another run, and follows it.
func commandToRun(engine *v1alpha1.RunEngine) string {
	if !enginestate.NeedsRequest(&engine.Spec) {
		return commandFor("restart", engine) + " --follow"
	}
	words := []string{commandFor("start", engine)}
	for _, parameter := range engine.Spec.Parameters {
		if parameter.Default == nil {
			words = append(words, "-p "+parameter.Name+"=VALUE")
		}
	}
	return strings.Join(words, " ")
}

func commandToResume(engine *v1alpha1.RunEngine) string {
	return fmt.Sprintf(`kubectl patch re %s -n %s --type=merge -p '{"spec":{"engineState":"active"}}'`, engine.Name, engine.Namespace)
}
