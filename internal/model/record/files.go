package record

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

const (
	// MaxFilesBytes leaves room for logs beside the largest status.
	MaxFilesBytes = 320 << 10
	// filesEntryBytes is as much data as would take the room of an entry with the longest problem.
	filesEntryBytes = 448
)

// FilesShare is how large an archive each of so many workers may have.
func FilesShare(workers int) int {
	workers = min(max(workers, 1), enginestate.ShortQueue)
	return (MaxFilesBytes - (workers-1)*filesEntryBytes) / workers
}

// Files are those of one attempt's runners for each step, in the order of the steps and then of the workers.
func Files(record *v1alpha1.RunRecord) []v1alpha1.RecordedFiles {
	if record.Files != nil {
		return []v1alpha1.RecordedFiles{*record.Files}
	}
	return slices.Clone(record.WorkerFiles)
}

func setFiles(record *v1alpha1.RunRecord, all []v1alpha1.RecordedFiles) {
	record.Files, record.WorkerFiles = nil, all
	if len(all) == 1 && all[0].Worker == nil && all[0].Step == "" {
		record.Files, record.WorkerFiles = &all[0], nil
	}
}

// addFiles keeps only each step's latest attempt's, and each worker's latest pod's. What a pod has is replaced only if it is nothing.
func addFiles(record *v1alpha1.RunRecord, files v1alpha1.RecordedFiles) {
	ofStep := func(had v1alpha1.RecordedFiles) bool { return had.Step == files.Step }
	all := slices.DeleteFunc(Files(record), func(had v1alpha1.RecordedFiles) bool { return ofStep(had) && had.Attempt < files.Attempt })
	i, found := slices.BinarySearchFunc(all, files, func(a, b v1alpha1.RecordedFiles) int {
		return cmp.Or(cmp.Compare(a.Attempt, b.Attempt), cmp.Compare(ptr.Deref(a.Worker, 0), ptr.Deref(b.Worker, 0)))
	})
	switch {
	case slices.ContainsFunc(all, func(had v1alpha1.RecordedFiles) bool {
		return ofStep(had) && (had.Attempt > files.Attempt || had.Problem == noRoom)
	}):
	case !found && ptr.Deref(files.Worker, 0) >= enginestate.ShortQueue:
	case !found:
		all = slices.Insert(all, i, files)
	case all[i].Retry < files.Retry, all[i].Retry == files.Retry && len(all[i].Data) == 0:
		all[i] = files
	}
	setFiles(record, withRoomForLaterSteps(all))
}

const noRoom = "The files were dropped, because those of later steps needed the room."

// withRoomForLaterSteps gives up the files of the earliest steps, and leaves each an entry that says so.
func withRoomForLaterSteps(all []v1alpha1.RecordedFiles) []v1alpha1.RecordedFiles {
	for first := 0; first < len(all) && all[first].Step != all[len(all)-1].Step; first++ {
		size := 0
		for _, files := range all[first:] {
			size += len(files.Data) + filesEntryBytes
		}
		if size <= MaxFilesBytes+filesEntryBytes && len(all)-first <= enginestate.ShortQueue {
			break
		}
		next := first + slices.IndexFunc(all[first:], func(files v1alpha1.RecordedFiles) bool { return files.Step != all[first].Step })
		all = slices.Replace(all, first, next, v1alpha1.RecordedFiles{Attempt: all[first].Attempt, Step: all[first].Step, Problem: noRoom})
	}
	return all
}

// FilesProblem says what the files lack, for the first worker whose files lack anything.
func FilesProblem(record *v1alpha1.RunRecord) string {
	lacking := slices.DeleteFunc(Files(record), func(files v1alpha1.RecordedFiles) bool { return files.Problem == "" })
	switch {
	case len(lacking) == 0:
		return ""
	case lacking[0].Step != "":
		return fmt.Sprintf("Step %s: %s", lacking[0].Step, lacking[0].Problem)
	case lacking[0].Worker == nil || len(record.Status.Workers) == 1:
		return lacking[0].Problem
	case len(lacking) == 1:
		return fmt.Sprintf("Worker %d: %s", *lacking[0].Worker, lacking[0].Problem)
	}
	return fmt.Sprintf("Worker %d, of %d that lack some: %s", *lacking[0].Worker, len(lacking), lacking[0].Problem)
}
