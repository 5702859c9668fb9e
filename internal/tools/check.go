package tools

import (
	"context"
	"errors"
	"fmt"

	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/tool"
)

// check judges every command of the run before its first step, and changes nothing.
// It goes on after a fault, so that one correction can mend them all.
func check(ctx context.Context, c Container, env tool.Env) error {
	entries, err := c.entries()
	if err != nil {
		return err
	}
	var faults error
	for _, entry := range entries {
		cmd, err := entry.parse(env, c.variablesOfLaterPods())
		if err == nil {
			err = cmd.checkRights(ctx)
		}
		switch {
		case err == nil || errors.Is(err, cmdline.ErrHelp):
		case faults == nil:
			faults = fmt.Errorf("%s: %w", entry, err)
		default:
			// A status puts them all on one line.
			faults = fmt.Errorf("%w;\n%s: %w", faults, entry, err)
		}
	}
	if faults == nil {
		env.Logf("No fault is found in the commands of the run's tools.")
	}
	return faults
}
