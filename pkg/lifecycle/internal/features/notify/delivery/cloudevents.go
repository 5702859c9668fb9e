package delivery

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/problem"
)

// cloudEventsType makes it an event in structured mode: the attributes are in the body.
const cloudEventsType = "application/cloudevents+json; charset=utf-8"

type cloudEvent struct {
	SpecVersion     string    `json:"specversion"`
	ID              string    `json:"id"`
	Source          string    `json:"source"`
	Type            string    `json:"type"`
	Subject         string    `json:"subject"`
	Time            time.Time `json:"time"`
	DataContentType string    `json:"datacontenttype"`
	Data            eventData `json:"data"`
}

type eventData struct {
	Occasion  v1alpha1.Occasion `json:"occasion"`
	Namespace string            `json:"namespace"`
	Engine    string            `json:"engine"`
	EngineUID types.UID         `json:"engineUID"`
	Run       int32             `json:"run,omitempty"`
	Request   string            `json:"request,omitempty"`
	Reason    v1alpha1.Reason   `json:"reason"`
	Message   string            `json:"message"`
	ExitCode  *int32            `json:"exitCode,omitempty"`
	// These are only for AwaitingApproval. No value is cut, since a program may decide by it.
	Parameters map[string]string `json:"parameters,omitempty"`
	Continue   *bool             `json:"continue,omitempty"`
}

func dataOf(m message) eventData {
	data := eventData{
		Occasion: m.Occasion, Namespace: m.engine.Namespace, Engine: m.engine.Name, EngineUID: m.engineUID,
		Run: m.Run, Request: m.Request, Reason: m.Reason, Message: m.Message, ExitCode: m.ExitCode,
	}
	if m.Proposal != nil {
		data.Parameters, data.Continue = map[string]string{}, &m.Proposal.Continues
		for _, value := range m.Proposal.Values {
			data.Parameters[value.Name] = value.Text
		}
	}
	return data
}

func asCloudEvent(m message) cloudEvent {
	subject := fmt.Sprintf("runs/%d", m.Run)
	switch {
	case m.Occasion == v1alpha1.OccasionAwaitingApproval || m.Occasion == v1alpha1.OccasionRejected:
		subject = "runrequests/" + m.Request
	case problem.Cause(m.Reason).OfSchedule():
		subject = "schedule"
	case m.Run == 0:
		subject = "engine"
	}
	return cloudEvent{
		SpecVersion: "1.0", ID: m.ID, Type: "dev.runengine." + string(m.Occasion), Subject: subject, Time: m.Time.UTC(),
		// No API version, so that it stays the same for an engine's whole life.
		Source:          fmt.Sprintf("/apis/%s/namespaces/%s/runengines/%s", v1alpha1.GroupVersion.Group, m.engine.Namespace, m.engine.Name),
		DataContentType: "application/json",
		Data:            dataOf(m),
	}
}
