package files

import (
	"archive/tar"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestALogHoldsNothingReadableWithoutTheKey(t *testing.T) {
	// Noise is stored as it is, and the summary names the file that is left out.
	secret := noise(10_000)
	log := logOf(folderOf(t, map[string]string{"salaries.csv": secret, "salaries\x1b": ""}))
	readable := slices.Clone(log)
	for word := range strings.FieldsSeq(string(log)) {
		readable, _ = base64.StdEncoding.AppendDecode(readable, []byte(word))
	}
	for _, plain := range []string{"salaries", secret[5000:5016], "\x1f\x8b\x08\x00\x00", `"files"`} {
		if bytes.Contains(readable, []byte(plain)) {
			t.Errorf("the log shows %q", plain)
		}
	}
	for _, other := range []Key{"", "short", NewKey()} {
		if archive, _, err := FromLog(bytes.NewReader(log), other, MaxBytes); archive != nil || !strings.Contains(fmt.Sprint(err), "key") {
			t.Errorf("the key %q gives %d bytes and %v", other, len(archive), err)
		}
	}
}

func TestNoLineOfALogCanBeDroppedOrMoved(t *testing.T) {
	lines := slices.Collect(bytes.Lines(logOf(folderOf(t, map[string]string{"a": noise(20_000)}))))
	last := len(lines) - 1
	for name, changed := range map[string][][]byte{
		"one is dropped":  slices.Concat(lines[:2], lines[3:]),
		"two are swapped": slices.Concat(lines[:1], lines[2:3], lines[1:2], lines[3:]),
		"it ends early":   slices.Concat(lines[:last-1], lines[last:]),
	} {
		if _, _, err := FirstFromLog(bytes.NewReader(bytes.Join(changed, nil)), key, 100); !strings.Contains(fmt.Sprint(err), "damaged") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheSidecarWritesNothingWithoutAKey(t *testing.T) {
	var log bytes.Buffer
	if summary := Write(&log, folderOf(t, map[string]string{"a": "a"}), ""); !summary.Unwritten || log.Len() > 0 {
		t.Errorf("got %+v and %q", summary, &log)
	}
}

// plainLogOf is what the sidecar of a pod without a key has written.
func plainLogOf(archive []byte) []byte {
	log := []byte("runengine-files/1 begin\n")
	for chunk := range slices.Chunk(archive, bytesPerLine) {
		log = append(base64.StdEncoding.AppendEncode(log, chunk), '\n')
	}
	return fmt.Appendf(log, "runengine-files/1 end {\"files\":1,\"bytes\":3} sha256:%x\n", sha256.Sum256(archive))
}

func TestTheArchiveOfAPodWithoutAKeyStillOpens(t *testing.T) {
	log := plainLogOf(archiveOf(t, tar.Header{Name: "a", Size: 3}))
	archive, problem, err := FromLog(bytes.NewReader(log), "", MaxBytes)
	expect.NoError(t, err)
	if written, err := Unpack(bytes.NewReader(archive), t.TempDir(), "."); err != nil || problem != "" || !slices.Equal(written, []string{"a"}) {
		t.Errorf("got %v, %q and %v", written, problem, err)
	}
	log[len(log)-2] ^= 1
	if _, _, err := FromLog(bytes.NewReader(log), "", MaxBytes); !strings.Contains(fmt.Sprint(err), "checksum") {
		t.Errorf("with a wrong checksum: %v", err)
	}
}
