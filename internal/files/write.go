package files

import (
	"archive/tar"
	"bufio"
	"compress/gzip"
	"context"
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

// The manager's program is also the sidecar. These are its first argument.
const (
	// CommandServe takes the folder, and runs Serve.
	CommandServe = "files"
	// CommandAwait runs AwaitServing.
	CommandAwait = "files-ready"
)

const (
	// notWritten is the termination message until there is a Summary.
	notWritten = "The files are not written."
	// linger lets the runtime read the log to its end. containerd 1.6 drops what is unread at the exit.
	linger = 250 * time.Millisecond
)

// Serve writes the folder to the log once stop is done, and the Summary to messageFile, the
// container's termination message.
func Serve(stop context.Context, log io.Writer, folder string, key Key, messageFile string) error {
	// Without a key it must not let the runner start.
	if _, err := key.cipher(); err != nil {
		return err
	}
	if err := os.WriteFile(messageFile, []byte(notWritten), 0o600); err != nil {
		return err
	}
	<-stop.Done()
	summary, err := json.Marshal(Write(log, folder, key))
	if err != nil {
		return err
	}
	defer time.Sleep(linger)
	return os.WriteFile(messageFile, summary, 0o600)
}

// AwaitServing returns once Serve has begun. As a postStart hook it holds back the runner, which
// could otherwise end before the sidecar catches SIGTERM.
func AwaitServing(ctx context.Context, messageFile string) error {
	for {
		if info, err := os.Stat(messageFile); err == nil && info.Size() > 0 {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("waiting for the sidecar to start: %w", ctx.Err())
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// ProblemIn is Summary.Problem for the termination message of a sidecar that has ended.
func ProblemIn(message string) string {
	var summary Summary
	if json.Unmarshal([]byte(message), &summary) != nil {
		return "No files were kept: the sidecar was not seen to finish writing them."
	}
	return summary.Problem()
}
