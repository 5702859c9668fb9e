package runlog

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// Download is one container's log as it is, or an archive with a file for each pod.
type Download struct {
	// Name says so if anything may be missing, and an archive has a file that says what.
	Name string
	stem string
	pods []podBytes
	// lacks is for all pods, and for the run as a whole.
	lacks []string
}

// Download reads the log again, and takes for each pod the most that is to be had of it.
func (k *Keeper) Download(ctx context.Context, client *cluster.Client, choice Choice) (*Download, error) {
	fresh := &Keeper{}
	reading := fresh.newReading(ctx, choice)
	err := new(Source).read(ctx, client, choice, reading)
	d := &Download{stem: fmt.Sprintf("%s-run-%d", choice.Run.Engine.Name, choice.Run.Number), pods: mostOfEach(fresh.copies(choice), k.copies(choice))}
	if len(d.pods) == 0 {
		return nil, cmp.Or(err, errors.New("no container has a log yet, or one that is still to be had"))
	}
	for _, pod := range d.pods {
		d.lacks = append(d.lacks, pod.lacks...)
	}
	if !k.hasAllPods(choice) {
		d.lacks = append(d.lacks, reading.lacksPods...)
		if err != nil {
			d.lacks = append(d.lacks, describe.Because("There may be more pods than the page had read", err))
		}
	}
	if len(d.pods) == 1 {
		d.pods[0].lacks = d.lacks
		d.Name = d.fileOf(d.pods[0], choice.Container)
	} else {
		d.Name = d.stem + part("step", choice.Step) + part("worker", choice.Worker) + part("container", choice.Container) + markOf(d.lacks) + ".zip"
	}
	return d, nil
}

// mostOfEach keeps the order, and prefers a log that is whole. Of two that are as long it takes the one that lacks less, and else the fresh one.
func mostOfEach(fresh, kept []podBytes) (best []podBytes) {
	place := map[string]int{}
	for _, pod := range slices.Concat(fresh, kept) {
		switch i, seen := place[pod.Name]; {
		case !seen:
			place[pod.Name], best = len(best), append(best, pod)
		case len(best[i].lacks) == 0 && best[i].ended && bytes.HasPrefix(pod.bytes, best[i].bytes) && !pod.ended:
			// The page has read on since, and the run is under way.
		case len(pod.lacks) == 0 && len(best[i].lacks) > 0, len(pod.bytes) > len(best[i].bytes), len(pod.bytes) == len(best[i].bytes) && len(pod.lacks) < len(best[i].lacks):
			best[i] = pod
		}
	}
	return best
}

var notInFileName = regexp.MustCompile(`[^\pL\pN._-]+`)

func part(label, value string) string {
	return text.OnlyIf(value != "", "-"+label+"-"+notInFileName.ReplaceAllString(text.Line(value, 60), "_"))
}

func markOf(lacks []string) string {
	return text.OnlyIf(len(lacks) > 0, "-incomplete")
}

func (d *Download) fileOf(pod podBytes, container string) string {
	counted := func(label string, n, from int32) string { return text.OnlyIf(n >= from, part(label, fmt.Sprint(n))) }
	return d.stem + part("step", pod.Step) + counted("attempt", pod.Attempt, 2) + counted("teardown", pod.Try, 1) + part("worker", pod.Index+text.OnlyIf(pod.Value != "", "-"+pod.Value)) +
		counted("retry", pod.Retry, 1) + part("container", container) + markOf(pod.lacks) + ".log"
}

// Write gives the file's content.
func (d *Download) Write(w io.Writer) error {
	if len(d.pods) == 1 {
		_, err := w.Write(d.pods[0].bytes)
		return err
	}
	archive, taken := zip.NewWriter(w), sets.New[string]()
	add := func(name string, content []byte) error {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = file.Write(content)
		}
		return err
	}
	for _, pod := range d.pods {
		// A pod that was replaced has the same place in the run as the next.
		name := d.fileOf(pod, "")
		if taken.Has(strings.ToLower(name)) {
			name = pod.Name + markOf(pod.lacks) + ".log"
		}
		taken.Insert(strings.ToLower(name))
		if err := add(name, pod.bytes); err != nil {
			return err
		}
	}
	if len(d.lacks) > 0 {
		if err := add("MISSING.txt", []byte(strings.Join(d.lacks, "\n")+"\n")); err != nil {
			return err
		}
	}
	return archive.Close()
}
