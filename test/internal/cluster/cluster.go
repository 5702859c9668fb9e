// Package cluster connects the suites that need a real kubelet to the cluster of hack/cluster.sh.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Cluster is an administrator's access.
type Cluster struct {
	client.WithWatch
	// Path is where Kubeconfig was read from.
	Path       string
	Kubeconfig *clientcmdapi.Config
	Config     *rest.Config

	nodeCtl string
}

// Connect never finds a cluster by itself, because the suites stop the manager and the kubelet, and delete the CRD.
func Connect(moreKinds ...func(*runtime.Scheme) error) (_ *Cluster, err error) {
	c := &Cluster{Path: os.Getenv("E2E_KUBECONFIG"), nodeCtl: os.Getenv("E2E_NODE_CTL")}
	if c.Path == "" || c.nodeCtl == "" {
		return nil, errors.New("E2E_KUBECONFIG and E2E_NODE_CTL are not both set: run this suite through make; see 'make help'")
	}
	c.Kubeconfig, err = (&clientcmd.ClientConfigLoadingRules{ExplicitPath: c.Path}).Load()
	if err == nil {
		c.Config, err = clientcmd.NewDefaultClientConfig(*c.Kubeconfig, nil).ClientConfig()
	}
	if err != nil {
		return nil, fmt.Errorf("reading E2E_KUBECONFIG: %w", err)
	}
	c.Config.QPS = -1
	log.SetLogger(zap.New())

	scheme, kinds := runtime.NewScheme(), runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, v1alpha1.AddToScheme)
	kinds.Register(moreKinds...)
	if err := kinds.AddToScheme(scheme); err != nil {
		return nil, err
	}
	c.WithWatch, err = client.NewWithWatch(c.Config, client.Options{Scheme: scheme})
	return c, err
}

// Node runs a verb of "hack/cluster.sh node", and returns its output.
func (c *Cluster) Node(ctx context.Context, args ...string) (string, error) {
	var complaints strings.Builder
	command := exec.CommandContext(ctx, c.nodeCtl, args...)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		err = fmt.Errorf("on the node, %s: %w\n%s%s", strings.Join(args, " "), err, output, &complaints)
	}
	return string(output), err
}
