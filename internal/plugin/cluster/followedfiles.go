package cluster

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// ReadFollowedFiles is for a run that was followed to its end, of which status is the last that was seen. It reads only what the logs lack.
func (c *Client) ReadFollowedFiles(ctx context.Context, run NamedRun, status *v1alpha1.RunEngineStatus, logs []follow.SealedFiles, only *int32) ([]RunFiles, error) {
	wanted, attempts := FilesWanted{Worker: only, Followed: map[Runner]KeptFiles{}, Alike: true}, map[string]int32{}
	for _, sealed := range logs {
		attempts[sealed.Step] = sealed.Attempt
		if kept := openIfLatest(sealed, status); kept.Source != "" {
			wanted.Followed[Runner{sealed.Step, sealed.Worker}] = kept
		}
	}
	runners, err := filesOfSteps(status, wanted, func(step string) ([]RunFiles, error) { return RunnersOf(status, step, attempts[step], only) })
	for i := range runners {
		runners[i].KeptFiles = wanted.Followed[runners[i].Runner]
	}
	if err == nil && !slices.ContainsFunc(runners, func(r RunFiles) bool { return r.Source == "" }) {
		return runners, nil
	}
	// The engine may have gone on to the next run, and then only the record has the others.
	others, err := c.ReadFiles(ctx, run, wanted)
	if len(wanted.Followed) == 0 || err == nil && run.IsPresent() {
		return others, err
	}
	for i, own := range runners {
		if j := slices.IndexFunc(others, func(r RunFiles) bool { return r.Runner == own.Runner }); own.Source == "" && j >= 0 {
			runners[i] = others[j]
		} else if own.Source == "" {
			runners[i].Err = cmp.Or(err, errors.New("its files were not kept"))
		}
	}
	return runners, nil
}

// openIfLatest gives no source if the runner has had a later pod, which can be seen later than the run's end.
func openIfLatest(sealed follow.SealedFiles, status *v1alpha1.RunEngineStatus) KeptFiles {
	last := lastStartedAttempt(status, sealed.Step)
	retried := sealed.Attempt == enginestate.LatestAttempt(status).Number && sealed.Retry < describe.ListedWorker(status, sealed.Worker).Retry
	if retried || last != nil && last.Number > sealed.Attempt {
		return KeptFiles{}
	}
	archive, problem, err := files.FromLog(bytes.NewReader(sealed.Log), sealed.Key, files.MaxArchiveBytes)
	switch {
	case err != nil:
		return KeptFiles{}
	case sealed.Step != "":
		return KeptFiles{"their pods", archive, files.OfStep(sealed.Step, problem)}
	}
	return KeptFiles{fmt.Sprintf("attempt %d", sealed.Attempt), archive, problem}
}
