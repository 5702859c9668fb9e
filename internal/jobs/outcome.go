package jobs

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
)

// maxMessage bounds a condition's message, which can quote what a user wrote.
const maxMessage = 4096

// outcome is how a Job ends.
type outcome struct {
	complete        bool
	reason, message string
	// succeeded has the indexes of the workers that count as such.
	succeeded []int32
}

func failure(reason v1alpha1.Reason, sentences ...string) *outcome {
	return &outcome{reason: string(reason), message: text.Line(text.Paragraph(sentences...), maxMessage)}
}
