package follow

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// logCursor is a place in a log. A stream can be reopened only at a whole second, and
// the times of stdout and stderr interleave out of order, so the place is a line:
// the last one written, known by its time and by how many in a row had that time.
type logCursor struct {
	last   time.Time
	ties   int
	newest time.Time
	// behind is how many of those ties a reopened stream has yet to repeat.
	behind int
}

// rewind prepares for a new stream, and returns the time at which to open it.
func (c *logCursor) rewind() *metav1.Time {
	if c.behind = c.ties; c.ties == 0 {
		return nil
	}
	return &metav1.Time{Time: c.last.Add(-time.Second)}
}

// advance takes the time of a stream's next line, and says whether that is new and not a repeat.
// placeLost is true if the place has vanished, because the node rotated the log.
func (c *logCursor) advance(stamp time.Time) (isNew, placeLost bool) {
	if c.behind > 0 {
		if stamp.Equal(c.last) {
			c.behind--
		}
		if !stamp.After(c.newest) {
			return false, false
		}
		c.behind, placeLost = 0, true
	}
	if !stamp.Equal(c.last) {
		c.last, c.ties = stamp, 0
	}
	c.ties++
	if stamp.After(c.newest) {
		c.newest = stamp
	}
	return true, placeLost
}
