package describe

import (
	"fmt"
	"regexp"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// CommandFor writes out a command that the user can copy, whatever their default namespace.
func CommandFor(verb string, object metav1.Object) string {
	return fmt.Sprintf("kubectl runengine %s %s -n %s", verb, object.GetName(), object.GetNamespace())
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

// Connection has the flags that chose the cluster and the user, each ready for a shell. A command
// that is suggested without them could act on another cluster.
type Connection []string

var (
	// ourCommand is the start of each that the plugin and the manager suggest. kubectl takes no flag before a plugin's name.
	ourCommand = regexp.MustCompile(`\b(kubectl runengine)( [a-z]+\b)|\b(kubectl)( (?:get|edit|patch|delete) (?:re|rq|rr|job|cronjob) )`)
	plainWord  = regexp.MustCompile(`^[-\w@%+=:,./]+$`)
)

// With adds a flag.
func (c Connection) With(flag, value string) Connection {
	if !plainWord.MatchString(value) {
		value = "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
	}
	return append(c, "--"+flag+"="+value)
}

// InCommands puts the flags into each command that a message suggests. It is not for values, logs or outputs.
func (c Connection) InCommands(message string) string {
	if len(c) == 0 {
		return message
	}
	flags := strings.ReplaceAll(strings.Join(c, " "), "$", "$$")
	return ourCommand.ReplaceAllString(message, "${1}${3} "+flags+"${2}${4}")
}
