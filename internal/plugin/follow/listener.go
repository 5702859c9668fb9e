// Package follow stays with one run of one engine until it has ended, and passes its
// log and its news to a Listener. It only reads from the cluster, and prints nothing.
package follow

import (
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Listener shows a run to a person. It is called from several goroutines, and with text
// from the cluster that it must make safe to show.
type Listener interface {
	// RunnerLine and TeardownLine get each line of a log once. The last may lack its newline.
	RunnerLine(line []byte)
	TeardownLine(line []byte)
	// News says what the run is doing, or what it waits for.
	News(phase v1alpha1.Phase, message string)
	// Progress is called several times a second.
	Progress(phase v1alpha1.Phase, elapsed time.Duration)
	Note(message string)
	Warn(message string)
	// WarnOf names something that the following has to do without, and the cause.
	WarnOf(problem string, cause error)
	// Quote gets output that belongs to the note or warning before it.
	Quote(output string)
}

// phaseWaiting stands for the phase of a run that the status does not show yet.
const phaseWaiting v1alpha1.Phase = "Waiting"
