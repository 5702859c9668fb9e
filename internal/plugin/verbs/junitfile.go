package verbs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/junit"
)

// junitFile is a verb's --junit.
type junitFile struct {
	path string
	// follower is nil until there is a run to follow.
	follower *consoleFollower
	// request is the one that is followed, if any. outcome is its run's, which no follower may have seen.
	request *v1alpha1.RunRequest
	outcome *v1alpha1.PastRun
	// ofSteps is the last status of that run, if it has steps with pods and could be read.
	ofSteps *v1alpha1.RunEngineStatus
}

func addJUnitFlag(cmd *cobra.Command) *junitFile {
	j := &junitFile{}
	cmd.Flags().StringVar(&j.path, "junit", "", "Write a JUnit report to this file, with a test case for each step and worker, and one for the run")
	return j
}

// reporting has a verb write its report however it ends.
func (p *plugin) reporting(j *junitFile, cmd *cobra.Command) *cobra.Command {
	verb := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !cmd.Flags().Changed("junit") {
			return verb(cmd, args)
		}
		var report junit.Report
		if len(args) > 0 && cmd.ArgsLenAtDash() != 0 {
			report.Engine = engineName(args[0])
		}
		file, err := createReport(j.path, report)
		if err != nil {
			return fmt.Errorf("--junit: %w", err)
		}
		verbErr := verb(cmd, args)
		j.fill(cmd.Context(), &report, verbErr, p.console.LogTail())
		switch err := errors.Join(file.replace(report), file.Close()); {
		case err == nil:
		case verbErr == nil:
			return fmt.Errorf("the JUnit report cannot be written: %w", err)
		default:
			p.console.Warn(describe.Because("The JUnit report cannot be written", err))
		}
		return verbErr
	}
	return cmd
}

func (j *junitFile) fill(ctx context.Context, report *junit.Report, verbErr error, log string) {
	if _, isCode := errors.AsType[exitCode](verbErr); verbErr != nil && !isCode {
		report.Problem = describe.Error(verbErr)
	}
	report.Log = log
	if j.request != nil {
		report.Namespace, report.Engine, report.Run = j.request.Namespace, j.request.Spec.Engine, j.outcome
	}
	if j.ofSteps != nil {
		report.TakeWork(j.ofSteps)
	}
	f := j.follower
	if f == nil || !f.returned.Load() {
		return
	}
	report.Namespace, report.Engine, report.Run = f.Engine.Namespace, f.Engine.Name, f.Outcome
	report.TakeWork(&f.RunStatus)
	if log == "" {
		report.Log = enginestate.LatestAttempt(&f.RunStatus).Output
	}
	switch {
	case report.Problem == "" && f.OutcomeErr != nil && f.Outcome == nil:
		report.Problem = f.OutcomeErr.Error()
	case f.Outcome == nil:
	case f.Outcome.Run == 0:
		report.Run = &v1alpha1.PastRun{Phase: v1alpha1.PhaseStopped, Reason: v1alpha1.ReasonStopRequested, Message: "The run never began."}
	case !f.RunStatus.Phase.Final():
		// The status went on to the next run. Without a record, the steps stay as they were last seen.
		if found, _ := f.cluster.RecordsOf(f.Engine)(ctx, f.Outcome.Run); found != nil && found.Sealed {
			report.TakeWork(describe.StatusInRecord(found))
		}
	}
}

// readSteps is for a request whose run has ended. Whoever may not read its engine gets a report without them.
func (j *junitFile) readSteps(ctx context.Context, c *cluster.Client, request *v1alpha1.RunRequest) {
	if j.path == "" {
		return
	}
	engine, err := c.GetEngine(ctx, request.Spec.Engine)
	if err != nil || engine.UID != request.Status.EngineUID {
		return
	}
	status := &engine.Status
	if status.Run != request.Status.Run {
		found, _ := c.RecordsOf(engine)(ctx, request.Status.Run)
		if found == nil {
			return
		}
		status = describe.StatusInRecord(found)
	}
	if status.Step != "" {
		j.ofSteps = status
	}
}

// reportFile may also be a pipe, which can be written only once.
type reportFile struct {
	*os.File
	regular bool
}

// createReport comes before the run, so that a bad path starts nothing, and so that a plugin
// that is killed leaves a report that says so, and not an earlier one that passed.
func createReport(path string, unfinished junit.Report) (reportFile, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return reportFile{}, err
	}
	info, err := file.Stat()
	report := reportFile{file, err == nil && info.Mode().IsRegular()}
	if report.regular {
		err = report.replace(unfinished)
	}
	if err != nil {
		return reportFile{}, errors.Join(err, file.Close())
	}
	return report, nil
}

func (f reportFile) replace(report junit.Report) error {
	data, err := report.XML()
	if err == nil && f.regular {
		_, seekErr := f.Seek(0, io.SeekStart)
		err = errors.Join(seekErr, f.Truncate(0))
	}
	if err == nil {
		_, err = f.Write(data)
	}
	return err
}
