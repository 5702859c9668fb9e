package cli

import (
	"k8s.io/cli-runtime/pkg/genericclioptions"

	"github.com/runengine/runengine/internal/plugin/cluster"
)

// plugin is what all verbs share.
type plugin struct {
	config  *genericclioptions.ConfigFlags
	console *console
}

// connect takes the namespace of the flags or the kubeconfig, unless one is given.
func (p *plugin) connect(namespace string) (_ *cluster.Client, err error) {
	if namespace == "" {
		if namespace, _, err = p.config.ToRawKubeConfigLoader().Namespace(); err != nil {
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
