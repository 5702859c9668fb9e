package files

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

var key = NewKey()

func noise(size int) string {
	content := make([]byte, size)
	rand.Read(content)
	return string(content)
}

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		expect.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o755))
		expect.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644))
	}
	return folder
}

func logOf(folder string) []byte {
	var log bytes.Buffer
	Write(&log, folder, key)
	return log.Bytes()
}

// carry takes a folder through a log and an archive, and returns what arrives.
func carry(t *testing.T, folder string, limit int) (arrived map[string]string, problem string) {
	t.Helper()
	log := logOf(folder)
	if size := len(log) + 50*bytes.Count(log, []byte("\n")); size >= 10<<20 {
		t.Errorf("the kubelet would rotate a log of %d bytes", size)
	}
	archive, problem, err := FromLog(bytes.NewReader(log), key, limit)
	expect.NoError(t, err)
	if len(archive) > limit {
		t.Errorf("the archive has %d bytes, over the limit of %d", len(archive), limit)
	}
	target := t.TempDir()
	written, err := Unpack(bytes.NewReader(archive), target, ".")
	expect.NoError(t, err)
	arrived = map[string]string{}
	for _, name := range written {
		content, err := os.ReadFile(filepath.Join(target, name))
		expect.NoError(t, err)
		arrived[name] = string(content)
	}
	return arrived, problem
}

func TestFilesArriveWholeOrAreNamed(t *testing.T) {
	fullest := map[string]string{}
	for i := range MaxFiles {
		fullest[fmt.Sprintf("%x/%d%x", noise(2)[0]%4, i, noise(120))] = noise(MaxBytes / MaxFiles)
	}
	many := map[string]string{"last": "larger"}
	for i := range MaxFiles {
		many[fmt.Sprint(i)] = ""
	}
	for name, c := range map[string]struct {
		files   map[string]string
		limit   int
		lost    []string
		problem string
	}{
		"text and binary":  {files: map[string]string{"a.txt": "a\n", "d/e/ü ..bin": noise(70_000), "empty": ""}, limit: 100_000},
		"all that may be":  {files: fullest, limit: MaxArchiveBytes},
		"empty":            {limit: 1000, problem: "the folder is empty"},
		"too large":        {map[string]string{"a": strings.Repeat("x", MaxBytes), "z": "z"}, MaxArchiveBytes, []string{"a"}, `"a" (the folder is too large for 5 MiB or 1000 files); more belongs on a volume.`},
		"too many":         {many, MaxArchiveBytes, []string{"last"}, `"last" (the folder is too large`},
		"no room for one":  {map[string]string{"a": noise(500 << 10), "b": strings.Repeat("x", 1<<20), "z": "z"}, 400 << 10, []string{"a"}, `"a" (no room in 400 KiB); more belongs on a volume.`},
		"no room for any":  {map[string]string{"a": "a", "b": "b"}, 0, []string{"a", "b"}, `"a" and 1 more (no room`},
		"terminal escapes": {map[string]string{"a\x1b[2J": "a", "z": "z"}, 1000, []string{"a\x1b[2J"}, "\"a\ufffd[2J\" (the name is too long or not text)."},
	} {
		t.Run(name, func(t *testing.T) {
			arrived, problem := carry(t, folderOf(t, c.files), c.limit)
			for _, name := range c.lost {
				delete(c.files, name)
			}
			if !maps.Equal(arrived, c.files) {
				t.Errorf("%d files arrived, want %d with the same content", len(arrived), len(c.files))
			}
			if !strings.Contains(problem, c.problem) || (problem == "") != (c.problem == "") {
				t.Errorf("the problem is %q, want %q", problem, c.problem)
			}
		})
	}
}

func TestEveryLimitIsKept(t *testing.T) {
	log := logOf(folderOf(t, map[string]string{"a": noise(40), "b": noise(90)}))
	for limit := 100; limit < 500; limit++ {
		if archive, _, err := FromLog(bytes.NewReader(log), key, limit); err != nil || len(archive) > limit {
			t.Fatalf("with a limit of %d: %d bytes, %v", limit, len(archive), err)
		}
	}
}

func TestMissingFolderIsNamed(t *testing.T) {
	if _, problem := carry(t, filepath.Join(t.TempDir(), "nope"), 1000); !strings.Contains(problem, "the folder is missing") {
		t.Errorf("the problem is %q", problem)
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	folder, outside := folderOf(t, map[string]string{"a": "a"}), folderOf(t, map[string]string{"other": "other"})
	expect.NoError(t, os.Symlink(outside, filepath.Join(folder, "dir")))
	expect.NoError(t, os.Symlink(filepath.Join(outside, "other"), filepath.Join(folder, "file")))
	arrived, problem := carry(t, folder, 1000)
	if len(arrived) != 1 || !strings.Contains(problem, `"dir" and 1 more (links`) {
		t.Errorf("arrived: %v, with the problem %q", arrived, problem)
	}
}

func TestLogThatIsCutShortOrDamagedIsRefused(t *testing.T) {
	log := logOf(folderOf(t, map[string]string{"a": noise(20_000)}))
	for _, length := range []int{len(firstLine) + 1, 100, 10_001, bytes.LastIndex(log, []byte(lastLinePrefix)), len(log) - 9} {
		if _, _, err := FromLog(bytes.NewReader(log[:length]), key, MaxBytes); !errors.Is(err, ErrCutShort) {
			t.Errorf("cut at %d of %d: %v", length, len(log), err)
		}
	}
	if _, _, err := FromLog(strings.NewReader(strings.Repeat("x", 1<<20)), key, MaxBytes); !errors.Is(err, ErrNoArchive) {
		t.Errorf("without an archive: %v", err)
	}
	log[len(log)-9] ^= 1
	if _, _, err := FromLog(bytes.NewReader(log), key, MaxBytes); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("with a wrong last line: %v", err)
	}
}

func TestReadingALogTakesLittleMemory(t *testing.T) {
	const limit = 400 << 10
	log := logOf(folderOf(t, map[string]string{"a": noise(300 << 10), "b": noise(4 << 20)}))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, _, err := FromLog(bytes.NewReader(log), key, limit)
	runtime.ReadMemStats(&after)
	expect.NoError(t, err)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > limit+3<<19 {
		t.Errorf("allocated %d KiB", allocated>>10)
	}
}

// archiveOf fills each entry with zeros.
func archiveOf(t *testing.T, headers ...tar.Header) []byte {
	t.Helper()
	var archive bytes.Buffer
	compressed := gzip.NewWriter(&archive)
	entries := tar.NewWriter(compressed)
	for _, header := range headers {
		expect.NoError(t, entries.WriteHeader(&header))
		_, err := entries.Write(make([]byte, header.Size))
		expect.NoError(t, err)
	}
	expect.NoError(t, errors.Join(entries.Close(), compressed.Close()))
	return archive.Bytes()
}

func TestArchiveBeyondTheLimitsIsRefused(t *testing.T) {
	for name, archive := range map[string][]byte{
		"size":   archiveOf(t, tar.Header{Name: "a", Size: 1}, tar.Header{Name: "b", Size: MaxBytes}),
		"count":  archiveOf(t, slices.Repeat([]tar.Header{{Name: "a"}}, MaxFiles+1)...),
		"header": archiveOf(t, tar.Header{Name: strings.Repeat("a", 100_000)}),
	} {
		if _, err := Unpack(bytes.NewReader(archive), t.TempDir(), "."); !errors.Is(err, errBeyondLimits) {
			t.Errorf("unpacking, by %s: %v", name, err)
		}
		log := bytes.NewReader(plainLogOf(archive))
		if _, _, err := FromLog(log, key, MaxBytes); !errors.Is(err, errBeyondLimits) {
			t.Errorf("from a log, by %s: %v", name, err)
		}
	}
}

func TestUnpackWritesNothingOutsideTheTarget(t *testing.T) {
	outside := folderOf(t, map[string]string{"other": "untouched"})
	other, target := filepath.Join(outside, "other"), filepath.Join(outside, "target")
	expect.NoError(t, os.Mkdir(target, 0o755))
	expect.NoError(t, os.Symlink(outside, filepath.Join(target, "way-out")))
	expect.NoError(t, os.Symlink(other, filepath.Join(target, "soft")))
	expect.NoError(t, os.Link(other, filepath.Join(target, "hard")))
	refused := []tar.Header{
		{Name: "../up"},
		{Name: "a/../../up"},
		{Name: filepath.Join(outside, "absolute")},
		{Name: "way-out/through"},
		{Name: "symlink", Typeflag: tar.TypeSymlink, Linkname: other},
		{Name: "hardlink", Typeflag: tar.TypeLink, Linkname: other},
		{Name: "pipe", Typeflag: tar.TypeFifo},
	}
	archive := archiveOf(t, append(refused, tar.Header{Name: "soft", Size: 1}, tar.Header{Name: "hard", Size: 1})...)

	written, err := Unpack(bytes.NewReader(archive), target, ".")

	if !slices.Equal(written, []string{"soft", "hard"}) {
		t.Errorf("wrote %q", written)
	}
	for _, header := range refused {
		if !strings.Contains(fmt.Sprint(err), header.Name[:min(len(header.Name), 50)]) {
			t.Errorf("%q is not named in: %v", header.Name, err)
		}
	}
	content, _ := os.ReadFile(other)
	if entries, _ := os.ReadDir(outside); len(entries) != 2 || string(content) != "untouched" {
		t.Errorf("outside the target are %v, and the other file holds %q", entries, content)
	}
}
