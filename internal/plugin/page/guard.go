package page

import (
	"crypto/subtle"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// contentSecurityPolicy allows no inline script or style, and lets only the policy in dom.js make HTML of text.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types server"

// maxFormBytes is above what a request's values and reason take when they are encoded.
const maxFormBytes = 256 << 10

// guard stands before every route. The token is the first part of the path and not a cookie,
// since a browser sends a cookie to every port of a host.
type guard struct {
	port     int
	token    string
	readOnly bool
	next     http.Handler
}

func (g guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range map[string]string{
		"Content-Security-Policy":      contentSecurityPolicy,
		"Cache-Control":                "no-store",
		"Referrer-Policy":              "no-referrer",
		"X-Content-Type-Options":       "nosniff",
		"Cross-Origin-Opener-Policy":   "same-origin",
		"Cross-Origin-Resource-Policy": "same-origin",
	} {
		w.Header().Set(name, value)
	}
	if refusal := g.refusal(r); refusal != "" {
		http.Error(w, refusal, http.StatusForbidden)
		return
	}
	if r.URL.Path == "/"+g.token {
		http.Redirect(w, r, r.URL.Path+"/", http.StatusFound)
		return
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	http.StripPrefix("/"+g.token, g.next).ServeHTTP(w, r)
}

func (g guard) refusal(r *http.Request) string {
	token, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	origin, changes := r.Header.Get("Origin"), r.Method != http.MethodGet && r.Method != http.MethodHead
	switch {
	case !g.isOwnHost(r.Host):
		return "This page is served only as 127.0.0.1 or localhost, on its own port."
	case (changes || origin != "") && origin != "http://"+r.Host:
		return "Only the page itself may make this request."
	case subtle.ConstantTimeCompare([]byte(token), []byte(g.token)) != 1:
		return "Open the whole address that kubectl runengine ui has printed. It changes with each start."
	case changes && g.readOnly:
		return readOnlyRefusal
	}
	return ""
}

// isOwnHost keeps out a site whose name has been made to resolve to loopback.
func (g guard) isOwnHost(host string) bool {
	name, port, hasPort := strings.Cut(host, ":")
	if !hasPort {
		port = "80"
	}
	return slices.Contains([]string{"127.0.0.1", "localhost"}, name) && port == strconv.Itoa(g.port)
}
