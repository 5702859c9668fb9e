package enginestate

import (
	"bytes"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Kubectl is the tool of a person's own apply or replace.
const Kubectl = "kubectl"

// syncTools gives the tool for each field manager that applies a manifest.
var syncTools = map[string]string{
	"kubectl": Kubectl, "kubectl-client-side-apply": Kubectl, "kubectl-replace": Kubectl,
	"helm": "helm", "helm-controller": "helm",
	"kustomize-controller": "flux",
	"argocd-controller":    "argocd", "argocd-application-controller": "argocd",
}

// SyncTool is empty unless a write by this field manager applies a manifest, which it may do again and again.
func SyncTool(manager string) string {
	return syncTools[manager]
}

// IsSync reports whether the field manager has a SyncTool.
func IsSync(manager string) bool {
	return SyncTool(manager) != ""
}

// OwnsField goes by the field's own name, at any depth.
func OwnsField(entry metav1.ManagedFieldsEntry, field string) bool {
	return entry.FieldsV1 != nil && bytes.Contains(entry.FieldsV1.GetRawBytes(), []byte(`"f:`+field+`"`))
}
