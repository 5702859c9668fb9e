package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// parseValues takes all after the first = as it is.
func parseValues(pairs []string) (map[string]v1alpha1.ParameterValue, error) {
	values := map[string]v1alpha1.ParameterValue{}
	for _, pair := range pairs {
		name, value, ok := strings.Cut(pair, "=")
		switch _, repeated := values[name]; {
		case !ok || name == "":
			return nil, fmt.Errorf("-p takes NAME=VALUE, not %q", pair)
		case repeated:
			return nil, fmt.Errorf("parameter %q is given twice", name)
		case !utf8.ValidString(pair):
			// JSON would put other characters in their place.
			return nil, fmt.Errorf("parameter %q has bytes that are not UTF-8", name)
		}
		values[name] = v1alpha1.ParameterValue(value)
	}
	return values, nil
}

// completeParameter needs the right to get the engine, and keeps quiet without it.
func (p *plugin) completeParameter(given *[]string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(cmd.Context(), completionTimeout)
		defer cancel()
		c, err := p.connect("")
		if err != nil || len(args) == 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		engine, err := c.GetEngine(ctx, engineName(args[0]))
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return parameterCandidates(engine.Spec.Parameters, *given, typed)
	}
}

// parameterCandidates offers the names that have no value yet, or after a = the values of that name.
func parameterCandidates(declared []v1alpha1.Parameter, given []string, typed string) (candidates []string, _ cobra.ShellCompDirective) {
	wantsValue := strings.Contains(typed, "=")
	for _, parameter := range declared {
		prefix := parameter.Name + "="
		isGiven := slices.ContainsFunc(given, func(pair string) bool { return strings.HasPrefix(pair, prefix) })
		if !wantsValue && !isGiven && strings.HasPrefix(prefix, typed) {
			candidates = append(candidates, cobra.CompletionWithDesc(prefix, describe.OneLine(parameter.Description)))
		}
		for _, value := range describe.ChoicesOf(parameter) {
			// A shell takes a tab or a line break for the end of a candidate.
			if wantsValue && strings.HasPrefix(prefix+value, typed) && value == describe.OneLine(value) {
				candidates = append(candidates, prefix+value)
			}
		}
	}
	if wantsValue {
		return candidates, cobra.ShellCompDirectiveNoFileComp
	}
	return candidates, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}
