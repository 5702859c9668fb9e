package logreader

import (
	"bytes"
	"errors"
	"strings"

	"github.com/runengine/runengine/internal/model/record"
)

var errNodeHasNone = errors.New("its node no longer has it")

// nodeErrors begin what a kubelet appends to a log, with no line break, once it has answered 200.
var nodeErrors = []string{"unable to retrieve container logs for ", "failed to try resolving symlinks in path ", "failed to open log file ", "rpc error: code = "}

// withoutNodeError goes by the container's ID or the node's folder too, since a runner can print
// the same words. After any of the log, such an error says only that the container has been removed.
func withoutNodeError(log record.Text, containerID string) (record.Text, error) {
	end := &log.Tail
	if len(*end) == 0 {
		end = &log.Head
	}
	_, id, _ := strings.Cut(containerID, "://")
	lastLine := (*end)[bytes.LastIndexByte(*end, '\n')+1:]
	for _, words := range nodeErrors {
		i := bytes.LastIndex(lastLine, []byte(words))
		if i < 0 || (id == "" || !bytes.Contains(lastLine[i:], []byte(id))) && !bytes.Contains(lastLine[i:], []byte("/var/log/pods/")) {
			continue
		}
		*end = (*end)[:len(*end)-len(lastLine)+i]
		if log.Size() == 0 {
			return log, errNodeHasNone
		}
		break
	}
	return log, nil
}
