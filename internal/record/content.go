package record

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	// MaxBytes bounds a record as JSON.
	MaxBytes = 768 << 10
	// MaxFilesBytes leaves room for logs beside the largest status.
	MaxFilesBytes = 320 << 10
	// MaxProblem bounds what is said of a log or of the files.
	MaxProblem = 512

	maxLogs = 64
	// serverBytes is room for what the API server adds, and for the lines that mark gaps.
	serverBytes = 8 << 10
)

// Content is what has been read from a run's pods.
type Content struct {
	Logs  []v1alpha1.RecordedLog
	Files *v1alpha1.RecordedFiles
}

// Add puts the content into a record. What is read again after a crash may be less than
// the record has, so only a log with a problem is replaced, and only by a better one.
func Add(record *v1alpha1.RunRecord, content Content) {
	for _, log := range content.Logs {
		switch i := slices.IndexFunc(record.Logs, func(had v1alpha1.RecordedLog) bool { return had.Pod == log.Pod && had.Container == log.Container }); {
		case i < 0:
			addLog(record, log)
		case record.Logs[i].Problem != "" && (log.Problem == "" || len(log.Data) > len(record.Logs[i].Data)):
			record.Logs[i] = log
		}
	}
	if files, had := content.Files, record.Files; files != nil && (had == nil || had.Attempt < files.Attempt || len(had.Data) == 0) {
		record.Files = files
	}
}

// addLog makes room by dropping the oldest of the least important logs.
func addLog(record *v1alpha1.RunRecord, log v1alpha1.RecordedLog) {
	if record.Logs = append(record.Logs, log); len(record.Logs) > maxLogs {
		i := max(0, slices.IndexFunc(record.Logs, func(log v1alpha1.RecordedLog) bool { return !log.Main }))
		record.Logs = slices.Delete(record.Logs, i, i+1)
		record.Status.OmittedLogs++
	}
}

// MarkLostLogs gives an entry to each of the manager's pods that ran, and of which nothing was read.
func MarkLostLogs(record *v1alpha1.RunRecord) {
	mark := func(pod, role string, attempt int32) {
		if pod != "" && record.Status.OmittedLogs == 0 && !slices.ContainsFunc(record.Logs, func(log v1alpha1.RecordedLog) bool { return log.Pod == pod }) {
			lost := v1alpha1.RecordedLog{Pod: pod, Role: role, Attempt: attempt, Main: true, Problem: "the pod was gone before its log was saved"}
			Text{AtLeast: true}.Store(&lost)
			addLog(record, lost)
		}
	}
	var last int32
	for _, attempt := range record.Status.Attempts {
		if last = attempt.Number; attempt.MayHaveStarted {
			mark(attempt.PodName, v1alpha1.RoleRunner, last)
		}
	}
	if try := record.Status.Teardown; try != nil && try.ExitCode != nil {
		mark(try.PodName, v1alpha1.RoleTeardown, last)
	}
}

// Problem names the first log that could not be read, if there is one.
func Problem(record *v1alpha1.RunRecord) string {
	failed := slices.DeleteFunc(slices.Clone(record.Logs), func(log v1alpha1.RecordedLog) bool { return log.Problem == "" })
	if len(failed) == 0 {
		return ""
	}
	which := "The log of pod " + failed[0].Pod + " is"
	if len(failed) > 1 {
		which = fmt.Sprintf("The log of pod %s and %d more are", failed[0].Pod, len(failed)-1)
	}
	return which + " not whole in the record: " + failed[0].Problem
}

// Fit cuts the middles out of the longest logs until the record is within MaxBytes. Each log
// gets an equal share of the room, and what a short one leaves goes to the others.
func Fit(record *v1alpha1.RunRecord) {
	total, content := Size(record)
	if total <= MaxBytes-serverBytes {
		return
	}
	room := base64.StdEncoding.DecodedLen(MaxBytes - 2*serverBytes - (total - content))
	if record.Files != nil {
		room -= len(record.Files.Data)
	}
	shortestFirst := make([]*v1alpha1.RecordedLog, len(record.Logs))
	for i := range record.Logs {
		shortestFirst[i] = &record.Logs[i]
	}
	slices.SortStableFunc(shortestFirst, func(a, b *v1alpha1.RecordedLog) int { return cmp.Compare(len(a.Data), len(b.Data)) })
	for i, log := range shortestFirst {
		shrink(log, room/(len(shortestFirst)-i))
		room -= len(log.Data)
	}
}

func shrink(log *v1alpha1.RecordedLog, share int) {
	if len(log.Data) <= share {
		return
	}
	// Parts of a log compress differently, so the first guess may be too large.
	for text := textOf(log); len(log.Data) > share && text.Size() > 0; text.Store(log) {
		text = text.Cut(int(0.95 * float64(text.Size()) * float64(max(0, share)) / float64(len(log.Data))))
	}
}

// Size returns a record's bytes as JSON, and how many of them are the data of its logs and files.
func Size(record *v1alpha1.RunRecord) (total, content int) {
	bare := *record
	bare.ManagedFields, bare.Logs = nil, slices.Clone(record.Logs)
	for i := range bare.Logs {
		content += base64.StdEncoding.EncodedLen(len(bare.Logs[i].Data))
		bare.Logs[i].Data = nil
	}
	if record.Files != nil {
		content += base64.StdEncoding.EncodedLen(len(record.Files.Data))
		bare.Files = &v1alpha1.RecordedFiles{Attempt: record.Files.Attempt, Problem: record.Files.Problem}
	}
	encoded, _ := json.Marshal(&bare) // An API type always encodes.
	return len(encoded) + content, content
}
