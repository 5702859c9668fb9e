package relay

import (
	"context"
	"crypto/x509"
	"fmt"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/certwatcher"

	"github.com/runengine/runengine/internal/model/text"
)

const expiryNotice = 30 * 24 * time.Hour

// warnOfExpiry looks each hour, until the context ends.
func warnOfExpiry(ctx context.Context, watcher *certwatcher.CertWatcher, options Options) error {
	for {
		served, err := watcher.GetCertificate(nil)
		if err != nil {
			return fmt.Errorf("reading the relay's certificate: %w", err)
		}
		if expiresSoon(served.Leaf, options.Now()) {
			options.Log.Error(nil, "Renew the relay's certificate: senders refuse it once it has expired", "expiry", text.Time(served.Leaf.NotAfter))
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Hour):
		}
	}
}

// expiresSoon leaves a short-lived certificate alone until its issuer is late.
func expiresSoon(certificate *x509.Certificate, now time.Time) bool {
	return certificate.NotAfter.Sub(now) < min(expiryNotice, certificate.NotAfter.Sub(certificate.NotBefore)/4)
}
