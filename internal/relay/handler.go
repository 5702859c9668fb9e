package relay

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/runengine/runengine/internal/relay/event"
)

const (
	maxBodyBytes = 1 << 20
	// maxDiscardedBytes are read of a body that is too large. A sender that is cut off sees no answer, and tries again.
	maxDiscardedBytes = 16 << 20
)

type handler struct {
	options Options
	api     apiServer
	callers *callers
	log     callLog
	// decoding is for one body at a time, since that can take many times its size.
	decoding sync.Mutex
}

func newHandler(options Options) (*handler, error) {
	api, err := connect(options.APIServer, options.APIServerCA)
	if err != nil {
		return nil, fmt.Errorf("setting up the calls to the API server: %w", err)
	}
	return &handler{options: options, api: api, callers: newCallers(options.Now), log: newCallLog(options.Log, options.Now)}, nil
}

// call is one HTTP request. Its fields are filled as they are found to be sound.
type call struct {
	*http.Request
	address string
	token   string
	engine  types.NamespacedName
	mapping event.Mapping
	user    string
}

func (h *handler) routes() http.Handler {
	mux := http.NewServeMux()
	for _, format := range event.Formats {
		mux.Handle("/namespaces/{namespace}/engines/{engine}/"+format.Name, h.replying(func(c *call) ([]answer, error) { return h.serve(c, format) }))
	}
	mux.Handle("/", h.replying(func(*call) ([]answer, error) {
		return nil, malformed("There is no such path. Use /namespaces/NAMESPACE/engines/NAME/alertmanager, or /cloudevents in place of its last part.")
	}))
	return mux
}

func (h *handler) replying(serve func(*call) ([]answer, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		ctx, cancel := context.WithTimeout(request.Context(), workTimeout+h.options.Patience)
		defer cancel()
		c := &call{Request: request.WithContext(ctx), address: hostOf(request.RemoteAddr)}
		answers, err := serve(c)
		if err != nil {
			answers = []answer{answerTo(err)}
		}
		r := replyOf(answers)
		h.log.note(c, r)
		if c.user == "" {
			// Otherwise the server would wait for a stranger's body before it answers, and keep the connection.
			w.Header().Set("Connection", "close")
		}
		r.send(w)
	}
}

// serve does what is cheap first. It reads no body until the API server has shown the caller the engine.
func (h *handler) serve(c *call, format event.Format) ([]answer, error) {
	if err := c.readHead(format); err != nil {
		return nil, err
	}
	api := session{apiServer: h.api, token: c.token, engine: c.engine}
	if err := h.identify(c, api); err != nil {
		return nil, err
	}
	engine, err := api.getEngine(c.Context())
	if apierrors.IsNotFound(err) {
		return nil, refused("Namespace %s has no engine %s.", c.engine.Namespace, c.engine.Name)
	} else if err != nil {
		return nil, err
	}
	leave, err := h.callers.enter(c.user)
	if err != nil {
		return nil, err
	}
	defer leave()
	events, err := h.readEvents(c, format)
	if err != nil {
		return nil, err
	}
	if len(events) == 0 {
		return []answer{accepted("Nothing in the call asks for a run.")}, nil
	}
	d := delivery{api: api, engine: engine, user: c.user, now: h.options.Now(), eventsPerDay: h.options.EventsPerDay, patience: h.options.Patience}
	return d.deliver(c.Context(), events)
}

func (c *call) readHead(format event.Format) error {
	if c.Method != http.MethodPost {
		return answer{http.StatusMethodNotAllowed, "The relay takes only POST."}
	}
	words := strings.Fields(c.Header.Get("Authorization"))
	if len(words) != 2 || !strings.EqualFold(words[0], "Bearer") {
		return answer{http.StatusUnauthorized, `The call has no bearer token. Send a Kubernetes token in the header "Authorization: Bearer TOKEN".`}
	}
	c.token = words[1]
	engine := types.NamespacedName{Namespace: c.PathValue("namespace"), Name: c.PathValue("engine")}
	if len(validation.IsDNS1123Label(engine.Namespace))+len(validation.IsDNS1123Subdomain(engine.Name)) > 0 {
		return malformed("The path has a namespace or an engine's name that Kubernetes does not allow.")
	}
	mapping, err := format.ParseMapping(c.URL.RawQuery)
	if err != nil {
		return malformed("Nothing was run, because %v.", err)
	}
	c.engine, c.mapping = engine, mapping
	return nil
}

// identify asks the API server each time, so a token that has been revoked stops working at once.
func (h *handler) identify(c *call, api session) error {
	token := tokenDigest(sha256.Sum256([]byte(c.token)))
	if err := h.callers.charge(token, c.address); err != nil {
		return err
	}
	user, err := api.whoAmI(c.Context())
	if apierrors.IsUnauthorized(err) {
		h.callers.noteBad(token)
	}
	if err != nil {
		return err
	}
	h.callers.noteGood(token, user, c.address)
	c.user = user
	return nil
}

func (h *handler) readEvents(c *call, format event.Format) ([]event.Event, error) {
	body, err := io.ReadAll(io.LimitReader(c.Body, maxBodyBytes+1))
	if err != nil {
		return nil, tryAgain("The body did not arrive whole: %v.", err)
	}
	if len(body) > maxBodyBytes {
		_, _ = io.CopyN(io.Discard, c.Body, maxDiscardedBytes) // The answer is the same however that ends.
		return nil, malformed("Nothing was run, because the body is over the limit of %d MiB. Send fewer events at once, or less data.", maxBodyBytes>>20)
	}
	h.decoding.Lock()
	defer h.decoding.Unlock()
	events, err := format.Read(c.Header, body, c.mapping)
	if err != nil {
		return nil, malformed("Nothing was run, because %v.", err)
	}
	return events, nil
}
