// Package cli holds the verbs of the kubectl plugin. They only state intent and
// print what the manager makes of it.
package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
)

// completerName is the program that kubectl asks to complete this plugin's arguments.
const completerName = "kubectl_complete-runengine"

// Main runs a command line, whose first element is the program, and returns the exit code.
func Main(ctx context.Context, commandLine []string, streams genericiooptions.IOStreams, version string) int {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	p := &plugin{config: genericclioptions.NewConfigFlags(true), console: newConsole(streams)}
	args := commandLine[1:]
	if strings.HasPrefix(filepath.Base(commandLine[0]), completerName) {
		args = slices.Concat([]string{cobra.ShellCompRequestCmd}, args)
	}
	root := p.rootCommand(streams, version)
	root.SetArgs(args)

	err := root.ExecuteContext(ctx)
	if code, isCode := errors.AsType[exitCode](err); isCode || err == nil {
		return int(code)
	}
	p.console.printError(err)
	return int(exitFailed)
}

func (p *plugin) rootCommand(streams genericiooptions.IOStreams, version string) *cobra.Command {
	root := &cobra.Command{
		Use:               "runengine",
		Short:             "Run containers to completion with RunEngine, and see why they are stuck",
		Version:           version,
		Annotations:       map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl runengine"},
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		PersistentPreRun:  func(cmd *cobra.Command, _ []string) { p.console.connection = connectionIn(cmd.Flags()) },
	}
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.ErrOut)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	p.config.AddFlags(root.PersistentFlags())
	completeFlag(root, "namespace", completion(func(ctx context.Context, _ []string) []string {
		return p.listNames(ctx, corev1.SchemeGroupVersion.WithResource("namespaces"), "")
	}))
	completeFlag(root, "context", completion(func(context.Context, []string) []string {
		config, _ := p.config.ToRawKubeConfigLoader().RawConfig() // A broken one has no contexts.
		return slices.Sorted(maps.Keys(config.Contexts))
	}))

	addGroup(root, "Start and stop:", p.runCommand(), p.startCommand(), p.stopCommand(), p.restartCommand(), p.acknowledgeCommand(), p.unlockCommand())
	addGroup(root, "Answer a request:", p.approveCommand(), p.rejectCommand())
	addGroup(root, "Look:", p.listCommand(), p.statusCommand(), p.logsCommand(), p.filesCommand(), p.waitCommand(), p.historyCommand(), p.locksCommand(), p.uiCommand())
	return root
}

func addGroup(root *cobra.Command, title string, verbs ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, verb := range verbs {
		verb.GroupID = title
		root.AddCommand(verb)
	}
}
