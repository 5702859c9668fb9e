//go:build e2e

package install

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/runengine/runengine/internal/testing/expect"
)

// A shell is a working directory and the variables that it adds to the suite's.
type shell struct {
	dir string
	env []string
}

func (s shell) in(dir string) shell {
	return shell{dir, s.env}
}

func (s shell) with(variables ...string) shell {
	return shell{s.dir, slices.Concat(s.env, variables)}
}

func (s shell) command(ctx context.Context, script string) *exec.Cmd {
	command := exec.CommandContext(ctx, "sh", "-ec", script)
	command.Dir, command.Env = s.dir, slices.Concat(os.Environ(), s.env)
	// A child of the killed shell may hold its output open.
	command.WaitDelay = 5 * time.Second
	return command
}

// run returns the script's standard output.
func (s shell) run(ctx context.Context, script string) (string, error) {
	// A command may compile the plugin, beside the other suites.
	ctx, cancel := context.WithTimeout(ctx, 3*expect.Timeout)
	defer cancel()
	command := s.command(ctx, script)
	var complaints strings.Builder
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s%s", script, err, output, &complaints)
	}
	return string(output), err
}

// follow runs the block of the docs that has the excerpt.
func (s shell) follow(ctx context.Context, excerpt string) (string, error) {
	script, err := docs.block(excerpt)
	if err != nil {
		return "", err
	}
	return s.run(ctx, script)
}
