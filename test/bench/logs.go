package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const logBytes = 10 << 10

// serveLogs is the node's kubelet, as far as logs go.
func serveLogs(ctx context.Context, a client.Client) (stop func(), err error) {
	var log []byte
	for len(log) < logBytes {
		log = fmt.Appendf(log, "%s migrated row %d of tenant %x\n", time.Now().Format(time.RFC3339Nano), rand.Int32(), rand.Int64())
	}
	kubelet := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(log) }))
	address := kubelet.Listener.Addr().(*net.TCPAddr)
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "node"}}
	node.Status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: address.IP.String()}}
	node.Status.DaemonEndpoints.KubeletEndpoint.Port = int32(address.Port)
	if err := a.Create(ctx, node); err != nil {
		kubelet.Close()
		return nil, err
	}
	return kubelet.Close, nil
}
