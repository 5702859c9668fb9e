package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/runengine/runengine/internal/plugin/cluster"
)

// enginesPerPage is below kubectl's 500, since a status can have 256 KiB.
const enginesPerPage = 200

// selection is the engines that -A and -l choose.
type selection struct {
	cmd           *cobra.Command
	allNamespaces bool
	selector      string
}

func addSelectionFlags(cmd *cobra.Command) *selection {
	s := &selection{cmd: cmd}
	cmd.Flags().BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "Take the engines of every namespace")
	cmd.Flags().StringVarP(&s.selector, "selector", "l", "", "Take only the engines with these labels, such as kind=chaos")
	return s
}

func (s *selection) given() bool {
	return s.allNamespaces || s.cmd.Flags().Changed("selector")
}

func (s *selection) parseSelector() (labels.Selector, error) {
	selector, err := labels.Parse(s.selector)
	switch {
	case err != nil:
		return nil, fmt.Errorf("--selector is not valid: %w", err)
	case selector.Empty() && s.cmd.Flags().Changed("selector"):
		// It is most likely a shell variable that was not set.
		return nil, errors.New("--selector is empty: leave it out to take every engine")
	}
	return selector, nil
}

// connectTo returns the namespace of the selection, or all of them.
func (p *plugin) connectTo(s *selection) (*cluster.Client, error) {
	if _, err := s.parseSelector(); err != nil {
		return nil, err
	}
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
