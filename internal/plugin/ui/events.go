package ui

import (
	"encoding/json"
	"fmt"
	"net/http"
)

// eventStream is an answer of server-sent events. A browser connects again when it ends.
type eventStream struct{ w http.ResponseWriter }

func beginEvents(w http.ResponseWriter) (eventStream, error) {
	w.Header().Set("Content-Type", "text/event-stream")
	stream := eventStream{w}
	return stream, stream.write("retry: 1000\n\n")
}

func (s eventStream) write(event string) error {
	if _, err := fmt.Fprint(s.w, event); err != nil {
		return err
	}
	return http.NewResponseController(s.w).Flush()
}

// sendEvent sends JSON, so that no line break in the data can end the event.
func sendEvent[Data any](s eventStream, name string, data Data) error {
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	return s.write(fmt.Sprintf("event: %s\ndata: %s\n\n", name, encoded))
}
