// Package controlplane starts a private kube-apiserver and etcd for tests.
package controlplane

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// listCostGate needs a newer etcd than Debian's, and logs an error on every try.
// An API server that lacks the gate refuses its name.
const listCostGate = "SizeBasedListCostEstimate"

var apiServerHelp = sync.OnceValues(func() ([]byte, error) {
	return exec.CommandContext(context.Background(), filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "kube-apiserver"), "--help").Output()
})

// Options says how a control plane differs from the usual one.
type Options struct {
	// WithoutCRD leaves installing config/crd to the test.
	WithoutCRD bool
	// StrictAdmission wants a ServiceAccount for each pod, and the rights that an owner reference takes.
	StrictAdmission bool
	// WithoutQueueing is for many managers under one name. Priority and fairness would have one's Lease wait behind the others' work.
	WithoutQueueing bool
	// MutatingPolicies turns on MutatingAdmissionPolicy where that is in beta.
	MutatingPolicies bool
	// FeatureGates are more of the API server's, each as Name=true.
	FeatureGates []string
}

// Start runs the programs in KUBEBUILDER_ASSETS on loopback and installs
// config/crd. The result's Config is an administrator's. The caller must Stop it.
func Start(options Options) (*envtest.Environment, error) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		return nil, errors.New(`KUBEBUILDER_ASSETS is not set: run "make test", or set it to a folder with kube-apiserver, etcd and kubectl`)
	}
	env := &envtest.Environment{
		// Left unset, USE_EXISTING_CLUSTER would turn the tests on the user's own cluster.
		UseExistingCluster: new(false),
		// The defaults are too short for several servers that start beside a compiler.
		ControlPlaneStartTimeout: 3 * time.Minute,
		CRDInstallOptions:        envtest.CRDInstallOptions{MaxTime: time.Minute},
	}
	if !options.WithoutCRD {
		root, err := ModuleRoot()
		if err != nil {
			return nil, err
		}
		env.CRDDirectoryPaths = []string{filepath.Join(root, "config", "crd")}
		env.ErrorIfCRDPathMissing = true
	}
	help, err := apiServerHelp()
	if err != nil {
		return nil, fmt.Errorf("ask kube-apiserver for its feature gates: %w", err)
	}
	flags := env.ControlPlane.GetAPIServer().Configure()
	if bytes.Contains(help, []byte(listCostGate)) {
		flags.Append("feature-gates", listCostGate+"=false")
	}
	// Before Kubernetes 1.32, a Job's managedBy is dropped without this gate.
	if bytes.Contains(help, []byte("JobManagedBy=true|false (ALPHA")) {
		flags.Append("feature-gates", "JobManagedBy=true")
	}
	if options.MutatingPolicies && bytes.Contains(help, []byte("MutatingAdmissionPolicy=true|false (BETA")) {
		flags.Append("feature-gates", "MutatingAdmissionPolicy=true").Append("runtime-config", "admissionregistration.k8s.io/v1beta1=true")
	}
	for _, gate := range options.FeatureGates {
		flags.Append("feature-gates", gate)
	}
	if options.WithoutQueueing {
		flags.Set("enable-priority-and-fairness", "false")
	}
	if options.StrictAdmission {
		flags.Disable("disable-admission-plugins").Set("enable-admission-plugins", "OwnerReferencesPermissionEnforcement")
	}

	if _, err := env.Start(); err != nil {
		return nil, errors.Join(fmt.Errorf("start the control plane: %w", err), env.Stop())
	}
	return env, nil
}

// MinorVersion returns 34 for Kubernetes 1.34.
func MinorVersion(config *rest.Config) (uint, error) {
	server, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return 0, fmt.Errorf("connect to the API server: %w", err)
	}
	info, err := server.ServerVersion()
	if err != nil {
		return 0, fmt.Errorf("ask the API server for its version: %w", err)
	}
	parsed, err := version.ParseGeneric(info.GitVersion)
	if err != nil {
		return 0, fmt.Errorf("read the API server's version: %w", err)
	}
	return parsed.Minor(), nil
}

// ModuleRoot returns the nearest folder with a go.mod, from the working directory up.
func ModuleRoot() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", fmt.Errorf("find the module's root: %w", err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
	}
	return "", errors.New("find the module's root: no go.mod in or above the working directory")
}

// Kubectl runs as a control plane's administrator.
type Kubectl struct {
	path  string
	flags []string
}

// NewKubectl keeps its kubeconfig and its cache in dir. The flags go before those of each command.
func NewKubectl(env *envtest.Environment, dir string, flags ...string) (Kubectl, error) {
	kubeconfig := filepath.Join(dir, "kubeconfig")
	flags = append([]string{"--kubeconfig", kubeconfig, "--cache-dir", filepath.Join(dir, "cache")}, flags...)
	return Kubectl{env.ControlPlane.KubectlPath, flags}, os.WriteFile(kubeconfig, env.KubeConfig, 0o600)
}

// Run returns stdout. Its error has stderr.
func (k Kubectl) Run(ctx context.Context, stdin string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, k.path, slices.Concat(k.flags, args)...)
	// A user's kuberc can change what a verb does, such as making apply server-side.
	cmd.Env = append(os.Environ(), "KUBERC=off")
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("kubectl %s: %w: %s", strings.Join(args, " "), err, &stderr)
	}
	return string(stdout), nil
}
