// Package endpoint calls the HTTP address that a watch is given.
package endpoint

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"

	"github.com/runengine/runengine/internal/tools/cmdline"
)

// Operand is how a command line names the address.
const Operand = "URL"

// MaxBody is how much of an answer is read.
const MaxBody = 4 << 20

// Endpoint is an address, and how to be let in there.
type Endpoint struct {
	URL *url.URL

	headers           []header
	caFile, tokenFile string
}

type header struct {
	name, value string
}

// Answer is what a server said.
type Answer struct {
	Status int
	Body   []byte
}

// Declare adds the operand and its flags.
func Declare(line *cmdline.Line) *Endpoint {
	e := &Endpoint{}
	line.Operand(cmdline.Value(&e.URL, parseURL), Operand)
	line.VarP(cmdline.List(&e.headers, parseHeader), "header", "H", "send this `HEADER`, as 'Name: value'; may be repeated")
	line.Var(cmdline.Value(&e.tokenFile, cmdline.Text), "token-file", "send what this `FILE` holds as a bearer token")
	line.Var(cmdline.Value(&e.caFile, cmdline.Text), "ca-file", "trust the authorities in this PEM `FILE`, in place of the public ones")
	return e
}

func parseURL(word string) (*url.URL, error) {
	address, err := url.Parse(word)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" || strings.Contains(address.Host, "$(") {
		return nil, errors.New("want an address that begins with http:// or https://")
	}
	return address, nil
}

var headerLine = regexp.MustCompile(`^([-\w.]+):([^\x00-\x08\x0a-\x1f\x7f]*)$`)

func parseHeader(word string) (header, error) {
	// A value from a Secret often ends in a newline.
	parts := headerLine.FindStringSubmatch(strings.TrimSpace(word))
	if parts == nil {
		return header{}, errors.New("want one line such as 'Accept: text/plain'")
	}
	return header{parts[1], strings.TrimSpace(parts[2])}, nil
}

// String leaves out the user and the query, which may be secret.
func (e *Endpoint) String() string {
	return (&url.URL{Scheme: e.URL.Scheme, Host: e.URL.Host, Path: e.URL.Path}).String()
}

// Get calls an address at the endpoint. It reads the files anew, since a kubelet replaces them.
func (e *Endpoint) Get(ctx context.Context, address *url.URL) (Answer, error) {
	request, err := e.newRequest(ctx, address)
	if err != nil {
		return Answer{}, err
	}
	client, err := e.newClient()
	if err != nil {
		return Answer{}, err
	}
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		// Its own text has the whole address.
		err = failure.Err
	}
	if err != nil {
		return Answer{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxBody))
	if err != nil {
		return Answer{}, fmt.Errorf("reading the answer: %w", err)
	}
	return Answer{response.StatusCode, body}, nil
}

func (e *Endpoint) newRequest(ctx context.Context, address *url.URL) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	for _, h := range e.headers {
		request.Header.Add(h.name, h.value)
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	if e.tokenFile != "" {
		token, err := os.ReadFile(e.tokenFile)
		if err != nil {
			return nil, fmt.Errorf("--token-file: %w", err)
		}
		request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(string(token)))
	}
	return request, nil
}

func (e *Endpoint) newClient() (*http.Client, error) {
	// A connection that is kept would stay with one pod of a Service, and outlive a NetworkPolicy.
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}
	if e.caFile != "" {
		authorities, err := os.ReadFile(e.caFile)
		if err != nil {
			return nil, fmt.Errorf("--ca-file: %w", err)
		}
		transport.TLSClientConfig = &tls.Config{RootCAs: x509.NewCertPool()}
		if !transport.TLSClientConfig.RootCAs.AppendCertsFromPEM(authorities) {
			return nil, fmt.Errorf("--ca-file: %s has no certificate", e.caFile)
		}
	}
	// A redirect could take the headers elsewhere, or make a sign-in page pass for the service.
	return &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}, nil
}

// DescribeStatus is as in "status 503 Service Unavailable". It has no word of the server's own.
func (a Answer) DescribeStatus() string {
	return strings.TrimSpace(fmt.Sprintf("status %d %s", a.Status, http.StatusText(a.Status)))
}
