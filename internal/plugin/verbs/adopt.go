package verbs

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/runengine/runengine/internal/plugin/adopt"
)

func (p *plugin) adoptCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "adopt",
		Short: "Hand the Jobs in manifests to RunEngine, from stdin to stdout",
		Long: `Copy YAML or JSON from stdin to stdout, and add "managedBy: runengine.dev/manager" to each Job
and CronJob, also in a List. It asks no cluster, and serves as a post-renderer for Helm.

It leaves a Job that has a managedBy, that has Kueue's queue label, or that belongs to a run,
and names it on stderr. After a mistake in the input it prints nothing.`,
		Example: `  kubectl runengine adopt <jobs.yaml | kubectl apply -f -
  kubectl kustomize overlays/prod | kubectl runengine adopt | kubectl apply -f -`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return errAdoptReadsStdin
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if printers.IsTerminal(cmd.InOrStdin()) {
				return errAdoptReadsStdin
			}
			result, err := adopt.Manifests(cmd.InOrStdin())
			if err != nil {
				return fmt.Errorf("reading stdin: %w", err)
			}
			for _, note := range result.Notes {
				p.console.Note(note)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), result.Text)
			return err
		},
	}
}

var errAdoptReadsStdin = errors.New("adopt reads manifests from stdin, as in 'kubectl runengine adopt <jobs.yaml'")
