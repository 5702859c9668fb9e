package event

import (
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/runengine/runengine/internal/model/text"
)

// CloudEvents is their HTTP binding, in its binary, structured and batched modes.
var CloudEvents = Format{
	Name:   "cloudevents",
	Read:   readCloudEvents,
	fields: []string{"attributes.", "data.", "data"},
}

type cloudEvent struct {
	attributes map[string]string
	// data is nil if there is none.
	data []byte
}

func readCloudEvents(header http.Header, body []byte, mapping Mapping) ([]Event, error) {
	// In the binary mode the type is the data's, and may be anything.
	mediaType, _, _ := mime.ParseMediaType(header.Get("Content-Type"))
	var one cloudEvent
	var err error
	switch {
	case mediaType == "application/cloudevents-batch+json":
		return readBatch(body, mapping)
	case mediaType == "application/cloudevents+json":
		one, err = readStructured(body)
	case header.Get("Ce-Specversion") != "":
		one, err = readBinary(header, body)
	default:
		err = errors.New("it has neither the header ce-specversion nor the Content-Type application/cloudevents+json")
	}
	if err != nil {
		return nil, fmt.Errorf("the call is no CloudEvent: %w", err)
	}
	return []Event{one.event(mapping)}, nil
}

func readBatch(body []byte, mapping Mapping) ([]Event, error) {
	var batch []json.RawMessage
	if err := json.Unmarshal(body, &batch); err != nil {
		return nil, fmt.Errorf("the body is no batch of CloudEvents: %w", err)
	}
	if err := checkCount(len(batch)); err != nil {
		return nil, err
	}
	events := make([]Event, len(batch))
	for i, encoded := range batch {
		one, err := readStructured(encoded)
		if err != nil {
			events[i] = Event{Description: fmt.Sprintf("Event %d of the batch", i+1), Problem: err}
			continue
		}
		events[i] = one.event(mapping)
	}
	return events, nil
}

// readBinary does not percent-decode headers, because the Go SDK does not encode them: a source with %2F would change.
func readBinary(header http.Header, body []byte) (cloudEvent, error) {
	c := cloudEvent{attributes: map[string]string{}}
	for key := range header {
		if name, isAttribute := strings.CutPrefix(strings.ToLower(key), "ce-"); isAttribute {
			c.attributes[name] = header.Get(key)
		}
	}
	if contentType := header.Get("Content-Type"); contentType != "" {
		c.attributes["datacontenttype"] = contentType
	}
	if len(body) > 0 {
		c.data = body
	}
	return c, c.check()
}

func readStructured(body []byte) (cloudEvent, error) {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(body, &members); err != nil {
		return cloudEvent{}, fmt.Errorf("it is no JSON object: %w", err)
	}
	c := cloudEvent{attributes: map[string]string{}}
	for name, encoded := range members {
		switch value, found := textOf(decodeJSON(encoded)); {
		case !found:
		case name == "data":
			c.data = []byte(value)
		case name != "data_base64":
			c.attributes[name] = value
		}
	}
	if encoded, found := members["data_base64"]; found && c.data == nil {
		if err := json.Unmarshal(encoded, &c.data); err != nil {
			return c, fmt.Errorf("its data_base64 cannot be read: %w", err)
		}
	}
	return c, c.check()
}

func (c cloudEvent) check() error {
	if c.attributes["specversion"] != "1.0" {
		return errors.New("its specversion is not 1.0")
	}
	for _, name := range []string{"id", "source", "type"} {
		switch value := c.attributes[name]; {
		case value == "":
			return fmt.Errorf("it has no %s", name)
		case !utf8.ValidString(value):
			return fmt.Errorf("its %s is not UTF-8", name)
		}
	}
	if _, err := c.time(); err != nil {
		return errors.New("its time is not in the form of RFC 3339")
	}
	return nil
}

func (c cloudEvent) time() (time.Time, error) {
	if c.attributes["time"] == "" {
		return time.Time{}, nil
	}
	return time.Parse(time.RFC3339, strings.ToUpper(c.attributes["time"]))
}

func (c cloudEvent) event(mapping Mapping) Event {
	quoted := func(name string) string { return text.Line(c.attributes[name], maxQuoted) }
	e := Event{
		Identity:    []string{"cloudevent", c.attributes["source"], c.attributes["id"]},
		Description: fmt.Sprintf("CloudEvent %s (%s) from %s", quoted("type"), quoted("id"), quoted("source")),
	}
	e.Time, _ = c.time() // It has been checked.
	document := sync.OnceValue(func() jsonValue { return decodeJSON(c.data) })
	e.Values, e.Problem = mapping.values(func(field string) (string, bool) {
		switch kind, name, _ := strings.Cut(field, "."); {
		case kind == "attributes":
			value, found := c.attributes[name]
			return value, found
		case name == "":
			return string(c.data), c.data != nil
		default:
			return textOf(member(document(), name))
		}
	})
	return e
}
