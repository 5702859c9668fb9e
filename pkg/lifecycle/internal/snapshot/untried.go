package snapshot

import (
	"slices"
	"time"

	"github.com/runengine/runengine/pkg/cleanup"
)

const (
	// maxOperations bounds how long one run's cleanup keeps a worker.
	maxOperations = 200
	// maxRetries bounds the requests that a pass spends on objects which have resisted before.
	maxRetries = 50
)

// Untried returns, once each, the operations that this pass is still to try: those that have
// never failed, and then those whose backoff ended first. So no object that resists keeps
// another from its turn. postponed is true if some of the former are left to the next pass.
func (s *Snapshot) Untried(wanted []cleanup.Operation, now time.Time) (untried []cleanup.Operation, postponed bool) {
	var retries []cleanup.Operation
	seen := map[OperationKey]bool{}
	for _, operation := range wanted {
		key := KeyOf(operation)
		_, tried := s.Returned.Operations[key]
		switch failed, ok := s.Remembered.FailedOperations[key]; {
		case tried || operation.Action == "" || seen[key]:
		case !ok:
			untried = append(untried, operation)
		case !now.Before(failed.Retry):
			retries = append(retries, operation)
		}
		seen[key] = true
	}
	if s.Returned.OutOfTime {
		return nil, len(untried) > 0
	}
	if share := max(0, maxOperations-len(s.Returned.Operations)); len(untried) > share {
		return untried[:share], true
	}
	slices.SortStableFunc(retries, func(a, b cleanup.Operation) int {
		return s.Remembered.FailedOperations[KeyOf(a)].Retry.Compare(s.Remembered.FailedOperations[KeyOf(b)].Retry)
	})
	return append(untried, retries[:min(len(retries), maxRetries-s.Returned.Retried)]...), false
}

// FailureOf returns how the operation's latest try failed, if it did.
func (s *Snapshot) FailureOf(key OperationKey) error {
	if err, tried := s.Returned.Operations[key]; tried {
		return err
	}
	return s.Remembered.FailedOperations[key].Err
}
