// Package recordtest stands in for what the feature record does outside the passes.
package recordtest

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/testing/simulation"
	recording "github.com/runengine/runengine/pkg/lifecycle/internal/features/record"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/record/logreader"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Services follow logs through those functions, which only a pod that has printed something needs.
func Services(follow func(pod types.UID) func() simulation.Log, now func() time.Time) *recording.Services {
	logs := &simulatedLogs{follow: follow, now: now}
	return &recording.Services{LogReader: logs, LateWriter: logs, Pruner: logs}
}

// simulatedLogs stands in for the log reader, the late writer and the pruner, whose goroutines a simulation could not repeat.
type simulatedLogs struct {
	follow func(pod types.UID) func() simulation.Log
	now    func() time.Time
	run    snapshot.Run
	pods   []*simulatedLog
}

type simulatedLog struct {
	logreader.Source
	look          func() simulation.Log
	asked         time.Time
	ending, saved bool
}

func (s *simulatedLogs) Read(run snapshot.Run, sources []logreader.Source) {
	if s.run != run {
		s.run, s.pods = run, nil
	}
	for _, source := range sources {
		i := slices.IndexFunc(s.pods, func(log *simulatedLog) bool { return log.Pod.UID == source.Pod.UID })
		if i < 0 {
			i, s.pods = len(s.pods), append(s.pods, &simulatedLog{look: s.follow(source.Pod.UID), asked: s.now()})
		}
		s.pods[i].Source, s.pods[i].ending = source, s.pods[i].ending || source.Dead
	}
}

func (s *simulatedLogs) End(snapshot.Run) {
	for _, log := range s.pods {
		log.ending = true
	}
}

func (s *simulatedLogs) Progress(types.NamespacedName) logreader.Logs {
	progress := logreader.Logs{Run: s.run, Pods: map[types.UID]logreader.PodLogs{}}
	for _, log := range s.pods {
		progress.Pods[log.Pod.UID] = logreader.PodLogs{
			Asked: log.asked, Step: log.Pod.Labels[v1alpha1.LabelStep],
			Containers: len(podstatus.WithLogs(log.Pod)), Open: log.look().Open, Ending: log.ending, Done: log.done(), Saved: log.saved,
		}
	}
	return progress
}

// done takes the time that is left after the end for none.
func (l *simulatedLog) done() bool {
	return l.ending || l.look().Done
}

func (s *simulatedLogs) Unsaved(run snapshot.Run) (content record.Content, markSaved func()) {
	s.Read(run, nil)
	taken := slices.DeleteFunc(slices.Clone(s.pods), func(log *simulatedLog) bool { return log.saved || !log.done() })
	for _, log := range taken {
		content.Logs = append(content.Logs, v1alpha1.RecordedLog{Pod: log.Pod.Name, Role: log.Role})
	}
	return content, func() {
		for _, log := range taken {
			log.saved = true
		}
	}
}

// Write tries once in each pass, and not at all for an engine that has moved on.
func (*simulatedLogs) Write(_ snapshot.Run, _ int, _ time.Time, try func(context.Context) (recording.Saved, error)) (recording.Saved, error) {
	return try(context.Background())
}

func (s *simulatedLogs) Forget(types.NamespacedName)            { s.run, s.pods = snapshot.Run{}, nil }
func (*simulatedLogs) ReadFirstLines(snapshot.Run, *corev1.Pod) {}
func (*simulatedLogs) Saved(*metav1.ObjectMeta)                 {}
func (*simulatedLogs) WhatToInstall(string) string              { return "" }
