// Package sinks describes where notifications may go, and reads the manager's --sinks file.
package sinks

import "crypto/x509"

// Sink is an address that the administrator has given a name.
type Sink struct {
	// Name is what an engine's spec.notify refers to.
	Name   string
	URL    URL
	Format Format
	// Namespaces may use the sink. In each, * stands for any text.
	Namespaces []string
	// CA replaces the public certificate authorities, unless it is nil.
	CA *x509.CertPool
}

// Format is what a sink is sent.
type Format string

// The formats.
const (
	CloudEvents Format = "CloudEvents"
	Slack       Format = "Slack"
)

// URL is a secret, since whoever knows a webhook's can post to it. It prints and encodes as a placeholder.
type URL string

const hidden = "(hidden)"

// String is the placeholder.
func (URL) String() string { return hidden }

// GoString is the placeholder.
func (URL) GoString() string { return hidden }

// MarshalText is the placeholder.
func (URL) MarshalText() ([]byte, error) { return []byte(hidden), nil }
