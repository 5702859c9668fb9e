package metrics

import (
	"github.com/prometheus/client_golang/prometheus/promauto"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

// factory puts a series where the manager's server finds it.
var factory = promauto.With(metrics.Registry)
