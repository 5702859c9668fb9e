package files

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/runengine/runengine/internal/testing/expect"
)

// FuzzAnyArchiveStaysWithinItsLimitAndItsFolder compresses and sums what it is given, or no input would get past the checksums.
func FuzzAnyArchiveStaysWithinItsLimitAndItsFolder(f *testing.F) {
	for _, name := range []string{"report.txt", "a/b", "../outside", "./c"} {
		var plain bytes.Buffer
		entries := tar.NewWriter(&plain)
		expect.NoError(f, entries.WriteHeader(&tar.Header{Name: name, Size: 2}))
		_, err := entries.Write([]byte("ok"))
		expect.NoError(f, errors.Join(err, entries.Close()))
		f.Add(plain.Bytes(), `{"files":1}`)
	}
	zipper := gzip.NewWriter(nil)
	f.Fuzz(func(t *testing.T, plain []byte, summary string) {
		var zipped bytes.Buffer
		zipper.Reset(&zipped)
		_, err := zipper.Write(plain)
		expect.NoError(t, errors.Join(err, zipper.Close()))
		log := fmt.Sprintf("%s\n%s\n%s%s sha256:%x\n", firstPlainLine, base64.StdEncoding.EncodeToString(zipped.Bytes()), lastPlainLinePrefix, summary, sha256.Sum256(zipped.Bytes()))

		const limit = 1 << 10
		for _, read := range []func(io.Reader, Key, int) ([]byte, string, error){FromLog, FirstFromLog} {
			archive, problem, _ := read(strings.NewReader(log), "", limit)
			if len(archive) > limit || len(problem) > 512 || !utf8.ValidString(problem) {
				t.Errorf("an archive of %d bytes, with the problem %q", len(archive), problem)
			}
			if archive != nil {
				expect.NoError(t, EachEntry(bytes.NewReader(archive), func(*tar.Header, io.Reader) error { return nil }))
			}
		}

		around := t.TempDir()
		written, _ := Unpack(&zipped, around, "inside")
		for _, name := range written {
			info, err := os.Lstat(filepath.Join(around, "inside", name))
			expect.NoError(t, err)
			expect.Equal(t, "whether "+name+" is a plain file inside", filepath.IsLocal(name) && info.Mode().IsRegular(), true)
		}
		made, err := os.ReadDir(around)
		expect.NoError(t, err)
		expect.Equal(t, "what is beside the folder", len(made), 1)
	})
}
