package files

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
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
	lines, err := archiveIn(log)
	if err != nil {
		return nil, "", err
	}
	kept := newRepacker(limit)
	err = EachEntry(lines, kept.take)
	if lines.err != nil && !errors.Is(lines.err, io.EOF) {
		return nil, "", lines.err
	}
	return kept.result(lines.summary, err)
}

// A compressor takes about 1 MB.
var repacking = make(chan struct{}, 2)

// FirstFromLog is FromLog for many logs at once. It keeps only the archive's beginning, which has
// the smallest files, so it needs no compressor while it waits for the log.
func FirstFromLog(log io.Reader, limit int) (archive []byte, problem string, err error) {
	lines, err := archiveIn(log)
	if err != nil {
		return nil, "", err
	}
	// Write compresses less well than a repacker.
	first, err := io.ReadAll(io.LimitReader(lines, int64(2*limit+maxHeaderBytes)))
	if err != nil {
		return nil, "", err
	}
	rest, err := io.Copy(io.Discard, lines)
	if err != nil {
		return nil, "", err
	}
	repacking <- struct{}{}
	defer func() { <-repacking }()
	kept := newRepacker(limit)
	if err = EachEntry(bytes.NewReader(first), kept.take); rest > 0 && errors.Is(err, io.ErrUnexpectedEOF) {
		if kept.noRoom.Count == 0 {
			kept.noRoom.add(cmp.Or(kept.unfinished, "the larger ones"))
		}
		kept.noRoom.Count, err = lines.summary.Files-kept.count, nil
	}
	return kept.result(lines.summary, err)
}

// repacker takes the whole files that fit.
type repacker struct {
	archive      *boundedArchive
	limit, count int
	noRoom       Omitted
	// unfinished is a file whose content could not be read to its end.
	unfinished string
}

func newRepacker(limit int) *repacker {
	return &repacker{archive: newBoundedArchive(limit), limit: limit}
}

func (r *repacker) take(header *tar.Header, content io.Reader) error {
	if header.Typeflag != tar.TypeReg || !isPlainName(header.Name) {
		var foreign Omitted
		foreign.add(header.Name)
		return fmt.Errorf("%s is not a plain file", foreign)
	}
	switch err := r.archive.add(fileHeader(header.Name, header.Size, header.ModTime), content); {
	case errors.Is(err, errNoRoom):
		r.noRoom.add(header.Name)
	case err != nil:
		r.unfinished = header.Name
		return err
	default:
		r.count++
	}
	return nil
}

func (r *repacker) result(written Summary, readErr error) (archive []byte, problem string, err error) {
	if readErr != nil {
		return nil, "", fmt.Errorf("the files in the log cannot be used: %w", readErr)
	}
	archive, err = r.archive.finish()
	return archive, written.problemWith(r.noRoom, r.limit), err
}

func archiveIn(log io.Reader) (*logReader, error) {
	lines := &logReader{lines: bufio.NewReaderSize(io.LimitReader(log, maxLogBytes), 16<<10), checksum: sha256.New()}
	return lines, lines.skipToArchive()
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
