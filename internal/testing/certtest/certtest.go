// Package certtest makes certificates for servers on loopback.
package certtest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/runengine/runengine/internal/testing/expect"
)

// Files are a certificate, which is its own authority, and its key.
type Files struct {
	Certificate, Key string
}

// Write puts a new pair into the folder, which is valid from a day ago.
func Write(t testing.TB, folder string, validFor time.Duration) Files {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	expect.NoError(t, err)
	template := &x509.Certificate{
		NotBefore: time.Now().Add(-24 * time.Hour), NotAfter: time.Now().Add(validFor),
		DNSNames: []string{"localhost"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	expect.NoError(t, err)
	encodedKey, err := x509.MarshalPKCS8PrivateKey(key)
	expect.NoError(t, err)
	files := Files{filepath.Join(folder, "tls.crt"), filepath.Join(folder, "tls.key")}
	expect.NoError(t, os.WriteFile(files.Certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), 0o600))
	expect.NoError(t, os.WriteFile(files.Key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encodedKey}), 0o600))
	return files
}

// Client trusts only the certificate as it is now. It uses no proxy, and keeps no connection.
func (f Files) Client(t testing.TB) *http.Client {
	t.Helper()
	certificate, err := os.ReadFile(f.Certificate)
	expect.NoError(t, err)
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(certificate)
	return &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, DisableKeepAlives: true}}
}
