package page

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"path"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// maxListedFiles keeps the page small for 100 workers with many files each.
const maxListedFiles = 1000

type filesTab struct {
	Run  cluster.RunRef
	Step string
	// Steps are those that have had a runner.
	Steps   []string
	Rows    []fileRow
	Remarks []string
}

type fileRow struct{ Name, Size, Address string }

func readFiles(ctx context.Context, client *cluster.Client, ref cluster.RunRef, wanted cluster.FilesWanted) ([]cluster.RunFiles, error) {
	run, err := client.RunAt(ctx, ref)
	if err != nil {
		return nil, err
	}
	runners, err := client.ReadFiles(ctx, run, wanted)
	if err == nil && len(runners) == 1 {
		err = runners[0].Err
	}
	return runners, err
}

// eachFile visits the regular files of a runner.
func eachFile(runner cluster.RunFiles, visit func(header *tar.Header, content io.Reader) error) error {
	if len(runner.Archive) == 0 {
		return runner.Err
	}
	return files.EachEntry(bytes.NewReader(runner.Archive), func(header *tar.Header, content io.Reader) error {
		if header.Typeflag != tar.TypeReg {
			return nil
		}
		return visit(header, content)
	})
}

func listFiles(ctx context.Context, client *cluster.Client, run cluster.RunRef, step string) (*filesTab, error) {
	var said follow.Remarks
	runners, err := readFiles(ctx, client.Telling(&said), run, cluster.FilesWanted{})
	if err != nil {
		return nil, err
	}
	tab, found := &filesTab{Run: run, Step: step}, 0
	for _, runner := range runners {
		if runner.Step != "" && !slices.Contains(tab.Steps, runner.Step) {
			tab.Steps = append(tab.Steps, runner.Step)
		}
		if tab.Step != "" && runner.Step != tab.Step {
			continue
		}
		err := eachFile(runner, func(header *tar.Header, _ io.Reader) error {
			found++
			if found <= maxListedFiles {
				download := addressOfRun("file", run, "step", runner.Step, "worker", fmt.Sprint(runner.Worker), "path", header.Name)
				tab.Rows = append(tab.Rows, fileRow{path.Join(runner.Folder, header.Name), sizeOf(header.Size), download})
			}
			return nil
		})
		problem := runner.Problem
		if err != nil {
			problem = text.Paragraph(problem, describe.Sentence(err))
		}
		if problem != "" && runner.Folder != "" {
			problem = runner.Folder + ": " + problem
		}
		if problem != "" {
			said.Note(problem)
		}
	}
	if found > maxListedFiles {
		said.Note(fmt.Sprintf("These are the first %d of %d files. kubectl runengine files saves them all.", maxListedFiles, found))
	}
	tab.Remarks = said
	return tab, nil
}

func sizeOf(size int64) string {
	switch {
	case size >= 1<<20:
		return fmt.Sprintf("%.1f MiB", float64(size)/(1<<20))
	case size >= 1<<10:
		return fmt.Sprintf("%.1f KiB", float64(size)/(1<<10))
	}
	return fmt.Sprintf("%d B", size)
}

func (s *Server) downloadFile(w http.ResponseWriter, r *http.Request) {
	content, err := s.readFile(r)
	if err != nil {
		http.Error(w, describe.Sentence(err), http.StatusNotFound)
		return
	}
	beginDownload(w, path.Base(r.URL.Query().Get("path")))
	_, _ = w.Write(content) // A browser that has left needs no answer.
}

func (s *Server) readFile(r *http.Request) (content []byte, _ error) {
	query := r.URL.Query()
	run, err := runIn(query)
	if err != nil {
		return nil, err
	}
	wanted := cluster.FilesWanted{Step: query.Get("step"), Worker: new(ptr.Deref(numberIn(query, "worker"), 0))}
	ctx, cancel := context.WithTimeout(r.Context(), readTimeout)
	defer cancel()
	runners, err := readFiles(ctx, s.client.In(run.Engine.Namespace).Telling(&follow.Remarks{}), run, wanted)
	for _, runner := range runners {
		err = errors.Join(err, eachFile(runner, func(header *tar.Header, file io.Reader) (err error) {
			if header.Name == query.Get("path") {
				content, err = io.ReadAll(file)
			}
			return err
		}))
	}
	if err == nil && content == nil {
		err = fmt.Errorf("the run has no file %q", query.Get("path"))
	}
	return content, err
}

// beginDownload has the browser save what a runner wrote, and never show it as a page of this origin.
func beginDownload(w http.ResponseWriter, name string) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": text.Line(name, 250)}))
}
