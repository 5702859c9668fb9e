package delivery

// Delivery is one notification on its way to one sink.
type Delivery struct {
	ID, Sink string
}

// Deliveries has those of an engine that this process has something to say about.
type Deliveries map[Delivery]Progress

// Progress is zero while nothing has gone wrong or right.
type Progress struct {
	// Over is true once no try follows: the sink has taken it, unless there is a problem.
	Over    bool
	Problem string
}
