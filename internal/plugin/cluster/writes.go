package cluster

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// This file is about writes whose answer is lost.

const (
	// annotationWrites has the IDs of the plugin's last writes to an engine. The manager soon sets a restart
	// back to active, so nothing else would show whose it was. The manager takes no notice of it.
	annotationWrites = "cli.runengine.dev/writes"
	keptWrites       = 4
	// writeIDLength also makes a clash unlikely among a thousand kept requests.
	writeIDLength = 8
)

// NewWriteID can end a name.
func NewWriteID() string { return rand.String(writeIDLength) }

// Signing is the same namespace, with that ID on each write to an engine.
func (c *Client) Signing(writeID string) *Client {
	other := *c
	other.writeID = writeID
	return &other
}

// HasWritten reports whether that version of an engine has had a write with the client's ID.
func (c *Client) HasWritten(engine *v1alpha1.RunEngine) bool {
	return slices.Contains(strings.Fields(engine.Annotations[annotationWrites]), c.writeID)
}

// sign is for a patch that names the resourceVersion of the engine as it was read.
func (c *Client) sign(patch *metav1.ObjectMeta, read *v1alpha1.RunEngine) {
	if c.writeID != "" {
		ids := append(strings.Fields(read.Annotations[annotationWrites]), c.writeID)
		metav1.SetMetaDataAnnotation(patch, annotationWrites, strings.Join(ids[max(len(ids)-keptWrites, 0):], " "))
	}
}

// doubt marks the failure of a write that may have been carried out all the same.
type doubt struct{ error }

func (d doubt) Unwrap() error { return d.error }

// asWritten is for the error of each call that writes. Once that has left, only the server's considered refusal shows that nothing was stored.
func asWritten(err error) error {
	_, stayed := errors.AsType[unsent](err)
	if refusal, answered := errors.AsType[*apierrors.StatusError](err); err == nil || stayed || answered && refusal.ErrStatus.Code < http.StatusInternalServerError {
		return err
	}
	return doubt{err}
}

// MayHaveBeenStored reports whether the error is that of a write with no answer.
func MayHaveBeenStored(err error) bool {
	_, is := errors.AsType[doubt](err)
	return is
}

// MayPass is true of an outage, and of credentials that have expired, since the kubeconfig's helper may renew them.
// It is false for our own errors, such as that there is no such run.
func MayPass(err error) bool {
	_, unreachable := errors.AsType[*url.Error](err)
	_, fromCluster := errors.AsType[*apierrors.StatusError](err)
	return unreachable || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, io.ErrUnexpectedEOF) || fromCluster && (follow.IsTransient(err) || apierrors.IsUnauthorized(err))
}
