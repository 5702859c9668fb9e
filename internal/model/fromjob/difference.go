package fromjob

// Difference is something that an engine does otherwise than the Job that it was made from.
type Difference struct {
	// Field is the path below the Job's spec, or one that begins with metadata.
	Field string
	// Instead says what the engine does.
	Instead string
}

func (d Difference) String() string {
	return d.Field + ": " + d.Instead
}

// Differences is empty if the translation is faithful.
type Differences []Difference

func (d *Differences) addIf(applies bool, field, instead string) {
	if applies {
		*d = append(*d, Difference{field, instead})
	}
}
