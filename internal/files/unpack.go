package files

import (
	"archive/tar"
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/runengine/runengine/internal/model/text"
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

// Unpack writes the regular files of a .tar.gz into a folder of target, creating both, and returns their names
// within it. It replaces files of the same name, and neither the folder nor a file can lead out of target. What
// it cannot write it skips, and names in err. An archive of no bytes holds no files.
func Unpack(archive io.Reader, target, folder string) (written []string, err error) {
	buffered := bufio.NewReader(archive)
	if _, err := buffered.Peek(1); errors.Is(err, io.EOF) {
		return nil, nil
	}
	root, err := createFolder(target, folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()

	const maxNamed = 10
	var skipped []string
	err = EachEntry(buffered, func(header *tar.Header, content io.Reader) error {
		if header.Typeflag == tar.TypeDir {
			return nil
		}
		name := strings.TrimPrefix(header.Name, "./")
		if err := unpackFile(root, name, header.Typeflag, content); err != nil {
			skipped = append(skipped, fmt.Sprintf(`"%s" (%s)`, text.Line(name, 100), text.Line(err.Error(), 200)))
		} else {
			written = append(written, name)
		}
		return nil
	})
	if err != nil {
		return written, fmt.Errorf("unpacking the files: %w", err)
	}
	if len(skipped) > maxNamed {
		skipped = append(skipped[:maxNamed], fmt.Sprintf("and %d more", len(skipped)-maxNamed))
	}
	if len(skipped) > 0 {
		return written, fmt.Errorf("not unpacked: %s", strings.Join(skipped, ", "))
	}
	return written, nil
}

func createFolder(target, folder string) (*os.Root, error) {
	if err := os.MkdirAll(target, 0o755); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(target)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if err := root.MkdirAll(folder, 0o755); err != nil {
		return nil, err
	}
	return root.OpenRoot(folder)
}

func unpackFile(root *os.Root, name string, kind byte, content io.Reader) error {
	if kind != tar.TypeReg {
		return errors.New("a link or a special file")
	}
	local, err := filepath.Localize(name)
	if err != nil || !isPlainName(name) {
		return errors.New("not a plain name inside the folder")
	}
	if err := root.MkdirAll(filepath.Dir(local), 0o755); err != nil {
		return err
	}
	// Writing in place would reach whatever an existing file is a link to.
	if info, err := root.Lstat(local); err == nil && info.IsDir() {
		return errors.New("a folder has that name")
	}
	if err := root.Remove(local); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := root.OpenFile(local, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, root.Remove(local))
	}
	return nil
}
