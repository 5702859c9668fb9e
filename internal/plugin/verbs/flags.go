package verbs

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/cli-runtime/pkg/genericclioptions"

	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/printer"
)

const (
	dryRunNone   = "none"
	dryRunClient = "client"
	dryRunServer = "server"
)

var dryRuns = []string{dryRunNone, dryRunClient, dryRunServer}

var errNoFilesPath = errors.New("--files-to needs an engine with spec.files.path")

// followOptions are the flags of the verbs that follow a run which they have started.
type followOptions struct {
	detach         bool
	dryRun         string
	output         *printer.Objects
	managerTimeout *time.Duration
	filesTo        string
	worker         *int32
	report         *junitFile
}

// addFlags takes the word for what the verb stores.
func (o *followOptions) addFlags(cmd *cobra.Command, object string) {
	flags := cmd.Flags()
	flags.BoolVarP(&o.detach, "detach", "d", false, "Return as soon as the "+object+" is stored")
	flags.StringVar(&o.dryRun, "dry-run", dryRunNone, "Store nothing: client only builds the "+object+", server also validates it")
	flags.Lookup("dry-run").NoOptDefVal = dryRunClient
	completeFlag(cmd, "dry-run", cobra.FixedCompletions(dryRuns, cobra.ShellCompDirectiveNoFileComp))
	o.output = addEngineOutputFlags(cmd, "the "+object+", with --detach or --dry-run,")
	o.addFollowFlags(cmd, "Take")
}

// addFollowFlags takes the first words of the usage of --worker.
func (o *followOptions) addFollowFlags(cmd *cobra.Command, take string) {
	o.managerTimeout, o.report = addManagerTimeoutFlag(cmd), addJUnitFlag(cmd)
	addWorkerFlag(cmd, &o.worker, take+" only this worker's log and files, with no prefix and no folder of its own")
	cmd.Flags().StringVar(&o.filesTo, "files-to", "", "Save the files that the runner leaves in spec.files.path to this folder")
	utilruntime.Must(cmd.MarkFlagDirname("files-to"))
}

// prepare comes before the run, whose files would otherwise be lost to a typo.
func (o *followOptions) prepare() error {
	if o.filesTo == "" {
		return nil
	}
	if err := os.MkdirAll(o.filesTo, 0o777); err != nil {
		return fmt.Errorf("--files-to: %w", err)
	}
	return nil
}

func (o *followOptions) follows() bool {
	return !o.detach && o.dryRun == dryRunNone
}

func (o *followOptions) needsRunsEnd() bool {
	return o.filesTo != "" || o.report.path != ""
}

func (o *followOptions) validateFlags() error {
	switch {
	case !slices.Contains(dryRuns, o.dryRun):
		return fmt.Errorf("--dry-run takes none, client or server, not %q", o.dryRun)
	case o.output.Wanted() && o.follows():
		return errors.New("--output needs --detach or --dry-run, because stdout is otherwise the runner's log")
	case o.needsRunsEnd() && !o.follows():
		return errors.New("--files-to and --junit need the run's end, so they do not go with --detach or --dry-run")
	case o.worker != nil && !o.follows():
		return errors.New("--worker chooses what is followed, so it does not go with --detach or --dry-run")
	}
	return nil
}

func dryRunRemark(dryRun bool) string {
	if dryRun {
		return " (server dry run)"
	}
	return ""
}

// addEngineOutputFlags offers every format that kubectl has for one object.
func addEngineOutputFlags(cmd *cobra.Command, what string) *printer.Objects {
	return addOutputFlags(cmd, genericclioptions.NewPrintFlags(""), what)
}

// addOutputFlags has cmd refuse a bad format or template before it does anything.
func addOutputFlags(cmd *cobra.Command, flags *genericclioptions.PrintFlags, what string) *printer.Objects {
	o, formats := &printer.Objects{}, flags.AllowedFormats()
	flags.AddFlags(cmd)
	cmd.Flag("output").Usage = "Print " + what + " as one of: " + strings.Join(formats, ", ")
	completeFlag(cmd, "output", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		if *flags.OutputFormat != "" || cmd.Flags().Changed("template") {
			o.Format, err = flags.ToPrinter()
			o.Out, o.ShowManagedFields = cmd.OutOrStdout(), flags.JSONYamlPrintFlags.ShowManagedFields
			o.Verbatim = slices.Contains(flags.JSONYamlPrintFlags.AllowedFormats(), strings.ToLower(*flags.OutputFormat))
		}
		if genericclioptions.IsNoCompatiblePrinterError(err) {
			err = fmt.Errorf(`invalid argument %q for "-o, --output" flag: use json or yaml, or another format that the help lists`, *flags.OutputFormat)
			return cmd.FlagErrorFunc()(cmd, err)
		}
		return err
	}
	return o
}

func addManagerTimeoutFlag(cmd *cobra.Command) *time.Duration {
	return cmd.Flags().Duration("pickup-timeout", follow.DefaultManagerTimeout, "How long to wait for a manager to answer; 0 waits for ever")
}

// workerFlag is a verb's --worker. Its index stays nil for all workers.
type workerFlag struct{ index **int32 }

func addWorkerFlag(cmd *cobra.Command, index **int32, usage string) {
	cmd.Flags().Var(workerFlag{index}, "worker", usage)
	completeFlag(cmd, "worker", cobra.NoFileCompletions)
}

func (w workerFlag) Set(value string) error {
	index, isNumber := cluster.ParseIndex(value)
	if !isNumber {
		return errors.New("it takes a number from 0")
	}
	*w.index = &index
	return nil
}

func (w workerFlag) String() string { return describe.CodeOrBlank(*w.index) }

func (workerFlag) Type() string { return "int32" }

// selection is the engines that -A and -l choose.
type selection struct {
	cmd           *cobra.Command
	allNamespaces bool
	selector      string
	// labels is the selector, once connectTo has parsed it.
	labels labels.Selector
}

func addSelectionFlags(cmd *cobra.Command) *selection {
	s := &selection{cmd: cmd}
	cmd.Flags().BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "Take the engines of every namespace")
	cmd.Flags().StringVarP(&s.selector, "selector", "l", "", "Take only the engines with these labels, such as kind=chaos")
	return s
}

// connectTo returns the namespace of the selection, or all of them.
func (p *plugin) connectTo(s *selection) (*cluster.Client, error) {
	selector, err := labels.Parse(s.selector)
	switch {
	case err != nil:
		return nil, fmt.Errorf("--selector is not valid: %w", err)
	case selector.Empty() && s.cmd.Flags().Changed("selector"):
		// It is most likely a shell variable that was not set.
		return nil, errors.New("--selector is empty: leave it out to take every engine")
	}
	s.labels = selector
	c, err := p.connect("")
	if err != nil || !s.allNamespaces {
		return c, err
	}
	return c.In(metav1.NamespaceAll), nil
}

// describe completes a sentence such as "There is no engine".
func (s *selection) describe(c *cluster.Client) string {
	place := "in namespace " + c.Namespace
	if s.allNamespaces {
		place = "in any namespace"
	}
	if s.selector != "" {
		return "with " + s.selector + " " + place
	}
	return place
}
