package podcheck

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// pollEvents reads the events of waiting pods. It keeps the last reading if this one
// fails: a diagnosis must not hold up a stop.
type pollEvents struct{ pods []*corev1.Pod }

func (e pollEvents) Apply(ctx context.Context, p *effect.Pass) error {
	last := snapshot.Edit[poll](&p.Remembered.Parts)
	events, err := p.ListEvents(ctx, e.pods)
	next := poll{events: events, time: p.Now()}
	if err != nil {
		next.failure = p.Failure(last.failure, fmt.Errorf("listing the events of waiting pods: %w", err))
		for _, pod := range e.pods {
			events[pod.UID] = last.lastKnown(pod, p.Engine.Status.Findings)
		}
	}
	*last, *snapshot.Edit[polled](&p.Parts) = next, true
	return nil
}

// lastKnown falls back on the stored findings, whose clocks must outlive a restart.
func (last poll) lastKnown(pod *corev1.Pod, findings []v1alpha1.Finding) []corev1.Event {
	events, read := last.events[pod.UID]
	for _, finding := range findings {
		if !read && finding.Pod == pod.Name && finding.Source == v1alpha1.SourceEvent {
			events = append(events, corev1.Event{Type: corev1.EventTypeWarning, Reason: finding.Reason, Message: finding.Message})
		}
	}
	return events
}
