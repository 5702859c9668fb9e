package cli

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/plugin/cluster"
)

// printRecordedPod prints what a record has of any pod, such as a spawned one: one container's log, or else all.
func (p *plugin) printRecordedPod(ctx context.Context, c *cluster.Client, run cluster.NamedRun, pod, container string) error {
	found, err := c.RequireRecord(ctx, run)
	if err != nil {
		return err
	}
	c.WarnOfRecord(found)
	logs := slices.DeleteFunc(slices.Clone(found.Logs), func(log v1alpha1.RecordedLog) bool {
		return log.Pod != pod || container != "" && log.Container != container || container == "" && log.Container == v1alpha1.FilesContainer
	})
	if len(logs) == 0 {
		return fmt.Errorf("record %s has no such log. %s", found.Name, describeLogs(found))
	}
	for _, log := range logs {
		if log.Container != "" {
			p.console.Note(fmt.Sprintf("Container %s of pod %s:", log.Container, log.Pod))
		}
		whole, err := record.Read(&log)
		if err != nil {
			return err
		}
		for line := range bytes.Lines(whole) {
			p.console.RunnerLine(line)
		}
		if log.Problem != "" {
			p.console.Warn(fmt.Sprintf("The record's log of pod %s is not whole: %s", log.Pod, log.Problem))
		}
	}
	if p.console.lostOutput() {
		return exitFailed
	}
	return nil
}

const maxNamedLogs = 20

// describeLogs names each log of a record as POD/CONTAINER.
func describeLogs(r *v1alpha1.RunRecord) string {
	var names []string
	for _, log := range r.Logs {
		names = append(names, strings.TrimSuffix(log.Pod+"/"+log.Container, "/"))
	}
	if len(names) == 0 {
		return "The record has no logs."
	}
	if extra := len(names) - maxNamedLogs; extra > 0 {
		names = append(names[:maxNamedLogs], fmt.Sprintf("and %d more", extra))
	}
	return "The record has those of " + strings.Join(names, ", ") + "."
}

// noteSpawnedLogs points to the logs that only --pod prints.
func (c *console) noteSpawnedLogs(r *v1alpha1.RunRecord) {
	var pods []string
	for _, log := range r.Logs {
		if log.Role == v1alpha1.RoleSpawned && !slices.Contains(pods, log.Pod) {
			pods = append(pods, log.Pod)
		}
	}
	if len(pods) > 0 {
		c.Note("The record also has the logs of spawned pods that failed, for --pod: " + strings.Join(pods, ", "))
	}
}
