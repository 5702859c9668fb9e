package shell

import (
	"context"
	"errors"
	"net/http"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/streaming/pkg/httpstream"
)

// stream falls back to SPDY where a proxy or the user's role does not allow WebSockets.
func (s *Session) stream(ctx context.Context, subresource string, options runtime.Object, streams remotecommand.StreamOptions) error {
	address := s.core.RESTClient().Post().Namespace(s.Pod.Namespace).Resource("pods").Name(s.Pod.Name).SubResource(subresource).
		VersionedParams(options, scheme.ParameterCodec).URL()
	webSocket, webSocketErr := remotecommand.NewWebSocketExecutor(s.config, http.MethodGet, address.String())
	spdy, spdyErr := remotecommand.NewSPDYExecutor(s.config, http.MethodPost, address)
	either, err := remotecommand.NewFallbackExecutor(webSocket, spdy, func(err error) bool {
		return httpstream.IsUpgradeFailure(err) || httpstream.IsHTTPSProxyError(err)
	})
	if err := errors.Join(webSocketErr, spdyErr, err); err != nil {
		return err
	}
	return either.StreamWithContext(ctx, streams)
}
