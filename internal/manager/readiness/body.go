package readiness

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/internal/model/text"
)

const (
	messageTimeout     = "the probe's endpoint does not answer in time"
	messageRefused     = "the probe's port refuses connections"
	messageUnreachable = "the probe's endpoint cannot be reached through the API server"
	messageForbidden   = "it is not inspected, because the manager may not get pods/proxy"
	messageOther       = "the probe's answer names no failing check"

	maxNames      = 5
	maxNameLength = 48
)

// health covers MicroProfile Health and Spring Boot Actuator.
type health struct {
	Status string `json:"status"`
	Checks []struct {
		Name   string `json:"name"`
		Status string `json:"status"`
		// State is MicroProfile 1's name for Status.
		State string `json:"state"`
	} `json:"checks"`
	Components map[string]health `json:"components"`
}

// interpret publishes nothing of the body but the names of failing checks.
func interpret(status int, body []byte) string {
	// The API server may answer by itself.
	var own metav1.Status
	if json.Unmarshal(body, &own) == nil && own.Kind == "Status" {
		switch {
		case status == http.StatusForbidden:
			return messageForbidden
		case strings.Contains(own.Message, "connection refused"):
			return messageRefused
		}
		return messageUnreachable
	}
	var answer health
	if json.Unmarshal(body, &answer) != nil {
		return messageOther
	}
	names := answer.failing("")
	if len(names) == 0 {
		return messageOther
	}
	slices.Sort(names)
	return "failing checks: " + text.List(names, maxNames)
}

func (h health) failing(prefix string) []string {
	var names []string
	for _, check := range h.Checks {
		if down(check.Status) || down(check.State) {
			names = append(names, text.Line(prefix+check.Name, maxNameLength))
		}
	}
	for name, component := range h.Components {
		name = text.Line(prefix+name, maxNameLength)
		if parts := component.failing(name + "/"); len(parts) > 0 {
			names = append(names, parts...)
		} else if down(component.Status) {
			names = append(names, name)
		}
	}
	return names
}

func down(status string) bool {
	return status == "DOWN" || status == "OUT_OF_SERVICE"
}
