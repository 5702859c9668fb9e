package enginestate

import (
	"strconv"
	"strings"
)

// WorkerOfPod is the index with which the name of a runner pod ends. The first worker's has none.
func WorkerOfPod(name string) int32 {
	number, isWorker := strings.CutPrefix(name[strings.LastIndexByte(name, '-')+1:], "w")
	if index, err := strconv.ParseInt(number, 10, 32); isWorker && err == nil {
		return int32(index)
	}
	return 0
}
