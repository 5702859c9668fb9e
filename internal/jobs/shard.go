package jobs

import (
	"errors"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/runengine/runengine/internal/manager/shard"
)

// elsewhereRetry is how soon a manager looks again at an engine that is another's. No watch
// shows it that engine's end, after which the Job may need a new one.
const elsewhereRetry = 15 * time.Second

var errElsewhere = errors.New("another manager serves the Job")

// share is which Jobs this manager serves: those whose name is taken by one of its engines, and
// those that its selector matches while no engine has their name. The zero value has all.
type share struct {
	selector labels.Selector
}

// has takes a Job, or a whole engine.
func (s share) has(object metav1.Object) bool {
	return shard.Selects(s.selector, object.GetLabels())
}

// labelsFor keeps a Job's engine with this manager. The Job's other labels mean something to other tools.
func (s share) labelsFor(job *batchv1.Job) map[string]string {
	return shard.DecidingLabels(s.selector, job.Labels)
}
