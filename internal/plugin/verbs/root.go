// Package verbs holds those of the kubectl plugin. They only state intent and
// print what the manager makes of it.
package verbs

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/printer"
)

// completerName is the program that kubectl asks to complete this plugin's arguments.
const completerName = "kubectl_complete-runengine"

// plugin is what all verbs share.
type plugin struct {
	config  *genericclioptions.ConfigFlags
	console *printer.Console
}

// Main runs a command line, whose first element is the program, and returns the exit code.
func Main(ctx context.Context, commandLine []string, streams genericiooptions.IOStreams, version string) int {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	p := &plugin{config: genericclioptions.NewConfigFlags(true), console: printer.NewConsole(streams)}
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
	p.console.Fail(err)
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
		PersistentPreRun:  func(cmd *cobra.Command, _ []string) { p.console.Connection = connectionIn(cmd.Flags()) },
	}
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.ErrOut)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	p.config.AddFlags(root.PersistentFlags())
	completeFlag(root, "namespace", p.complete(func(ctx context.Context, c *cluster.Client, _ []string) []string {
		return listNames(ctx, c.In(metav1.NamespaceNone), corev1.SchemeGroupVersion.WithResource("namespaces"), "")
	}))
	completeFlag(root, "context", func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		config, _ := p.config.ToRawKubeConfigLoader().RawConfig() // A broken one has no contexts.
		return beginningWith(typed, slices.Sorted(maps.Keys(config.Contexts))), cobra.ShellCompDirectiveNoFileComp
	})

	addGroup(root, "Start and stop:", p.runCommand(), p.startCommand(), p.stopCommand(), p.restartCommand(), p.continueCommand(), p.acknowledgeCommand(), p.unlockCommand())
	addGroup(root, "Hold runs:", p.freezeCommand(), p.thawCommand())
	addGroup(root, "Answer a request:", p.approveCommand(), p.rejectCommand())
	addGroup(root, "Look:", p.listCommand(), p.statusCommand(), p.logsCommand(), p.filesCommand(), p.waitCommand(), p.historyCommand(), p.locksCommand(), p.uiCommand())
	addGroup(root, "Investigate:", p.debugCommand())
	addGroup(root, "Edit manifests:", p.adoptCommand())
	return root
}

func addGroup(root *cobra.Command, title string, verbs ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, verb := range verbs {
		verb.GroupID = title
		root.AddCommand(verb)
	}
}

// repeatedFlags lacks --token, --username and --password: a suggested command ends up in tickets and in CI logs.
var repeatedFlags = []string{
	"kubeconfig", "context", "cluster", "server", "tls-server-name", "certificate-authority", "insecure-skip-tls-verify",
	"user", "client-certificate", "client-key", "as", "as-uid", "as-group", "as-user-extra",
}

// connectionIn has those that were given.
func connectionIn(flags *pflag.FlagSet) (given describe.Connection) {
	for _, name := range repeatedFlags {
		if !flags.Changed(name) {
			continue
		}
		value := flags.Lookup(name).Value
		values := []string{value.String()}
		if several, isList := value.(pflag.SliceValue); isList {
			values = several.GetSlice()
		}
		for _, value := range values {
			if name == "server" {
				value = withoutCredentials(value)
			}
			given = given.With(name, value)
		}
	}
	return given
}

// withoutCredentials also takes an address with no scheme, as kubectl does.
func withoutCredentials(server string) string {
	for _, prefix := range []string{"", "//"} {
		if address, err := url.Parse(prefix + server); err == nil && address.Host != "" {
			address.User, address.RawQuery = nil, ""
			return address.String()[len(prefix):]
		}
	}
	return "SERVER"
}

// connect takes the namespace of the flags or the kubeconfig, unless one is given.
func (p *plugin) connect(namespace string) (_ *cluster.Client, err error) {
	if namespace == "" {
		namespace, _, err = p.config.ToRawKubeConfigLoader().Namespace()
		if err != nil {
			return nil, err
		}
	}
	config, err := p.config.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	config.WarningHandler = p.console
	return cluster.New(config, namespace, p.console)
}
