package cluster

import "github.com/runengine/runengine/api/v1alpha1"

// UnfinishedOrFailed is a field selector for the requests that can have a problem. Those include the rejected ones.
const UnfinishedOrFailed = "status.phase!=" + string(v1alpha1.RequestCompleted) + ",status.phase!=" + string(v1alpha1.RequestStopped)
