package files

import (
	"archive/tar"
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
)

// maxLogBytes is more than Write ever writes.
const maxLogBytes = 2 * MaxArchiveBytes

var (
	// ErrNoArchive means that the sidecar has not written its files: it still runs, or was killed.
	ErrNoArchive = errors.New("the log holds no archive of files")
	// ErrCutShort means that the log ends before the archive does.
	ErrCutShort = errors.New("the log was cut short before the end of the files")
)

// FromLog reads a log that Write wrote, and returns a .tar.gz of at most limit bytes with the
// whole files that fit, smallest first; or nil if there are none. problem is one sentence of at
// most 512 bytes on what is left out, here or by Write.
func FromLog(log io.Reader, limit int) (archive []byte, problem string, err error) {
	lines := &logReader{lines: bufio.NewReaderSize(io.LimitReader(log, maxLogBytes), 16<<10), checksum: sha256.New()}
	if err := lines.skipToArchive(); err != nil {
		return nil, "", err
	}
	kept := newBoundedArchive(limit)
	var noRoom, foreign Omitted
	err = eachEntry(lines, func(header *tar.Header, content io.Reader) error {
		if header.Typeflag != tar.TypeReg || !isPlainName(header.Name) {
			foreign.add(header.Name)
			return fmt.Errorf("%s is not a plain file", foreign)
		}
		err := kept.add(fileHeader(header.Name, header.Size, header.ModTime), content)
		if errors.Is(err, errNoRoom) {
			noRoom.add(header.Name)
			return nil
		}
		return err
	})
	switch {
	case lines.err != nil && !errors.Is(lines.err, io.EOF):
		return nil, "", lines.err
	case err != nil:
		return nil, "", fmt.Errorf("the files in the log cannot be used: %w", err)
	}
	archive, err = kept.finish()
	return archive, lines.summary.problemWith(noRoom, limit), err
}

// logReader yields the archive in a log. It gives io.EOF only once the checksum has matched.
type logReader struct {
	lines    *bufio.Reader
	checksum hash.Hash
	decoded  bytes.Buffer
	summary  Summary
	err      error
}

func (r *logReader) skipToArchive() error {
	for {
		line, err := r.lines.ReadSlice('\n')
		switch {
		case string(bytes.TrimSpace(line)) == firstLine:
			return nil
		case errors.Is(err, io.EOF):
			return ErrNoArchive
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return fmt.Errorf("reading the log: %w", err)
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
	line = bytes.TrimSpace(line)
	if last, found := bytes.CutPrefix(line, []byte(lastLinePrefix)); found {
		summary, matches := bytes.CutSuffix(last, fmt.Appendf(nil, " sha256:%x", r.checksum.Sum(nil)))
		if !matches || json.Unmarshal(summary, &r.summary) != nil {
			return errors.New("the files in the log are damaged: the checksum does not match")
		}
		return io.EOF
	}
	r.decoded.Reset()
	decoded, err := base64.StdEncoding.AppendDecode(r.decoded.AvailableBuffer(), line)
	if err != nil {
		// A kubelet ends a half-written line itself.
		if _, err := r.lines.Peek(1); err != nil {
			return ErrCutShort
		}
		return errors.New("the files in the log are damaged: a line is not base64")
	}
	r.checksum.Write(decoded)
	r.decoded.Write(decoded)
	return nil
}
