package event

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/runengine/runengine/internal/model/text"
)

// Alertmanager is the format of its webhook. Each firing alert is an event.
var Alertmanager = Format{
	Name:   "alertmanager",
	Read:   readAlerts,
	fields: []string{"labels.", "annotations.", "fingerprint", "startsAt", "generatorURL"},
}

type webhook struct {
	// Alerts are decoded one by one, so that a malformed one costs no other its run.
	Alerts          []json.RawMessage `json:"alerts"`
	TruncatedAlerts uint64            `json:"truncatedAlerts"`
}

type alert struct {
	Status       string            `json:"status"`
	Labels       map[string]string `json:"labels"`
	Annotations  map[string]string `json:"annotations"`
	StartsAt     time.Time         `json:"startsAt"`
	GeneratorURL string            `json:"generatorURL"`
	Fingerprint  string            `json:"fingerprint"`
}

func readAlerts(_ http.Header, body []byte, mapping Mapping) ([]Event, error) {
	var call webhook
	if err := json.Unmarshal(body, &call); err != nil {
		return nil, fmt.Errorf("the body is not the JSON of Alertmanager's webhook: %w", err)
	}
	if call.Alerts == nil {
		return nil, errors.New(`the body is not the JSON of Alertmanager's webhook: it has no "alerts"`)
	}
	if err := checkCount(len(call.Alerts)); err != nil {
		return nil, err
	}
	var events []Event
	if call.TruncatedAlerts > 0 {
		events = append(events, Event{
			Description: "The rest of the group",
			Problem:     fmt.Errorf("the sender has left out %d of its alerts: set the webhook's max_alerts to 0", call.TruncatedAlerts),
		})
	}
	for i, encoded := range call.Alerts {
		var a alert
		err := json.Unmarshal(encoded, &a)
		if a.Status == "resolved" {
			continue
		}
		if problem := cmp.Or(err, a.check()); problem != nil {
			events = append(events, Event{Description: fmt.Sprintf("Alert %d of the group", i+1), Problem: problem})
			continue
		}
		events = append(events, a.event(mapping))
	}
	return events, nil
}

func (a alert) check() error {
	switch {
	case a.Status != "firing":
		return errors.New("its status is neither firing nor resolved")
	case a.Fingerprint == "":
		return errors.New("it has no fingerprint, by which a repeat is known")
	case a.StartsAt.Unix() <= 0:
		return errors.New("it has no startsAt, by which a repeat is known")
	}
	return nil
}

func (a alert) event(mapping Mapping) Event {
	name := cmp.Or(text.Line(a.Labels["alertname"], maxQuoted), "with no name")
	e := Event{
		Identity: []string{"alert", a.Fingerprint},
		// Alertmanager's own API keeps no more than that.
		FiringSince: a.StartsAt.UTC().Truncate(time.Millisecond),
		Time:        a.StartsAt,
		Description: fmt.Sprintf("Alert %s (%s), firing since %s", name, text.Line(a.Fingerprint, maxQuoted), text.Time(a.StartsAt)),
	}
	e.Values, e.Problem = mapping.values(a.field)
	return e
}

func (a alert) field(field string) (value string, found bool) {
	switch kind, name, _ := strings.Cut(field, "."); kind {
	case "labels":
		value, found = a.Labels[name]
	case "annotations":
		value, found = a.Annotations[name]
	case "fingerprint":
		value, found = a.Fingerprint, true
	case "startsAt":
		value, found = text.Time(a.StartsAt), true
	case "generatorURL":
		value, found = a.GeneratorURL, a.GeneratorURL != ""
	}
	return value, found
}
