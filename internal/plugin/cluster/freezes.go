package cluster

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/freeze"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

var errNoFreezesCRD = errors.New("this cluster has no freezes: it has no CRD runfreezes.runengine.dev. Check --context, or upgrade RunEngine")

func explainFreezeErr(err error) error {
	if describe.UnknownResource(err) {
		return errNoFreezesCRD
	}
	return err
}

// ClusterNamespaces are those whose freezes are for all namespaces. Each release has one, and most clusters one release.
func (c *Client) ClusterNamespaces(ctx context.Context) ([]string, error) {
	const remedy = "A freeze in the manager's namespace for cluster locks is for all namespaces, so name that with -n in place of -A, or in the page's filter"
	managers, err := c.apps.Deployments(metav1.NamespaceAll).List(ctx, metav1.ListOptions{LabelSelector: "app.kubernetes.io/name=runengine"})
	switch {
	case err != nil:
		return nil, fmt.Errorf("the managers cannot be found: %s. %s", describe.Error(err), remedy)
	case len(managers.Items) == 0:
		return nil, errors.New("no manager's Deployment is in this cluster. " + remedy)
	}
	found := sets.New[string]()
	for _, manager := range managers.Items {
		namespace := manager.Namespace
		for _, container := range manager.Spec.Template.Spec.Containers {
			for _, given := range clusterNamespaceFlag.FindAllStringSubmatch(strings.Join(container.Args, " "), -1) {
				namespace = given[1]
			}
		}
		found.Insert(namespace)
	}
	return sets.List(found), nil
}

var (
	clusterNamespaceFlag = regexp.MustCompile(`-cluster-lock-namespace[= ]([-a-z0-9]+)`)
	notInName            = regexp.MustCompile(`[^a-z0-9]+`)
)

// NewFreeze has a name that comes from all but its end. So the same wish again makes no second freeze, and only moves that end.
func NewFreeze(namespace string, spec v1alpha1.RunFreezeSpec) *v1alpha1.RunFreeze {
	words := notInName.ReplaceAllString(strings.ToLower(spec.Reason), "-")
	wish := spec
	wish.Until = nil
	name := strings.TrimLeft(strings.TrimRight(words[:min(len(words), 30)], "-")+"-"+digest.Of(wish)[:6], "-")
	return &v1alpha1.RunFreeze{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: map[string]string{labelManagedBy: FieldManager}}, Spec: spec}
}

const labelManagedBy = "app.kubernetes.io/managed-by"

// StoreFreeze is safe to repeat.
func (c *Client) StoreFreeze(ctx context.Context, wanted *v1alpha1.RunFreeze, dryRun []string) (stored *v1alpha1.RunFreeze, _ error) {
	if err := CheckLength("reason", wanted.Spec.Reason, MaxFreezeReason); err != nil {
		return nil, err
	}
	freezes := c.In(wanted.Namespace).Freezes
	err := onConflict(ctx, func() (err error) {
		stored, err = freezes.Create(ctx, wanted, metav1.CreateOptions{FieldManager: FieldManager, DryRun: dryRun})
		if !apierrors.IsAlreadyExists(err) {
			return err
		}
		stored, err = freezes.Get(ctx, wanted.Name, metav1.GetOptions{})
		if err == nil {
			stored.Spec = wanted.Spec
			stored, err = freezes.Update(ctx, stored, metav1.UpdateOptions{FieldManager: FieldManager, DryRun: dryRun})
		}
		return err
	})
	return stored, explainFreezeErr(asWritten(err))
}

// ListFreezes has those of the client's namespace.
func (c *Client) ListFreezes(ctx context.Context) ([]v1alpha1.RunFreeze, error) {
	list, err := c.Freezes.List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, explainFreezeErr(err)
	}
	return list.Items, nil
}

// Lift deletes only the version that was read, since a later one may be somebody's new wish. One that is gone is lifted.
func (c *Client) Lift(ctx context.Context, read *v1alpha1.RunFreeze) error {
	only := &metav1.Preconditions{UID: &read.UID, ResourceVersion: &read.ResourceVersion}
	switch err := c.In(read.Namespace).Freezes.Delete(ctx, read.Name, metav1.DeleteOptions{Preconditions: only}); {
	case apierrors.IsConflict(err):
		return fmt.Errorf("freeze %s has changed meanwhile, and stays. Look at it again", read.Name)
	case apierrors.IsNotFound(err):
		return nil
	default:
		return asWritten(err)
	}
}

// RemoveEndedFreezes is for those that the plugin has made. They hold nothing, so one that stays does no harm.
func (c *Client) RemoveEndedFreezes(ctx context.Context) {
	all, _ := c.ListFreezes(ctx)
	for _, ended := range slices.DeleteFunc(all, func(f v1alpha1.RunFreeze) bool {
		// The hour allows for a clock that is wrong.
		return f.Labels[labelManagedBy] != FieldManager || f.Spec.Until == nil || freeze.InForce(&f, time.Now().Add(-time.Hour)) != nil
	}) {
		_ = c.Lift(ctx, &ended)
	}
}

// FreezePlaces are the namespaces that keep a freeze for the client's, or for all. reach is the client for the engines that it covers.
func (c *Client) FreezePlaces(ctx context.Context) (places []string, reach *Client, _ error) {
	ofCluster, err := c.ClusterNamespaces(ctx)
	switch {
	case c.Namespace == metav1.NamespaceAll:
		return ofCluster, c, err
	case slices.Contains(ofCluster, c.Namespace):
		return []string{c.Namespace}, c.In(metav1.NamespaceAll), nil
	}
	// Few who freeze one namespace may look for the managers.
	return []string{c.Namespace}, c, nil
}

// WarningsOfFreeze are about what a new one meets among the client's engines.
func (c *Client) WarningsOfFreeze(ctx context.Context, spec v1alpha1.RunFreezeSpec) []string {
	reach := &describe.FreezeReach{Freeze: &v1alpha1.RunFreeze{Spec: spec}}
	if _, err := follow.List(ctx, follow.Select(c.Engines, metav1.ListOptions{}), follow.ObjectsPerPage, reach.Add); err != nil {
		return []string{describe.Because("The runs that had started before the freeze are not known", err)}
	}
	return reach.Warnings()
}
