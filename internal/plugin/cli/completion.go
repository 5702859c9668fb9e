package cli

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/tools/pager"
)

// completionTimeout keeps an unreachable cluster from freezing the shell.
const completionTimeout = 5 * time.Second

func completeFlag(cmd *cobra.Command, flag string, complete cobra.CompletionFunc) {
	utilruntime.Must(cmd.RegisterFlagCompletionFunc(flag, complete))
}

// completion offers the candidates that begin with what was typed.
func completion(candidates func(ctx context.Context, args []string) []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(cmd.Context(), completionTimeout)
		defer cancel()
		names := slices.DeleteFunc(candidates(ctx, args), func(name string) bool { return !strings.HasPrefix(name, typed) })
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}

// listNames keeps quiet when it fails, since a prompt has no room for errors.
func (p *plugin) listNames(ctx context.Context, resource schema.GroupVersionResource, prefix string) (names []string) {
	c, err := p.connect("")
	if err != nil {
		return nil
	}
	if resource.Resource == "namespaces" {
		c.Namespace = metav1.NamespaceNone
	}
	_ = pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return c.Metadata.Resource(resource).Namespace(c.Namespace).List(ctx, options)
	}).EachListItem(ctx, metav1.ListOptions{}, func(object runtime.Object) error {
		names = append(names, prefix+object.(*metav1.PartialObjectMetadata).Name)
		return nil
	})
	return names
}
