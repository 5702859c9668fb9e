package follow

import "github.com/runengine/runengine/api/v1alpha1"

// logResult is what has come of one log, or of any of several.
type logResult struct{ exists, read, unread, askedRecord bool }

func (r *RunLog) resultOf(l *podLog) logResult {
	exists := l.started || l.output != ""
	if r.Container != "" {
		exists = l.chosen != nil && l.chosen.started
	}
	return logResult{
		exists: exists || l.fromRecord, askedRecord: l.askedRecord,
		read:   l.fromRecord || l.copier != nil && l.err == nil || l.shown.size > 0,
		unread: l.err != nil && !logGone(l.err) && !l.fromRecord,
	}
}

func (a logResult) or(b logResult) logResult {
	return logResult{a.exists || b.exists, a.read || b.read, a.unread || b.unread, a.askedRecord || b.askedRecord}
}

func (r *RunLog) resultOfAll(logs []*podLog) logResult {
	result := r.ofForgotten
	for _, l := range logs {
		result = result.or(r.resultOf(l))
	}
	return result
}

// RecordUsed is the record in which a log was looked for, if any.
func (r *RunLog) RecordUsed() *v1alpha1.RunRecord {
	if r.resultOfAll(r.logs.all).askedRecord {
		return r.records.latest.Load()
	}
	return nil
}

// Unread reports whether an error has kept back a log which may still exist.
func (r *RunLog) Unread() bool {
	return r.resultOfAll(r.logs.all).unread
}

// Read reports whether any log has come from a pod or from the record.
func (r *RunLog) Read() bool {
	return r.resultOfAll(r.logs.all).read
}

// Exists reports whether a selected pod of the run has had anything to show.
func (r *RunLog) Exists(run int32) bool {
	return r.resultOfAll(r.selected(run)).exists
}
