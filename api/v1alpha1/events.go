package v1alpha1

// Labels of a RunRequest that the relay has made for an event.
const (
	// LabelEvent is a digest of the engine's name and of the alert or the CloudEvent. Such a request is kept for 30 days.
	LabelEvent = "runengine.dev/event"
	// LabelFiringSince tells the firings of one alert apart. It is the alert's startsAt, in milliseconds since 1970.
	LabelFiringSince = "runengine.dev/firing-since"
	// LabelReceived is when the relay made the request, in seconds since 1970, since no selector takes a creationTimestamp.
	LabelReceived = "runengine.dev/received"
)
