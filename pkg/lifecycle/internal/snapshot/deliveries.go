package snapshot

// SinkNamespaces has, for each of the manager's sinks, the patterns of the namespaces that may use it.
type SinkNamespaces map[string][]string

// Delivery is one notification on its way to one sink.
type Delivery struct {
	ID, Sink string
}

// Deliveries has those of an engine that this process has something to say about.
type Deliveries map[Delivery]DeliveryProgress

// DeliveryProgress is zero while nothing has gone wrong or right.
type DeliveryProgress struct {
	// Over is true once no try follows: the sink has taken it, unless there is a problem.
	Over    bool
	Problem string
}
