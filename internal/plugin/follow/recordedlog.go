package follow

import (
	"bytes"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
)

// placeBytes is enough of the text before a place to tell it from others.
const placeBytes = 256

// shownText is how far a log has been passed on.
type shownText struct {
	size int64
	end  []byte
}

func (s *shownText) add(line []byte) {
	s.size += int64(len(line))
	s.end = append(s.end[:0], line[max(len(line)-placeBytes, 0):]...)
}

// restOf is the part of a recorded log that has not been shown. It reports false if the place cannot be found in it.
func (s shownText) restOf(whole []byte, gap *v1alpha1.LogGap) ([]byte, bool) {
	place := s.size
	if gap != nil && place > int64(gap.Offset) {
		if gap.Offset < 0 || int(gap.Offset) >= len(whole) {
			return nil, false
		}
		intoTail := place - int64(gap.Offset) - gap.Bytes
		if intoTail <= 0 {
			return whole[gap.Offset:], true
		}
		// The line that marks the gap may begin with a line break of its own.
		_, tail, _ := bytes.Cut(whole[gap.Offset+1:], []byte("\n"))
		whole, place = tail, intoTail
	}
	if place > int64(len(whole)) || !bytes.HasSuffix(whole[:place], s.end[max(int64(len(s.end))-place, 0):]) {
		return nil, false
	}
	return whole[place:], true
}

// holdsNothing is true of a log that could not be read, and has at most the line that marks its gap.
func holdsNothing(log *v1alpha1.RecordedLog, whole []byte) bool {
	_, tail, _ := bytes.Cut(whole, []byte("\n"))
	return log.Problem != "" && (len(whole) == 0 || log.Gap != nil && log.Gap.Offset == 0 && len(tail) == 0)
}

// recordedLogOf finds the log of a pod's container, or of its runner if none is named. If the pod
// went before any was read, it finds the entry that says so.
func recordedLogOf(record *v1alpha1.RunRecord, pod, container string) *v1alpha1.RecordedLog {
	if record == nil {
		return nil
	}
	i := slices.IndexFunc(record.Logs, func(log v1alpha1.RecordedLog) bool {
		return log.Pod == pod && (log.Container == container || log.Container == "" || container == "" && log.Main)
	})
	if i < 0 {
		return nil
	}
	return &record.Logs[i]
}
