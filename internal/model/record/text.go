package record

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/runengine/runengine/api/v1alpha1"
)

// MaxLogBytes is the most of one log that a record keeps, before compression.
const MaxLogBytes = 1 << 20

// Text is a log whose middle may be missing.
type Text struct {
	Head, Tail []byte
	// Missing counts the bytes between the two. AtLeast is true if there are more that nobody has counted.
	Missing int64
	AtLeast bool
}

func (t Text) hasGap() bool {
	return t.Missing > 0 || t.AtLeast
}

// Size counts the bytes that are kept.
func (t Text) Size() int {
	return len(t.Head) + len(t.Tail)
}

// Cut keeps at most size bytes: a quarter from the beginning, and the rest from the end.
func (t Text) Cut(size int) Text {
	if t.Size() <= size {
		return t
	}
	cut := t
	if !t.hasGap() {
		cut.Head = slices.Concat(t.Head, t.Tail)
		cut.Tail = cut.Head
	}
	cut.Head = cut.Head[:min(len(cut.Head), max(size/4, size-len(cut.Tail)))]
	cut.Tail = cut.Tail[len(cut.Tail)-(size-len(cut.Head)):]
	cut.Missing += int64(t.Size() - size)
	return cut.AtLineBreaks()
}

// AtLineBreaks widens a gap to whole lines, unless those are long.
func (t Text) AtLineBreaks() Text {
	const longLine = 1 << 10
	if !t.hasGap() {
		return t
	}
	before := t.Size()
	if i := bytes.LastIndexByte(t.Head, '\n'); i >= 0 && len(t.Head)-i <= longLine {
		t.Head = t.Head[:i+1]
	}
	if i := bytes.IndexByte(t.Tail, '\n'); i >= 0 && i < min(longLine, len(t.Tail)-1) && t.Missing > 0 {
		t.Tail = t.Tail[i+1:]
	}
	t.Missing += int64(before - t.Size())
	return t
}

// gapLine is the line that stands in for the gap.
func (t Text) gapLine() string {
	var line string
	switch {
	case !t.hasGap():
		return ""
	case t.Missing == 0:
		line = "[runengine: an unknown number of bytes is missing here]\n"
	case t.AtLeast:
		line = fmt.Sprintf("[runengine: at least %d bytes are missing here]\n", t.Missing)
	default:
		line = fmt.Sprintf("[runengine: %d bytes are missing here]\n", t.Missing)
	}
	if len(t.Head) > 0 && !bytes.HasSuffix(t.Head, []byte("\n")) {
		return "\n" + line
	}
	return line
}

// A gzip writer takes about 1 MB, so few work at once, and they are used again.
var (
	compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}
	compressing = make(chan struct{}, 2)
)

// Store puts the text into a log.
func (t Text) Store(log *v1alpha1.RecordedLog) {
	log.Data, log.Gap = nil, nil
	if t.hasGap() {
		log.Gap = &v1alpha1.LogGap{Offset: int32(len(t.Head)), Bytes: t.Missing, AtLeast: t.AtLeast}
	} else if t.Size() == 0 {
		return
	}
	compressing <- struct{}{}
	defer func() { <-compressing }()
	var data bytes.Buffer
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&data)
	// Writing to memory does not fail.
	for _, part := range [][]byte{t.Head, []byte(t.gapLine()), t.Tail} {
		_, _ = compressor.Write(part)
	}
	_ = compressor.Close()
	log.Data = data.Bytes()
}

// Read returns a log as it is to be shown, with the line that marks its gap. It may hold any bytes.
func Read(log *v1alpha1.RecordedLog) ([]byte, error) {
	if len(log.Data) == 0 {
		return nil, nil
	}
	plain, err := gzip.NewReader(bytes.NewReader(log.Data))
	if err != nil {
		return nil, fmt.Errorf("the log of pod %s is damaged: %w", log.Pod, err)
	}
	whole, err := io.ReadAll(io.LimitReader(plain, 2*MaxLogBytes))
	if err != nil {
		return nil, fmt.Errorf("the log of pod %s is damaged: %w", log.Pod, err)
	}
	return whole, nil
}

// TextOf is the reverse of Store. Of a damaged log all is missing.
func TextOf(log *v1alpha1.RecordedLog) Text {
	whole, err := Read(log)
	if err != nil || log.Gap != nil && (log.Gap.Offset < 0 || int(log.Gap.Offset) > len(whole)) {
		return Text{AtLeast: true}
	}
	if log.Gap == nil {
		return Text{Head: whole}
	}
	t := Text{Head: whole[:log.Gap.Offset], Missing: log.Gap.Bytes, AtLeast: log.Gap.AtLeast}
	t.Tail = bytes.TrimPrefix(whole[log.Gap.Offset:], []byte(t.gapLine()))
	return t
}
