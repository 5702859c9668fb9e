package logreader

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// Source is a pod whose logs go into the record.
type Source struct {
	Pod     *corev1.Pod
	Role    string
	Attempt int32
	// Workers is how many the attempt has, or 0 without spec.workers.
	Workers int
	// Dead is true if nothing more will be printed.
	Dead bool
}

// Logs is how far the reading of one run's logs has come in this process, by pod.
type Logs struct {
	Run  snapshot.Run
	Pods map[types.UID]PodLogs
}

// PodLogs is how far the reading of a pod's logs has come.
type PodLogs struct {
	Asked time.Time
	// Containers counts those that are read.
	Containers int
	// Open is true once each has an answer, so that deleting the pod loses nothing.
	Open bool
	// Ending is true once the time for reading is limited. Done follows, and then Saved.
	Ending, Done, Saved bool
}
