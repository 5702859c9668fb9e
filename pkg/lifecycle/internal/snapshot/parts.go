package snapshot

// Parts has at most one value of each type. A feature keeps what is its own in a type of its
// own, so no other package can reach that, and none has to name it.
type Parts []any

// Get returns the part of that type, or its zero value.
func Get[T any](parts Parts) (part T) {
	if own := find[T](parts); own != nil {
		return *own
	}
	return part
}

// Edit is for effects and observers. It adds the part if there is none.
func Edit[T any](parts *Parts) *T {
	own := find[T](*parts)
	if own == nil {
		own = new(T)
		*parts = append(*parts, own)
	}
	return own
}

func find[T any](parts Parts) *T {
	for _, part := range parts {
		if own, ok := part.(*T); ok {
			return own
		}
	}
	return nil
}
