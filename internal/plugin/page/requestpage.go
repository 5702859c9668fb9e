package page

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/page/action"
)

// requestPage is one request, from when it is made until it is deleted.
type requestPage struct {
	frame
	requestRow
	Key                    types.NamespacedName
	EngineAddress, Outcome string
	Facts                  []action.Fact
	// Run has no address until the request has one.
	Run link
}

func (requestPage) templateName() string { return "request" }

func newRequestPage(s *Server, query url.Values) presenter {
	var unmirrored lasting[struct{}, *v1alpha1.RunRequest]
	key, keyErr := keyIn(query)
	return func(ctx context.Context, around frame) view {
		request, mirrored := s.requests.get(key)
		err := keyErr
		if err == nil && !mirrored {
			request, err = unmirrored.readFor(ctx, struct{}{}, clockDelay, func(ctx context.Context) (*v1alpha1.RunRequest, error) {
				return s.client.In(key.Namespace).GetRequest(ctx, key.Name)
			})
		}
		around.Instead = placeholderFor(err, "this request")
		if errors.Is(err, cluster.ErrNoRequest) {
			around.Instead = &placeholder{Title: "There is no such request", Text: "It was withdrawn, or is over a day old. If it has had a run, that is in the History."}
		}
		if err != nil {
			return requestPage{frame: around, Key: key}
		}
		engine := types.NamespacedName{Namespace: key.Namespace, Name: request.Spec.Engine}
		p := requestPage{
			frame: around, requestRow: s.requestRow(ctx, request, time.Now()), Key: key, EngineAddress: addressOf("engine", engine),
			Outcome: string(request.Status.Reason), Facts: action.WithAnswers(request),
		}
		if status := &request.Status; status.Run > 0 {
			p.Run = link{Label: fmt.Sprint("Run ", status.Run), Address: addressOfRun("run", cluster.RunRef{Engine: engine, UID: status.EngineUID, Number: status.Run})}
		}
		return p
	}
}
