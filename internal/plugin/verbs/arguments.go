package verbs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// withName makes cmd a verb that takes one argument. usage has a %s for the command.
func (p *plugin) withName(cmd *cobra.Command, usage string, names candidates, do func(ctx context.Context, c *cluster.Client, name string) error) *cobra.Command {
	cmd.ValidArgsFunction = p.completeFirst(names)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf(usage, cmd.CommandPath())
		}
		c, err := p.connect("")
		if err != nil {
			return err
		}
		return do(cmd.Context(), c, args[0])
	}
	return cmd
}

// withEngineName makes cmd a verb whose one argument names an engine.
func (p *plugin) withEngineName(cmd *cobra.Command, do func(ctx context.Context, c *cluster.Client, name string) error) *cobra.Command {
	return p.withName(cmd, "name one engine: %s NAME", namesOf("runengines"), func(ctx context.Context, c *cluster.Client, name string) error {
		return do(ctx, c, engineName(name))
	})
}

// withEngine also reads that engine.
func (p *plugin) withEngine(cmd *cobra.Command, do func(context.Context, *cluster.Client, *v1alpha1.RunEngine) error) *cobra.Command {
	return p.withEngineName(cmd, func(ctx context.Context, c *cluster.Client, name string) error {
		engine, err := c.GetEngine(ctx, name)
		if err != nil {
			return err
		}
		return do(ctx, c, engine)
	})
}

// engineName also takes the forms that kubectl takes and prints, such as re/NAME.
func engineName(arg string) string {
	return cluster.NameOf(arg, "re", "runengine", "runengines")
}

// withRun makes cmd a verb that takes an engine and --run, or a record.
func (p *plugin) withRun(cmd *cobra.Command, do func(context.Context, *cluster.Client, cluster.NamedRun) error) *cobra.Command {
	number := cmd.Flags().Int32("run", 0, "Take this run, counted from 1, in place of the latest")
	return p.withEngineName(cmd, func(ctx context.Context, c *cluster.Client, name string) error {
		if cmd.Flags().Changed("run") && *number < 1 {
			return errors.New("--run takes a number from 1")
		}
		run, err := c.FindRun(ctx, name, *number)
		if err != nil {
			return err
		}
		return do(ctx, c, run)
	})
}

// requestName also takes the forms that kubectl takes and prints, such as rq/NAME.
func requestName(arg string) string {
	return cluster.NameOf(arg, "rq", "runrequest", "runrequests")
}

// completionTimeout keeps an unreachable cluster from freezing the shell.
const completionTimeout = 5 * time.Second

func completeFlag(cmd *cobra.Command, flag string, complete cobra.CompletionFunc) {
	utilruntime.Must(cmd.RegisterFlagCompletionFunc(flag, complete))
}

// candidates are read from the cluster. They keep quiet when that fails, since a prompt has no room for errors.
type candidates func(ctx context.Context, c *cluster.Client, args []string) []string

// complete offers the candidates that begin with what was typed.
func (p *plugin) complete(find candidates) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(cmd.Context(), completionTimeout)
		defer cancel()
		c, err := p.connect("")
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return beginningWith(typed, find(ctx, c, args)), cobra.ShellCompDirectiveNoFileComp
	}
}

func beginningWith(typed string, names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, typed) })
}

// completeFirst is for a verb's only argument.
func (p *plugin) completeFirst(find candidates) cobra.CompletionFunc {
	return p.complete(func(ctx context.Context, c *cluster.Client, args []string) []string {
		if len(args) > 0 {
			return nil
		}
		return find(ctx, c, args)
	})
}

// namesOf takes one of RunEngine's resources.
func namesOf(resource string) candidates {
	return func(ctx context.Context, c *cluster.Client, _ []string) []string {
		return listNames(ctx, c, v1alpha1.GroupVersion.WithResource(resource), "")
	}
}

func listNames(ctx context.Context, c *cluster.Client, resource schema.GroupVersionResource, prefix string) (names []string) {
	_ = c.EachMetadata(ctx, resource, "", func(found *metav1.PartialObjectMetadata) { names = append(names, prefix+found.Name) })
	return names
}

// completeParameter needs the right to get the engine.
func (p *plugin) completeParameter(given *[]string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(cmd.Context(), completionTimeout)
		defer cancel()
		if c, err := p.connect(""); err == nil && len(args) > 0 {
			if engine, err := c.GetEngine(ctx, engineName(args[0])); err == nil {
				return parameterCandidates(engine.Spec.Parameters, *given, typed)
			}
		}
		return nil, cobra.ShellCompDirectiveNoFileComp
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
