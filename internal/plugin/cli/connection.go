package cli

import (
	"net/url"

	"github.com/spf13/pflag"

	"github.com/runengine/runengine/internal/plugin/describe"
)

// repeatedFlags lacks --token, --username and --password: a suggested command ends up in tickets and in CI logs.
var repeatedFlags = []string{
	"kubeconfig", "context", "cluster", "server", "tls-server-name", "certificate-authority", "insecure-skip-tls-verify",
	"user", "client-certificate", "client-key", "as", "as-uid", "as-group", "as-user-extra",
}

// connectionIn has those that were given.
func connectionIn(flags *pflag.FlagSet) (given describe.Connection) {
	for _, name := range repeatedFlags {
		if !flags.Changed(name) {
			continue
		}
		value := flags.Lookup(name).Value
		values := []string{value.String()}
		if several, isList := value.(pflag.SliceValue); isList {
			values = several.GetSlice()
		}
		for _, value := range values {
			if name == "server" {
				value = withoutCredentials(value)
			}
			given = given.With(name, value)
		}
	}
	return given
}

// withoutCredentials also takes an address with no scheme, as kubectl does.
func withoutCredentials(server string) string {
	for _, prefix := range []string{"", "//"} {
		if address, err := url.Parse(prefix + server); err == nil && address.Host != "" {
			address.User, address.RawQuery = nil, ""
			return address.String()[len(prefix):]
		}
	}
	return "SERVER"
}
