package files

import (
	"archive/tar"
	"bufio"
	"compress/gzip"
	"crypto/cipher"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"
	"time"
)

// bytesPerLine gives about 4 KiB of base64. Container runtimes split lines at 16 KiB.
const bytesPerLine = 3 << 10

// Write writes a folder's regular files to a log. It follows no link. If the folder is too
// large, the largest files are left out.
func Write(log io.Writer, folder string, key Key) Summary {
	var summary Summary
	if err := writeLog(log, folder, key, &summary); err != nil {
		return Summary{Unwritten: true}
	}
	return summary
}

func writeLog(log io.Writer, folder string, key Key, summary *Summary) error {
	cipher, err := key.cipher()
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintln(log, firstLine); err != nil {
		return err
	}
	sealed := &lineWriter{log: log, cipher: cipher}
	lines := bufio.NewWriterSize(sealed, bytesPerLine)
	// The grace period may be all but over. Only a bad level fails.
	compressed, _ := gzip.NewWriterLevel(lines, gzip.BestSpeed)
	archive := tar.NewWriter(compressed)
	if err := errors.Join(addFiles(archive, folder, summary), archive.Close(), compressed.Close(), lines.Flush()); err != nil {
		return err
	}
	encoded, err := json.Marshal(summary)
	if err != nil {
		return err
	}
	return sealed.writeLine(encoded, true)
}

func addFiles(archive *tar.Writer, folder string, summary *Summary) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		summary.Denied = errors.Is(err, fs.ErrPermission)
		summary.Missing = !summary.Denied
		return nil
	}
	defer root.Close()
	for _, file := range smallestFiles(root, summary) {
		if file.size > MaxBytes-summary.Bytes {
			summary.TooLarge.add(file.name)
			continue
		}
		content, modified, err := readListed(root, file)
		if err != nil {
			summary.Unreadable.add(file.name)
			continue
		}
		if err := archive.WriteHeader(fileHeader(file.name, int64(len(content)), modified)); err != nil {
			return err
		}
		if _, err := archive.Write(content); err != nil {
			return err
		}
		summary.Files++
		summary.Bytes += int64(len(content))
	}
	return nil
}

// readListed reads no more than the listed size, as another container may still be writing.
func readListed(root *os.Root, listed listedFile) ([]byte, time.Time, error) {
	// Opening would block if the file has become a pipe.
	file, err := root.OpenFile(listed.name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, time.Time{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, time.Time{}, err
	}
	if !info.Mode().IsRegular() {
		return nil, time.Time{}, fs.ErrInvalid
	}
	content := make([]byte, min(listed.size, info.Size()))
	_, err = io.ReadFull(file, content)
	return content, info.ModTime(), err
}

func fileHeader(name string, size int64, modified time.Time) *tar.Header {
	return &tar.Header{Typeflag: tar.TypeReg, Name: name, Size: size, Mode: 0o644, ModTime: modified.Truncate(time.Second)}
}

// lineWriter writes lines that can be decrypted one at a time.
type lineWriter struct {
	log    io.Writer
	cipher cipher.AEAD
	index  int
}

func (w *lineWriter) Write(p []byte) (int, error) {
	for chunk := range slices.Chunk(p, bytesPerLine) {
		if err := w.writeLine(chunk, false); err != nil {
			return 0, err
		}
	}
	return len(p), nil
}

func (w *lineWriter) writeLine(plain []byte, last bool) error {
	var line []byte
	if last {
		line = []byte(lastLinePrefix)
	}
	line = base64.StdEncoding.AppendEncode(line, w.cipher.Seal(nil, nil, plain, place(w.index, last)))
	w.index++
	_, err := w.log.Write(append(line, '\n'))
	return err
}
