package sinks

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const (
	address = "https://127.0.0.1:1/s3cret?a=b&c=d"
	item    = "- name: ops\n  url: " + address + "\n  format: Slack\n  namespaces: [shop, \"team-*\"]\n"
	plain   = "sinks:\n" + item
)

func edited(from, to string) string {
	return strings.Replace(plain, from, to, 1)
}

func TestFilesAreReadAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(plain, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	asJSON := "{\n\t\"sinks\": [\n\t\t{\"name\":\"ops\",\t\"url\": \"" + address + "\", \"format\": \"Slack\", \"namespaces\": [\"shop\", \"team-*\"]}\n\t]\n}"
	for name, file := range map[string]string{
		"plain":                    plain,
		"a bare list":              item,
		"no last line break":       strings.TrimSpace(plain),
		"CRLF":                     strings.ReplaceAll(plain, "\n", "\r\n"),
		"a byte order mark":        "\ufeff" + plain,
		"UTF-16, from PowerShell":  utf16,
		"comments and empty parts": "# ours\n---\n---\nsinks: []\n---\n" + plain + "---\n# the end\n",
		"a URL in a block":         edited("url: ", "url: |\n    "),
		"an alias":                 edited("[shop, \"team-*\"]", "[&first shop, \"team-*\"]") + "---\nsinks: &none []\n",
		"JSON with tabs":           asJSON,
		"JSON with escapes":        strings.NewReplacer("/", `\/`, "&", `\u0026`).Replace(asJSON),
	} {
		got, err := Read(strings.NewReader(file))
		if diff := cmp.Diff([]Sink{{Name: "ops", URL: address, Format: Slack, Namespaces: []string{"shop", "team-*"}}}, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestSinksCanShareAListOfNamespaces(t *testing.T) {
	got, err := Read(strings.NewReader(edited("[shop,", "&ours [123,") + "- {name: b, url: \"" + address + "\", format: CloudEvents, namespaces: *ours}"))
	if err != nil || !cmp.Equal(got[1].Namespaces, []string{"123", "team-*"}) {
		t.Errorf("got %v and %v", got, err)
	}
}

func TestASinkCanHaveItsOwnAuthority(t *testing.T) {
	server := httptest.NewTLSServer(http.NotFoundHandler())
	defer server.Close()
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	if got, err := Read(strings.NewReader(plain + fmt.Sprintf("  ca: %q", certificate))); err != nil || got[0].CA == nil {
		t.Errorf("got %v and %v", got, err)
	}
}

func TestASinkCanHaveAProxy(t *testing.T) {
	const proxy = "http://user:s3cret@127.0.0.1:1"
	if got, err := Read(strings.NewReader(plain + "  proxy: |\n    " + proxy + "\n")); err != nil || got[0].Proxy != proxy {
		t.Errorf("got %v and %v", got, err)
	}
}

func TestAMistakeIsNamedWithItsLineAndWithoutTheURL(t *testing.T) {
	many := "sinks:\n"
	for i := range maxSinks + 1 {
		many += fmt.Sprintf("- {name: s%d, url: %q, format: Slack, namespaces: [a]}\n", i, address)
	}
	for file, want := range map[string]string{
		"":                                         `line 1: the file has no list of sinks`,
		"sinks:\n":                                 `line 1: the file has no list of sinks`,
		address:                                    `line 1: expected a list`,
		"sinks:\n  name: ops":                      `line 2: expected a list`,
		"sinks:\n- " + address:                     `line 2: expected a sink`,
		"apiVersion: v1\nkind: Secret":             `line 1: unknown field "apiVersion"; expected sinks`,
		edited("url:", "URL:"):                     `line 3: unknown field "URL"`,
		edited("url: "+address, address+": x"):     `line 3: unknown field;`,
		edited("  format: Slack\n", ""):            `line 2: the sink has no format`,
		edited(" "+address, ""):                    `line 2: the sink has no url`,
		edited("ops", address):                     `line 2: a name has`,
		edited("Slack", address):                   `line 4: the format is`,
		edited("shop", `"`+address+`"`):            `line 5: expected a namespace's name`,
		edited("https://", ""):                     `line 3: a url begins`,
		edited("https", "file"):                    `line 3: a url begins`,
		edited(":1/", ":port/"):                    `line 3: a url begins`,
		edited("?a", " a"):                         `line 3: a url begins`,
		edited(address, "["+`"`+address+`"]`):      `line 3: a url begins`,
		edited(`[shop, "team-*"]`, "shop"):         `line 5: namespaces is a list`,
		edited(`[shop, "team-*"]`, "[]"):           `line 5: namespaces is a list`,
		edited(`"team-*"`, "*"):                    `line 5: put quotes`,
		edited(`"team-*"`, "*-s3cret"):             `line 5: put quotes`,
		edited("  url", "\turl"):                   `line 3: found a tab character`,
		edited("Slack", "Sl\xe4ck"):                `line 4: invalid`,
		edited("Slack", "Slack\x00"):               `line 4: control characters`,
		plain + " ca: x\n" + item:                  `line 6: did not find expected key`,
		"a: b: " + address:                         `line 1: mapping values`,
		plain + "  url: " + address:                `line 6: url is given twice`,
		plain + "  ca: " + address:                 `line 6: ca has no certificate`,
		plain + "  proxy: user:s3cret@127.0.0.1:1": `line 6: a proxy begins`,
		plain + "  proxy:":                         `line 6: a proxy begins`,
		plain + "---\n" + item:                     `line 7: an earlier sink has the same name`,
		many:                                       `line 1002: the file has more than 1000 sinks`,
		plain + strings.Repeat("#\n", maxFileSize): `larger than 1024 KiB`,
	} {
		if _, err := Read(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%.200q: got %v, want %q", file, err, want)
		}
	}
}

func TestASinkPrintsWithoutItsURL(t *testing.T) {
	sink := Sink{Name: "ops", URL: address, Proxy: address}
	encoded, err := json.Marshal(sink)
	if printed := fmt.Sprintf("%v %+v %#v %q %s", sink, sink, sink, sink.URL, encoded); err != nil || strings.Contains(printed, "s3cret") {
		t.Errorf("got %s and %v", printed, err)
	}
}
