package tools

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/tool"
)

// A command is a tool with its words read.
type command struct {
	tool.Command
	tool tool.Definition
	line *cmdline.Line
	env  *tool.Env
}

// parse judges all that can be judged without a call. With cmdline.ErrHelp it returns the command too.
func parse(args []string, env tool.Env, variables cmdline.Variables) (*command, error) {
	if len(args) == 0 {
		return nil, fmt.Errorf("name a tool: %s", names())
	}
	i := slices.IndexFunc(all, func(d tool.Definition) bool { return d.Name == args[0] })
	if i < 0 {
		return nil, fmt.Errorf("unknown tool %q: the tools are %s", args[0], names())
	}
	c := &command{tool: all[i], line: cmdline.New(), env: &env}
	c.Command = c.tool.Declare(c.line, c.env)
	c.line.BoolVar(&env.DryRun, "dry-run", false, "show what the tool would hit, and change nothing")

	err := c.line.Read(args[1:], variables)
	switch isGuard := env.Guard != ""; {
	case isGuard && !c.tool.Watches:
		return nil, fmt.Errorf("%s changes things, so it cannot be a guard: make it a step", c.tool.Name)
	case isGuard && (env.DryRun || errors.Is(err, cmdline.ErrHelp)):
		return nil, errors.New("a guard with --dry-run or --help would exit at once, which trips it: make it a step")
	case err != nil:
		return c, err
	case env.Namespace == "" && c.line.Lookup(tool.NamespaceFlag) != nil && !c.line.Given(tool.NamespaceFlag):
		return nil, fmt.Errorf("--%s is required, since %s is not set", tool.NamespaceFlag, v1alpha1.EnvNamespace)
	}
	if err := c.Validate(c.line); err != nil {
		return nil, err
	}
	return c, c.checkTeardownFindsIt(differsByPod, "give each target a step of its own")
}

// checkTeardownFindsIt refuses a change that only the step's own pod could locate.
func (c *command) checkTeardownFindsIt(unknown func(variable string) bool, remedy string) error {
	reversible, ok := c.Command.(tool.Reversible)
	if !ok {
		return nil
	}
	for _, locator := range reversible.Locators() {
		for _, variable := range c.line.Used(locator) {
			if unknown(variable) {
				return fmt.Errorf("the teardown would not know what $(%s) was, and so what to undo: %s", variable, remedy)
			}
		}
	}
	return nil
}

func (c *command) checkRights(ctx context.Context) error {
	return tool.CheckRights(ctx, c.env.API, c.tool.Name, c.Rights())
}

func names() string {
	var names []string
	for _, definition := range all {
		names = append(names, definition.Name)
	}
	return strings.Join(names, ", ")
}
