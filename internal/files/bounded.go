package files

import (
	"archive/tar"
	"compress/flate"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
)

// endingBytes is room for tar's two empty blocks, compressed, and gzip's trailer.
const endingBytes = 64

var errNoRoom = errors.New("no room for the file")

// boundedArchive builds a .tar.gz that can take back a file which turns out not to fit. That is
// why it frames the gzip stream itself: the compressor is flushed after each file, and the
// stream can be cut back to such a point, with the checksum that it had there.
type boundedArchive struct {
	output     cappedBuffer
	compressor *flate.Writer
	crc, size  uint32
	copyBuffer []byte
}

func newBoundedArchive(limit int) *boundedArchive {
	gzipHeader := []byte{0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff}
	a := &boundedArchive{output: cappedBuffer{gzipHeader, limit - endingBytes}, copyBuffer: make([]byte, 32<<10)}
	a.compressor, _ = flate.NewWriter(&a.output, flate.DefaultCompression) // Only a bad level fails.
	return a
}

// Write takes bytes of the tar stream.
func (a *boundedArchive) Write(p []byte) (int, error) {
	a.crc = crc32.Update(a.crc, crc32.IEEETable, p)
	a.size += uint32(len(p))
	return a.compressor.Write(p)
}

// add adds the whole file, or nothing of it.
func (a *boundedArchive) add(header *tar.Header, content io.Reader) error {
	length, crc, size := len(a.output.bytes), a.crc, a.size
	entry := tar.NewWriter(a)
	err := entry.WriteHeader(header)
	if err == nil {
		_, err = io.CopyBuffer(entry, content, a.copyBuffer)
	}
	if err == nil {
		err = errors.Join(entry.Flush(), a.compressor.Flush())
	}
	if err != nil {
		a.output.bytes, a.crc, a.size = a.output.bytes[:length], crc, size
		a.compressor.Reset(&a.output)
	}
	return err
}

func (a *boundedArchive) finish() ([]byte, error) {
	if a.size == 0 {
		return nil, nil
	}
	a.output.limit += endingBytes
	if err := errors.Join(tar.NewWriter(a).Close(), a.compressor.Close()); err != nil {
		return nil, err
	}
	if err := binary.Write(&a.output, binary.LittleEndian, []uint32{a.crc, a.size}); err != nil {
		return nil, err
	}
	return a.output.bytes, nil
}

type cappedBuffer struct {
	bytes []byte
	limit int
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	needed := len(b.bytes) + len(p)
	if needed > b.limit {
		return 0, errNoRoom
	}
	if needed > cap(b.bytes) {
		b.bytes = append(make([]byte, 0, min(4*needed, b.limit)), b.bytes...)
	}
	b.bytes = append(b.bytes, p...)
	return len(p), nil
}
