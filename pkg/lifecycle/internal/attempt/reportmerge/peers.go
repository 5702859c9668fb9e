package reportmerge

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/runengine/runengine/pkg/report"
)

// maxPeerBytes bounds what one decision parses, however many pods a run has spawned.
const maxPeerBytes = 2 << 20

var (
	tellsOfFailure = regexp.MustCompile(`"Failed"|runengine:\s*step\s+\S+\s+(?i:failed)`)
	tellsOfChange  = regexp.MustCompile(`"Changed"|runengine:\s*target\s+\S+\s+(?i:changed)`)
)

// PeerReport is the annotation of a spawned pod.
type PeerReport struct {
	Pod, Text string
	// EarlierStep is set if the pod has outlived the step that made it.
	EarlierStep string
}

// AddPeers adds them in order. Where they are too many, those with bad news are the ones that are read.
func (b *Batch) AddPeers(peers []PeerReport) {
	unread, present := beyondLimit(peers), b.step
	for _, peer := range peers {
		if unread[peer.Pod] {
			continue
		}
		read, err := report.Parse(peer.Text)
		if peer.EarlierStep != "" {
			// Its good news may be older than what the steps since have reported.
			own := NewBatch(b.namespace)
			own.Add(read, Peer, "", nil)
			read = own.Open()
		}
		b.OfStep(cmp.Or(peer.EarlierStep, present)).Add(read, Peer, "The report on pod "+peer.Pod, err)
	}
	b.OfStep(present)
	if len(unread) > 0 {
		b.problems = append(b.problems, fmt.Sprintf("Reports on spawned pods past the limit of %d MiB were not read.", maxPeerBytes>>20))
		b.lost = b.lost || slices.ContainsFunc(peers, func(peer PeerReport) bool { return unread[peer.Pod] && tellsOfChange.MatchString(peer.Text) })
	}
}

func beyondLimit(peers []PeerReport) map[string]bool {
	size := 0
	for _, peer := range peers {
		size += len(peer.Text)
	}
	if size <= maxPeerBytes {
		return nil
	}
	type ranked struct {
		PeerReport
		urgency int
	}
	all := make([]ranked, len(peers))
	for i, peer := range peers {
		all[i].PeerReport = peer
		switch {
		case tellsOfFailure.MatchString(peer.Text):
			all[i].urgency = 2
		case tellsOfChange.MatchString(peer.Text):
			all[i].urgency = 1
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(b.urgency, a.urgency) })
	unread, room := map[string]bool{}, maxPeerBytes
	for _, peer := range all {
		room -= len(peer.Text)
		if room < 0 {
			unread[peer.Pod] = true
		}
	}
	return unread
}
