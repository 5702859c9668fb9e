package tools

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/tool"
)

// An entry is the command of a step or of a guard.
type entry struct {
	Step  string   `json:"step"`
	Guard string   `json:"guard"`
	Args  []string `json:"args"`
	// Own names the variables that only the step's own pod has, or has with another value.
	Own []string `json:"own"`
}

func (c Container) entries() ([]entry, error) {
	var entries []entry
	if err := json.Unmarshal([]byte(c.getenv(v1alpha1.EnvTools)), &entries); err != nil {
		return nil, fmt.Errorf("%s is no list of commands: %w", v1alpha1.EnvTools, err)
	}
	return entries, nil
}

func (e entry) String() string {
	if e.Guard != "" {
		return "guard " + e.Guard
	}
	return "step " + e.Step
}

func (e entry) parse(env tool.Env, variables cmdline.Variables) (*command, error) {
	env.Step, env.Guard = e.Step, e.Guard
	own, pending := func(name string) bool { return slices.Contains(e.Own, name) }, variables.Pending
	variables.Pending = func(name string) bool { return own(name) || pending(name) }
	c, err := parse(e.Args, env, variables)
	if err != nil {
		return c, err
	}
	return c, c.checkTeardownFindsIt(own, "set it in spec.env")
}

// differsByPod reports whether a variable has another value in each pod of a run, or none in some.
func differsByPod(name string) bool {
	return slices.Contains([]string{v1alpha1.EnvStep, v1alpha1.EnvGuard, v1alpha1.EnvPod, v1alpha1.EnvValue, v1alpha1.EnvWorker, v1alpha1.EnvWorkers}, name)
}

func (c Container) lacks(name string) bool {
	_, set := c.LookupEnv(name)
	return !set
}

func (c Container) lacksOutput(name string) bool {
	return strings.HasPrefix(name, v1alpha1.EnvOutputPrefix) && c.lacks(name)
}

// variablesOfOwnPod are for the command that this container runs.
func (c Container) variablesOfOwnPod() cmdline.Variables {
	return cmdline.Variables{Lookup: c.LookupEnv, Pending: c.lacksOutput}
}

// variablesOfLaterPods are for a command that is still to run.
func (c Container) variablesOfLaterPods() cmdline.Variables {
	return cmdline.Variables{Lookup: c.LookupEnv, Pending: func(name string) bool { return differsByPod(name) || c.lacksOutput(name) }}
}

// variablesOfEarlierPods are for a command that may have run. Whatever is not set here may have been set there.
func (c Container) variablesOfEarlierPods() cmdline.Variables {
	return cmdline.Variables{Lookup: c.LookupEnv, Pending: func(name string) bool { return differsByPod(name) || c.lacks(name) }}
}
