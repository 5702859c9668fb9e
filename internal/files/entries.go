package files

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// maxHeaderBytes has room for a long name and the padding around it. The tar reader alone
// would take a MiB.
const maxHeaderBytes = 8 << 10

var errBeyondLimits = fmt.Errorf("the archive holds more than %d MiB or %d files", MaxBytes>>20, MaxFiles)

// EachEntry visits the entries of a .tar.gz that nobody vouches for, and stops at the limits.
func EachEntry(archive io.Reader, visit func(*tar.Header, io.Reader) error) error {
	plain, err := gzip.NewReader(archive)
	if err != nil {
		return err
	}
	allowance := &io.LimitedReader{R: plain}
	entries := tar.NewReader(allowance)
	room := int64(MaxBytes)
	for count := 1; ; count++ {
		allowance.N = maxHeaderBytes
		header, err := entries.Next()
		switch {
		case allowance.N == 0:
			return errBeyondLimits
		case errors.Is(err, io.EOF):
			return readToEnd(plain)
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return err
		case header.Size < 0 || header.Size > room || count > MaxFiles:
			return errBeyondLimits
		}
		room -= header.Size
		allowance.N = header.Size
		if err := visit(header, entries); err != nil {
			return err
		}
		if _, err := io.Copy(io.Discard, entries); err != nil {
			return err
		}
	}
}

// readToEnd reads past tar's padding, so that gzip checks its own sum.
func readToEnd(plain io.Reader) error {
	_, err := io.CopyN(io.Discard, plain, 64<<10)
	switch {
	case err == nil:
		return errBeyondLimits
	case errors.Is(err, io.EOF):
		return nil
	}
	return err
}
