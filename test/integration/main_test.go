// Package integration tests the manager against a real API server, where a test
// must write pod statuses or inject API faults. No other controller runs there.
//
// The files named harness_* give each test a world: a namespace, a manager whose
// calls can be watched and broken, a node, and a journal of every write, which
// is checked against the invariants when the test ends.
package integration

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/test/internal/controlplane"
)

const managerUser = "manager"

var (
	admin client.WithWatch
	// managerConfig has no rights until a test binds managerRole in its namespace.
	managerConfig *rest.Config
	managerRole   rbacv1.ClusterRole
	recordsRole   rbacv1.ClusterRole
	jobsRole      rbacv1.ClusterRole
	managerLog    sharedLog
	etcdURL       *url.URL

	kubernetesMinor uint
)

func TestMain(m *testing.M) {
	if err := runWithControlPlane(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runWithControlPlane(m *testing.M) (err error) {
	// These tests mostly wait, so one for each core is too few. -parallel still wins.
	if err := flag.Set("test.parallel", "24"); err != nil {
		return err
	}
	logger := zap.New(zap.WriteTo(&managerLog))
	log.SetLogger(logger)
	klog.SetLogger(logger)

	root, err := controlplane.ModuleRoot()
	if err != nil {
		return err
	}
	env, err := controlplane.Start(controlplane.Options{StrictAdmission: true, WithoutQueueing: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, env.Stop()) }()
	kubernetesMinor, err = controlplane.MinorVersion(env.Config)
	if err != nil {
		return err
	}

	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), v1alpha1.AddToScheme(scheme)); err != nil {
		return err
	}
	admin, err = client.NewWithWatch(env.Config, client.Options{Scheme: scheme})
	if err != nil {
		return err
	}
	user, err := env.AddUser(envtest.User{Name: managerUser}, nil)
	if err != nil {
		return err
	}
	managerConfig, etcdURL = user.Config(), env.ControlPlane.Etcd.URL
	rbac := filepath.Join(root, "config", "rbac")
	if err := errors.Join(
		installRole(filepath.Join(rbac, "role.yaml"), &managerRole),
		installRole(filepath.Join(rbac, "records.yaml"), &recordsRole),
		installRole(filepath.Join(rbac, "jobs.yaml"), &jobsRole),
		addLogins(env),
	); err != nil {
		return err
	}
	m.Run()
	return nil
}

// installRole takes the file's first document.
func installRole(path string, role *rbacv1.ClusterRole) error {
	manifest, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := yaml.UnmarshalStrict(manifest, role); err != nil {
		return fmt.Errorf("parse %s: %w", path, err)
	}
	return admin.Create(context.Background(), role)
}
