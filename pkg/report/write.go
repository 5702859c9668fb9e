package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
)

// Encode returns the report as the value of the annotation v1alpha1.AnnotationReport.
func (r *Report) Encode() (string, error) {
	data, err := r.encode(maxSize)
	return string(data), err
}

// WriteOptions describes the container that writes a report.
type WriteOptions struct {
	// Path is its terminationMessagePath. The default is /dev/termination-log.
	Path string
	// Containers is how many its pod has, init containers included. More than three
	// lower the limit of 4 KiB.
	Containers int
}

// Write makes the report the container's termination message. It can be called after
// every change. If the report is too long the steps' messages are left out; if it still
// is, Write fails and the last message stays.
func (r *Report) Write(opts WriteOptions) error {
	data, err := r.encode(min(maxTerminationMessage, maxPodMessages/max(1, opts.Containers)))
	if err != nil {
		return err
	}
	// The file is a mount, so it cannot be replaced by a rename. It is not truncated
	// first, which would leave no report at all if the container were killed just then.
	file, err := os.OpenFile(cmp.Or(opts.Path, "/dev/termination-log"), os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return fmt.Errorf("writing the report: %w", err)
	}
	_, err = file.Write(data)
	if err := cmp.Or(err, file.Truncate(int64(len(data))), file.Close()); err != nil {
		return fmt.Errorf("writing the report: %w", err)
	}
	return nil
}

func (r *Report) encode(limit int) ([]byte, error) {
	if _, err := r.valid(); err != nil {
		return nil, err
	}
	data, err := json.Marshal(document{Kind, *r})
	if err == nil && len(data) > limit {
		terse := Report{Steps: slices.Clone(r.Steps), Targets: r.Targets, Outputs: r.Outputs}
		for i := range terse.Steps {
			terse.Steps[i].Message = ""
		}
		data, err = json.Marshal(document{Kind, terse})
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("encoding the report: %w", err)
	case len(data) > limit:
		return nil, fmt.Errorf("the report takes %d bytes, and only %d fit", len(data), limit)
	}
	return data, nil
}
