package files

import (
	"archive/tar"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
)

// FromLog reads a log that Write wrote, and returns a .tar.gz of at most limit bytes with the
// whole files that fit, smallest first; or nil if there are none. problem is one sentence of at
// most 512 bytes on what is left out, here or by Write.
func FromLog(log io.Reader, key Key, limit int) (archive []byte, problem string, err error) {
	lines, err := archiveIn(log, key)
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
func FirstFromLog(log io.Reader, key Key, limit int) (archive []byte, problem string, err error) {
	lines, err := archiveIn(log, key)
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
