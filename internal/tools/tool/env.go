package tool

import (
	"fmt"
	"io"

	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/kube"
)

const maxLogLine = 2000

// Env is the run, and the container in it, that a command works in.
type Env struct {
	// UID and Namespace are the engine's.
	UID, Namespace string
	// Run and Worker are numbers, which a tool only compares. Worker is empty without spec.workers.
	Run, Worker string
	// Step is the step's name. Guard is the guard's, and empty unless the command is one.
	Step, Guard string
	// Resumes is true for a guard that takes over from an earlier step's.
	Resumes bool
	DryRun  bool

	API     *kube.Client
	Report  *Report
	Started Started
	Log     io.Writer
}

// Logf prints one line, which may quote a server.
func (e *Env) Logf(format string, args ...any) {
	fmt.Fprintln(e.Log, text.Line(fmt.Sprintf(format, args...), maxLogLine))
}

// NamespaceFlag is the name of the flag that DeclareNamespace adds.
const NamespaceFlag = "namespace"

// DeclareNamespace adds -n, whose default is the engine's namespace.
func (e *Env) DeclareNamespace(line *cmdline.Line, to *string) {
	line.VarP(cmdline.Value(to, cmdline.Namespace), NamespaceFlag, "n", "work in this `NAMESPACE` (default: the engine's)")
	// Set only now, so that the help is the same in every namespace.
	*to = e.Namespace
}
