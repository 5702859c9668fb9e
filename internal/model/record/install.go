package record

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
)

// WhatToInstall is empty unless a call about records or logs failed for want of the CRD or of a right.
func WhatToInstall(err error) string {
	switch {
	case meta.IsNoMatchError(err), apierrors.IsNotFound(err) && apierrors.IsUnexpectedServerError(err):
		return "the RunRecord CRD is not installed; upgrade the chart, or run kubectl apply -k config/crd"
	case apierrors.IsForbidden(err) && strings.Contains(err.Error(), " cannot "):
		return "the manager lacks the role runengine-records; set records.enabled in the chart, or apply config/rbac/records.yaml"
	}
	return ""
}

// NeverWritable reports whether a record's write would get this answer for as long as anyone would wait.
func NeverWritable(err error) bool {
	return WhatToInstall(err) != "" || apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause)
}
