package files

import (
	"bufio"
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
)

// KeyVariable is how the sidecar gets its Key.
const KeyVariable = "RUNENGINE_FILES_KEY"

const keyBytes = 32

// Key is what one pod's archive is encrypted with, in base64. Only the pod's spec has it.
type Key string

// NewKey returns a random one.
func NewKey() Key {
	key := make([]byte, keyBytes)
	rand.Read(key)
	return Key(base64.StdEncoding.EncodeToString(key))
}

// cipher takes random nonces, since a sidecar that is started again writes with the same key.
func (k Key) cipher() (cipher.AEAD, error) {
	key, err := base64.StdEncoding.DecodeString(string(k))
	if err != nil || len(key) != keyBytes {
		return nil, errors.New("the pod's sidecar has no valid key in " + KeyVariable)
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// place is sealed with each line, so that none can be dropped, moved or taken for the last.
func place(index int, last bool) []byte {
	return fmt.Append(nil, index, last)
}

// maxLogBytes is more than Write ever writes.
const maxLogBytes = 2 * MaxArchiveBytes

var (
	// ErrNoArchive means that the sidecar has not written its files: it still runs, or was killed.
	ErrNoArchive = errors.New("the log holds no archive of files")
	// ErrCutShort means that the log ends before the archive does.
	ErrCutShort = errors.New("the log was cut short before the end of the files")
)

// lineFormat decodes the lines that follow the first, in order.
type lineFormat interface {
	// decode appends a line's share of the archive or, if it is the last, the Summary.
	decode(into, line []byte) (decoded []byte, last bool, err error)
}

// sealedLines is what Write writes.
type sealedLines struct {
	cipher cipher.AEAD
	index  int
}

func (l *sealedLines) decode(into, line []byte) ([]byte, bool, error) {
	line, last := bytes.CutPrefix(line, []byte(lastLinePrefix))
	sealed, err := base64.StdEncoding.AppendDecode(into, line)
	if err != nil {
		return nil, last, errors.New("a line is not base64")
	}
	decoded, err := l.cipher.Open(sealed[:0], nil, sealed, place(l.index, last))
	if err != nil {
		return nil, last, errors.New("a line is missing, or was not written with the pod's key")
	}
	l.index++
	return decoded, last, nil
}

// plainLines is what the log of a pod without a key holds: base64, and a last line with the Summary and a SHA-256.
type plainLines struct{ checksum hash.Hash }

const (
	firstPlainLine      = "runengine-files/1 begin"
	lastPlainLinePrefix = "runengine-files/1 end "
)

func (l plainLines) decode(into, line []byte) ([]byte, bool, error) {
	if end, last := bytes.CutPrefix(line, []byte(lastPlainLinePrefix)); last {
		summary, matches := bytes.CutSuffix(end, fmt.Appendf(nil, " sha256:%x", l.checksum.Sum(nil)))
		if !matches {
			return nil, true, errors.New("the checksum does not match")
		}
		return summary, true, nil
	}
	decoded, err := base64.StdEncoding.AppendDecode(into, line)
	if err != nil {
		return nil, false, errors.New("a line is not base64")
	}
	l.checksum.Write(decoded)
	return decoded, false, nil
}

// logReader yields the archive in a log. It gives io.EOF only once the last line has shown that to be whole.
type logReader struct {
	lines   *bufio.Reader
	format  lineFormat
	decoded bytes.Buffer
	summary Summary
	err     error
}

func archiveIn(log io.Reader, key Key) (*logReader, error) {
	lines := bufio.NewReaderSize(io.LimitReader(log, maxLogBytes), 16<<10)
	for {
		line, err := lines.ReadSlice('\n')
		line = bytes.TrimSpace(line)
		switch {
		case string(line) == firstLine:
			cipher, err := key.cipher()
			return &logReader{lines: lines, format: &sealedLines{cipher: cipher}}, err
		case string(line) == firstPlainLine:
			return &logReader{lines: lines, format: plainLines{sha256.New()}}, nil
		case errors.Is(err, io.EOF):
			return nil, ErrNoArchive
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return nil, fmt.Errorf("reading the log: %w", err)
		}
	}
}

func (r *logReader) Read(p []byte) (int, error) {
	for r.decoded.Len() == 0 {
		if r.err != nil {
			return 0, r.err
		}
		r.err = r.decodeLine()
	}
	return r.decoded.Read(p)
}

func (r *logReader) decodeLine() error {
	line, err := r.lines.ReadSlice('\n')
	switch {
	case errors.Is(err, io.EOF):
		return ErrCutShort
	case errors.Is(err, bufio.ErrBufferFull):
		return errors.New("the files in the log are damaged: a line is too long")
	case err != nil:
		return fmt.Errorf("%w: %w", ErrCutShort, err)
	}
	r.decoded.Reset()
	r.decoded.Grow(len(line))
	decoded, last, err := r.format.decode(r.decoded.AvailableBuffer(), bytes.TrimSpace(line))
	if err == nil && last {
		err = json.Unmarshal(decoded, &r.summary)
	}
	switch {
	case err != nil && !last && r.atEnd():
		// A kubelet ends a half-written line itself.
		return ErrCutShort
	case err != nil:
		return fmt.Errorf("the files in the log are damaged: %w", err)
	case last:
		return io.EOF
	}
	r.decoded.Write(decoded)
	return nil
}

func (r *logReader) atEnd() bool {
	_, err := r.lines.Peek(1)
	return err != nil
}
