package snapshot

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
)

// OpenRequests are the observed ones, with what the pass has read or written in place of the cache's.
func (s *Snapshot) OpenRequests() (requests []*v1alpha1.RunRequest) {
	for _, cached := range s.Requests {
		if request, _ := s.Request(cached.UID); request != nil {
			requests = append(requests, request)
		}
	}
	return requests
}

// Request is nil if it is gone. It is not known while the cache lacks it and it has not been read.
func (s *Snapshot) Request(uid types.UID) (request *v1alpha1.RunRequest, known bool) {
	if request, read := s.Fetched.Requests[uid]; read {
		return request, true
	}
	if i := slices.IndexFunc(s.Requests, func(r *v1alpha1.RunRequest) bool { return r.UID == uid }); i >= 0 {
		return s.Requests[i], true
	}
	return nil, false
}
