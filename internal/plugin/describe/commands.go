package describe

import (
	"fmt"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// CommandFor writes out a command that the user can copy, whatever their default namespace.
func CommandFor(verb string, engine *v1alpha1.RunEngine) string {
	return fmt.Sprintf("kubectl runengine %s %s -n %s", verb, engine.Name, engine.Namespace)
}

// CommandToRun is the one that gives this engine another run, and follows it.
func CommandToRun(engine *v1alpha1.RunEngine) string {
	if !enginestate.NeedsRequest(&engine.Spec) {
		return CommandFor("restart", engine) + " --follow"
	}
	words := []string{CommandFor("start", engine)}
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

// CommandForRequest is commandFor for the verbs that take a request.
func CommandForRequest(verb string, request *v1alpha1.RunRequest) string {
	return fmt.Sprintf("kubectl runengine %s %s -n %s", verb, request.Name, request.Namespace)
}
