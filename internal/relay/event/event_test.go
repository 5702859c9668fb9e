package event

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/testing/expect"
)

const (
	firing = `{"status": "firing", "fingerprint": "f1", "startsAt": "2027-01-02T03:04:05.678912+01:00", "generatorURL": "http://prometheus",
		"labels": {"alertname": "StaleIndex", "tenant": "acme", "k8s.pod": "", "text": "\"'$(X)\n<b>\u001b[2J"}, "annotations": {"summary": "Stale"}}`
	structured = `{"specversion": "1.0", "id": "1", "source": "/a", "type": "t", "subject": "s", "retries": 3, "urgent": true, "none": null`
)

func contentType(value string) http.Header { return http.Header{"Content-Type": {value}} }

var (
	asStructured = contentType("application/cloudevents+json; charset=utf-8")
	asBatch      = contentType("application/cloudevents-batch+json")
)

func asBinary(more ...string) http.Header {
	header := contentType("application/json")
	pairs := append([]string{"ce-specversion", "1.0", "ce-id", "1", "ce-source", "/a", "ce-type", "t"}, more...)
	for i := 0; i < len(pairs); i += 2 {
		header.Set(pairs[i], pairs[i+1])
	}
	return header
}

func group(alerts ...string) string { return `{"alerts": [` + strings.Join(alerts, ",") + `]}` }

// outcome has the value of V, or the problem, for each event.
func outcome(format Format, field string, header http.Header, body string) string {
	events, err := format.Read(header, []byte(body), Mapping{"V": field})
	if err != nil {
		return "error: " + err.Error()
	}
	var parts []string
	for _, e := range events {
		if e.Problem != nil {
			parts = append(parts, "problem: "+e.Problem.Error())
		} else {
			parts = append(parts, "="+e.Values["V"])
		}
	}
	return strings.Join(parts, " | ")
}

func TestAlertsGiveTheirFields(t *testing.T) {
	for field, want := range map[string]string{
		"labels.tenant":       "=acme",
		"labels.k8s.pod":      "=",
		"labels.text":         "=\"'$(X)\n<b>\x1b[2J",
		"annotations.summary": "=Stale",
		"fingerprint":         "=f1",
		"startsAt":            "=2027-01-02T02:04:05Z",
		"generatorURL":        "=http://prometheus",
		"text:labels.tenant":  "=labels.tenant",
		"text:":               "=",
		"text:\xff1":          "problem: its value for parameter V is not UTF-8",
		"labels.summary":      "problem: it has no labels.summary, which parameter V is taken from",
	} {
		expect.Equal(t, field, outcome(Alertmanager, field, nil, group(firing)), want)
	}
}

func TestABadAlertCostsNoOtherItsRun(t *testing.T) {
	changed := func(from, to string) string { return strings.Replace(firing, from, to, 1) }
	for body, want := range map[string]string{
		group(changed(`"firing"`, `"resolved"`), firing):     "=acme",
		group(changed(`"firing"`, `"pending"`), firing):      "problem: its status is neither firing nor resolved | =acme",
		group(changed(`"f1"`, `""`), firing):                 "problem: it has no fingerprint, by which a repeat is known | =acme",
		group(changed(`"startsAt"`, `"endsAt"`), firing):     "problem: it has no startsAt, by which a repeat is known | =acme",
		`{"truncatedAlerts": 4, "alerts": [` + firing + `]}`: "problem: the sender has left out 4 of its alerts: set the webhook's max_alerts to 0 | =acme",
		group():                 "",
		`{"receiver": "other"}`: `error: the body is not the JSON of Alertmanager's webhook: it has no "alerts"`,
		group(strings.Repeat("{},", 1000) + "{}"): "error: the call has 1001 events, and the limit is 1000: send them in smaller groups",
	} {
		expect.Equal(t, text.Line(body, 200), outcome(Alertmanager, "labels.tenant", nil, body), want)
	}
	expect.Contains(t, "a label that is a number", outcome(Alertmanager, "labels.tenant", nil, group(changed(`"acme"`, "7"), firing)), "problem: json: cannot unmarshal number", "| =acme")
}

func TestCloudEventsGiveTheirFieldsInEachMode(t *testing.T) {
	const data = `{"tenant": "a\n$(X)", "id": 9007199254740993, "price": 1.10, "dry": false, "none": null, "items": [{"name": "<b>"}]}`
	missing := func(field string) string { return "problem: it has no " + field + ", which parameter V is taken from" }
	for field, want := range map[string]string{
		"attributes.subject": "=s", "attributes.retries": "=3", "attributes.urgent": "=true", "attributes.none": missing("attributes.none"),
		"data.tenant": "=a\n$(X)", "data.id": "=9007199254740993", "data.price": "=1.10", "data.dry": "=false",
		"data.items.0.name": "=<b>", "data.items": `=[{"name":"<b>"}]`, "attributes.data": missing("attributes.data"),
		"data.none": missing("data.none"), "data.items.1": missing("data.items.1"), "data.items.-1": missing("data.items.-1"), "data.tenant.x": missing("data.tenant.x"),
	} {
		whole := structured + `, "data": ` + data + "}"
		expect.Equal(t, "binary "+field, outcome(CloudEvents, field, asBinary("ce-subject", "s", "ce-retries", "3", "ce-urgent", "true"), data), want)
		expect.Equal(t, "structured "+field, outcome(CloudEvents, field, asStructured, whole), want)
		expect.Equal(t, "batched "+field, outcome(CloudEvents, field, asBatch, "["+whole+"]"), want)
	}
}

func TestCloudEventsThatAreOddOrBroken(t *testing.T) {
	const isNone = "error: the call is no CloudEvent: "
	for _, row := range []struct {
		header            http.Header
		field, body, want string
	}{
		{asBinary("content-type", "text/plain"), "data", "plain text", "=plain text"},
		{asBinary("ce-subject", "a%2Fb 100%"), "attributes.subject", "", "=a%2Fb 100%"},
		{asStructured, "data", structured + `, "data": "plain text"}`, "=plain text"},
		{asStructured, "data.a", structured + `, "data_base64": "eyJhIjoxfQ=="}`, "=1"},
		{asBinary(), "data", "", "problem: it has no data, which parameter V is taken from"},
		{asBinary(), "data.a", `{"a": 1} x`, "problem: it has no data.a, which parameter V is taken from"},
		{asBinary(), "data", "\xfftrue", "problem: its value for parameter V is not UTF-8"},
		{asBatch, "attributes.id", `[{"specversion": "1.0"}, ` + structured + "}]", "problem: it has no id | =1"},
		{asBatch, "data", "[" + strings.Repeat("0,", 1000) + "0]", "error: the call has 1001 events, and the limit is 1000: send them in smaller groups"},
		{asBinary("ce-specversion", "0.3"), "data", "", isNone + "its specversion is not 1.0"},
		{asBinary("ce-source", ""), "data", "", isNone + "it has no source"},
		{asBinary("ce-id", "\xff"), "data", "", isNone + "its id is not UTF-8"},
		{asBinary("ce-time", "noon"), "data", "", isNone + "its time is not in the form of RFC 3339"},
		{contentType("application/json"), "data", "{}", isNone + "it has neither the header ce-specversion nor the Content-Type application/cloudevents+json"},
	} {
		expect.Equal(t, fmt.Sprint(row.header, text.Line(row.body, 200)), outcome(CloudEvents, row.field, row.header, row.body), row.want)
	}
}

func TestACloudEventHasItsTime(t *testing.T) {
	events, err := CloudEvents.Read(asBinary("ce-time", "2027-01-02T03:04:05Z"), nil, nil)
	expect.NoError(t, err)
	expect.Equal(t, "the time", text.Time(events[0].Time), "2027-01-02T03:04:05Z")
}

func TestAMistakenQueryIsRefusedAndNotQuoted(t *testing.T) {
	mapping, err := Alertmanager.ParseMapping("TENANT=labels.tenant&DRY=text:a%26b")
	expect.NoError(t, err)
	expect.Equal(t, "the mapping", mapping, Mapping{"TENANT": "labels.tenant", "DRY": "text:a&b"})
	var many []string
	for i := range 33 {
		many = append(many, fmt.Sprintf("P%d=text:", i))
	}
	for query, want := range map[string]string{
		"access_token=secret":         "use labels.NAME, annotations.NAME, fingerprint, startsAt, generatorURL or text:VALUE",
		"A=data.secret":               "parameter A from no known field",
		"A=labels.":                   "parameter A from no known field",
		"A=labels.a&A=labels.secret":  "parameter A more than once",
		"secret.secret":               "as in TENANT=labels.tenant",
		"A=labels.a;B=labels.secret%": "the query is not valid",
		strings.Join(many, "&"):       "the limit is 32",
	} {
		_, err := Alertmanager.ParseMapping(query)
		if got := fmt.Sprint(err); !strings.Contains(got, want) || strings.Contains(got, "secret") {
			t.Errorf("%s gives %q, want %q and no value", query, got, want)
		}
	}
}

func FuzzAnyBodyGivesEventsThatARequestCanHold(f *testing.F) {
	long := strings.Repeat("<\u202e", 200)
	f.Add("A=labels.text&B=startsAt", "", group(firing, "7", strings.NewReplacer("StaleIndex", long, "f1", long).Replace(firing)))
	f.Add("A=data.a.0&B=attributes.retries", "", structured+`, "data": {"a": [1e400]}}`)
	f.Add("A=data", "", "["+structured+`, "data_base64": "/w=="}, null]`)
	f.Add("A=attributes.id", long, `{"a": "\ud800"}`)
	f.Fuzz(func(t *testing.T, query, attribute, body string) {
		for _, format := range Formats {
			mapping, _ := format.ParseMapping(query) // With none, the body is still read.
			for _, header := range []http.Header{asStructured, asBatch, asBinary("ce-id", attribute, "ce-source", attribute, "ce-type", attribute)} {
				events, _ := format.Read(header, []byte(body), mapping)
				for _, e := range events {
					if utf8.RuneCountInString(e.Description) > 256 || e.Description != text.Printable(e.Description) || strings.Contains(e.Description, "\n") {
						t.Errorf("the description is no reason: %q", e.Description)
					}
					if e.Problem == nil && (len(e.Identity) < 2 || len(e.Values) != len(mapping) || !e.FiringSince.IsZero() && e.FiringSince.UnixMilli() <= 0) {
						t.Errorf("it has no problem, and is not whole: %+v", e)
					}
					for name, value := range e.Values {
						if !utf8.ValidString(value) {
							t.Errorf("%s is %q, which a request would take for JSON", name, value)
						}
					}
				}
			}
		}
	})
}
