// Package tool says what a tool is, and what it is given. It knows none of them.
package tool

import (
	"context"
	"errors"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/kube"
)

// ErrNoMatch means that a tool has found nothing to work on.
var ErrNoMatch = errors.New("nothing matches")

// Definition is a tool's entry in the list.
type Definition struct {
	Name string
	// Usage is what follows the name in the help, and Summary one sentence on what the tool does.
	Usage, Summary string
	// Watches is true of a tool that changes nothing. Only such a one can be a guard.
	Watches bool
	// Declare adds the tool's flags to the line, and returns the command that they fill.
	Declare func(*cmdline.Line, *Env) Command
	// Restore undoes all that the engine has done to a target of this tool, and returns it as Reverted,
	// or as Changed with the reason. Only a tool whose commands are Reversible has it.
	Restore func(context.Context, *Env, v1alpha1.TargetStatus) (v1alpha1.TargetStatus, error)
}

// Command is one use of a tool. Until Run, a value may be pending, and is then zero.
type Command interface {
	// Validate judges which flags are given together.
	Validate(*cmdline.Line) error
	// Rights are all that Run and the undo need.
	Rights() []kube.Right
	Run(context.Context) error
}

// Reversible is a command whose change can be undone.
type Reversible interface {
	// Locators names the flags and the operand by which Find finds the change.
	Locators() []string
	// Find returns the targets that bear a change of this engine, by what stands on them.
	Find(context.Context) ([]v1alpha1.TargetStatus, error)
}
