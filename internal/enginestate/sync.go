package enginestate

import "slices"

// syncTools are the field managers of kubectl apply and replace, Helm, Flux and Argo CD.
var syncTools = []string{
	"kubectl", "kubectl-client-side-apply", "kubectl-replace", "helm", "helm-controller", "kustomize-controller", "argocd-controller", "argocd-application-controller",
}

// IsSync reports whether a write by this field manager applies a manifest, which it may do again and again.
func IsSync(manager string) bool {
	return slices.Contains(syncTools, manager)
}
