package record

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

const (
	// MaxBytes bounds a record as JSON.
	MaxBytes = 768 << 10
	// DefaultLogBytes is the room for all logs of a default record, compressed.
	DefaultLogBytes = 64 << 10
	// MaxProblem bounds what is said of a log or of the files.
	MaxProblem = 512

	maxLogs = 256
	// gapLineBytes is the data of a log that has only the line which marks its gap, in base64.
	gapLineBytes = 128
	// serverBytes is room for what the API server adds, and for the lines that mark gaps.
	serverBytes = 8 << 10
)

// Content is what has been read from a run's pods.
type Content struct {
	Logs  []v1alpha1.RecordedLog
	Files []v1alpha1.RecordedFiles
}

// Clone shares nothing with the original.
func (c Content) Clone() Content {
	copied := (&v1alpha1.RunRecord{Logs: c.Logs, WorkerFiles: c.Files}).DeepCopy()
	return Content{Logs: copied.Logs, Files: copied.WorkerFiles}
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
	for _, files := range content.Files {
		addFiles(record, files)
	}
}

func addLog(record *v1alpha1.RunRecord, log v1alpha1.RecordedLog) {
	record.Logs = append(record.Logs, log)
	if len(record.Logs) > maxLogs {
		dropLog(record)
	}
}

// dropLog takes the oldest of the least important logs.
func dropLog(record *v1alpha1.RunRecord) {
	least := 0
	for i := range record.Logs {
		if importance(record, &record.Logs[i]) < importance(record, &record.Logs[least]) {
			least = i
		}
	}
	record.Logs = slices.Delete(record.Logs, least, least+1)
	record.Status.OmittedLogs++
}

// importance keeps the many workers that decided nothing from crowding out the logs that say why a run failed.
func importance(record *v1alpha1.RunRecord, log *v1alpha1.RecordedLog) int {
	attempts := record.Status.Attempts
	bystander := log.Worker != nil && !log.Failed && !slices.ContainsFunc(attempts, func(a v1alpha1.Attempt) bool { return a.PodName == log.Pod })
	switch {
	case bystander && !log.Main:
		return 0
	case bystander && len(attempts) > 0 && log.Attempt < attempts[len(attempts)-1].Number:
		return 1
	case !log.Main:
		return 2
	}
	return 3
}

// MarkLostLogs gives an entry to each of the manager's pods that ran, and of which nothing was read.
func MarkLostLogs(record *v1alpha1.RunRecord) {
	mark := func(lost v1alpha1.RecordedLog) {
		if lost.Pod != "" && !slices.ContainsFunc(record.Logs, func(log v1alpha1.RecordedLog) bool { return log.Pod == lost.Pod }) {
			lost.Main, lost.Problem = true, "the pod was gone before its log was saved"
			Text{AtLeast: true}.Store(&lost)
			addLog(record, lost)
		}
	}
	status := &record.Status
	last, lastStep := int32(0), ""
	for i, attempt := range status.Attempts {
		lead := v1alpha1.RecordedLog{Pod: attempt.PodName, Role: v1alpha1.RoleRunner, Attempt: attempt.Number, Step: attempt.Step}
		last, lastStep = attempt.Number, attempt.Step
		if attempt.Step == "" && (len(status.Workers) > 0 || status.Queue != nil) || enginestate.StatusOfStep(status.Steps, attempt.Step).Workers > 0 {
			lead.Worker = new(enginestate.WorkerOfPod(attempt.PodName))
		}
		// A log that was dropped was not lost. Those of the last attempt's workers are the last to be dropped.
		listed := lead.Worker != nil && i == len(status.Attempts)-1
		unread := enginestate.StatusOfStep(status.Steps, attempt.Step).Workers > enginestate.ShortQueue
		if !listed && !unread && attempt.MayHaveStarted && status.OmittedLogs == 0 {
			mark(lead)
		}
	}
	for _, worker := range status.Workers {
		// Of a long queue, only those are read that there is room for.
		if long := status.Queue != nil && status.Queue.Long; worker.MayHaveStarted && (!long || enginestate.WorkerFailed(worker) && len(record.Logs) < enginestate.ShortQueue) {
			mark(v1alpha1.RecordedLog{Pod: worker.PodName, Role: v1alpha1.RoleRunner, Attempt: last, Step: lastStep, Worker: &worker.Index, Failed: enginestate.WorkerFailed(worker)})
		}
	}
	if try := status.Teardown; try != nil && try.ExitCode != nil && status.OmittedLogs == 0 {
		mark(v1alpha1.RecordedLog{Pod: try.PodName, Role: v1alpha1.RoleTeardown, Attempt: last})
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

// Fit cuts the middles out of the longest logs until they are within logBytes, and the record within
// MaxBytes. Each log gets an equal share of the room, but a failed worker's as much as all the rest. What a short one leaves goes to the others.
func Fit(record *v1alpha1.RunRecord, logBytes int) {
	used := 0
	for _, log := range record.Logs {
		used += len(log.Data)
	}
	if total, _ := Size(record); total <= MaxBytes-serverBytes && used <= logBytes {
		return
	}
	makeRoomForEntries(record)
	total, content := Size(record)
	room := base64.StdEncoding.DecodedLen(MaxBytes - 2*serverBytes - (total - content))
	for _, files := range Files(record) {
		room -= len(files.Data)
	}
	room = min(room, logBytes)
	shortestFirst := make([]*v1alpha1.RecordedLog, len(record.Logs))
	for i := range record.Logs {
		shortestFirst[i] = &record.Logs[i]
	}
	weight, weights := map[bool]int{false: 1, true: len(record.Logs)}, 0
	for _, log := range record.Logs {
		weights += weight[log.Failed]
	}
	slices.SortStableFunc(shortestFirst, func(a, b *v1alpha1.RecordedLog) int {
		return cmp.Compare(len(a.Data)*weight[b.Failed], len(b.Data)*weight[a.Failed])
	})
	for _, log := range shortestFirst {
		shrink(log, room*weight[log.Failed]/weights)
		room, weights = room-len(log.Data), weights-weight[log.Failed]
	}
}

// makeRoomForEntries is for so many logs that they would not fit even if all were empty. Workers
// repeat one another's images, so those go first.
func makeRoomForEntries(record *v1alpha1.RunRecord) {
	excess := func() int {
		bare := *record
		bare.Logs = withoutData(record.Logs)
		total, _ := Size(&bare)
		return total + len(bare.Logs)*gapLineBytes - (MaxBytes - 2*serverBytes)
	}
	if excess() <= 0 {
		return
	}
	for i, log := range record.Logs {
		if ptr.Deref(log.Worker, 0) > 0 {
			record.Logs[i].Image, record.Logs[i].ImageID = "", ""
		}
	}
	for len(record.Logs) > 0 && excess() > 0 {
		dropLog(record)
	}
}

func withoutData(logs []v1alpha1.RecordedLog) []v1alpha1.RecordedLog {
	logs = slices.Clone(logs)
	for i := range logs {
		logs[i].Data = nil
	}
	return logs
}

func shrink(log *v1alpha1.RecordedLog, share int) {
	if len(log.Data) <= share {
		return
	}
	// Parts of a log compress differently, so the first guess may be too large.
	for text := TextOf(log); len(log.Data) > share && text.Size() > 0; text.Store(log) {
		text = text.Cut(int(0.95 * float64(text.Size()) * float64(max(0, share)) / float64(len(log.Data))))
	}
}

// Size returns a record's bytes as JSON, and how many of them are the data of its logs and files.
func Size(record *v1alpha1.RunRecord) (total, content int) {
	bare := *record
	bare.ManagedFields, bare.Logs = nil, withoutData(record.Logs)
	for _, log := range record.Logs {
		content += base64.StdEncoding.EncodedLen(len(log.Data))
	}
	files := Files(record)
	for i := range files {
		content += base64.StdEncoding.EncodedLen(len(files[i].Data))
		files[i].Data = nil
	}
	setFiles(&bare, files)
	encoded, _ := json.Marshal(&bare) // An API type always encodes.
	return len(encoded) + content, content
}
