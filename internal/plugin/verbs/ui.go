package verbs

import (
	"cmp"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/internal/plugin/page"
)

func (p *plugin) uiCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ui",
		Short: "Serve a page that shows engines, logs and requests in your browser",
		Long: `Serve a page on 127.0.0.1 until you interrupt it, and print its address. It acts with your
kubeconfig and your rights, and installs nothing in the cluster.

It shows every namespace that you may list, or the one given with --namespace. The address
holds a token that is new with each start: whoever has it on this machine can act as you.`,
		Example: `  kubectl runengine ui
  kubectl runengine ui -n shop --read-only`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	port := cmd.Flags().Uint16("port", 0, "The port of 127.0.0.1 to serve on; 0 takes a free one")
	readOnly := cmd.Flags().Bool("read-only", false, "Turn off every action")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		c, err := p.connect("")
		if err != nil {
			return err
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		kubeconfig, _ := p.config.ToRawKubeConfigLoader().RawConfig() // The page can do without the name.
		server, err := page.Listen(ctx, *port, c, page.Options{
			Context: cmp.Or(*p.config.APIServer, *p.config.Context, kubeconfig.CurrentContext), OneNamespace: *p.config.Namespace != "", ReadOnly: *readOnly,
			Connection: p.console.Connection,
		})
		if err != nil {
			return err
		}
		// No browser is started: its command line would show the token to every user of the machine.
		p.console.Note("Open this address in your browser, and keep it to yourself. Ctrl-C ends the page.")
		fmt.Fprintln(cmd.OutOrStdout(), server.URL())
		return server.Serve(ctx)
	}
	return cmd
}
