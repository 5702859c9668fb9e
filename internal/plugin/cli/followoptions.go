package cli

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
)

const (
	dryRunNone   = "none"
	dryRunClient = "client"
	dryRunServer = "server"
)

var dryRuns = []string{dryRunNone, dryRunClient, dryRunServer}

// followOptions are the flags that run and start share.
type followOptions struct {
	detach         bool
	dryRun         string
	output         *output
	managerTimeout *time.Duration
	filesTo        filesFolder
	worker         *workerFlag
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
	o.managerTimeout, o.report = addManagerTimeoutFlag(cmd), addJUnitFlag(cmd)
	o.worker = addWorkerFlag(cmd, "Take only this worker's log and files, with no prefix and no folder of its own")
	o.filesTo.addFlag(cmd)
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
	case o.output.requested() && o.follows():
		return errors.New("--output needs --detach or --dry-run, because stdout is otherwise the runner's log")
	case o.needsRunsEnd() && !o.follows():
		return errors.New("--files-to and --junit need the run's end, so they do not go with --detach or --dry-run")
	case o.worker.index != nil && !o.follows():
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
