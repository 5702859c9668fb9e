package v1alpha1

// MessageParts make up an engine's message: the text, then the notes, and last the
// message of the condition RequestFailing.
type MessageParts struct {
	// text explains the reason.
	// +optional
	Text string `json:"text,omitempty"`

	// notes are remarks that follow it for as long as they hold.
	// +listType=atomic
	// +optional
	Notes []string `json:"notes,omitempty"`
}
