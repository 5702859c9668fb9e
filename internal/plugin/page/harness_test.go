package page

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/plugintest"
	"github.com/runengine/runengine/internal/testing/apitest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// apiServer has engines, records, locks, requests, freezes and Jobs in the namespace "shop", which never change, and nothing else. It notes each call.
type apiServer struct {
	engines  []v1alpha1.RunEngine
	records  []v1alpha1.RunRecord
	locks    []v1alpha1.RunLock
	requests []v1alpha1.RunRequest
	jobs     []batchv1.Job
	// freezes may not be listed if it is nil.
	freezes []v1alpha1.RunFreeze
	// reviews, unless it is nil, holds up each question about a right until it is closed.
	reviews chan struct{}
	// onlyShop forbids a list of all namespaces.
	onlyShop bool

	mu    sync.Mutex
	calls []string
}

func (a *apiServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	a.calls = append(a.calls, r.Method+" "+r.URL.Path)
	a.mu.Unlock()
	last := path.Base(r.URL.Path)
	switch i := slices.IndexFunc(a.engines, func(e v1alpha1.RunEngine) bool { return e.Name == last }); {
	case a.onlyShop && !strings.Contains(r.URL.Path, "/namespaces/shop/"):
		apitest.Write(w, apitest.Refusal(apierrors.NewForbidden(schema.GroupResource{Resource: last}, "", io.EOF)))
	case r.URL.Query().Has("watch"):
		w.Header().Set("Content-Type", "application/json")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	case strings.Contains(r.URL.Path, "/runrecords"):
		apitest.Write(w, a.answerForRecords(r))
	case last == "runengines" && r.URL.Query().Has("limit") && len(a.engines) > objectsInFirstPage:
		apitest.Write(w, &v1alpha1.RunEngineList{ListMeta: metav1.ListMeta{Continue: "more"}, Items: a.engines[:objectsInFirstPage]})
	case last == "runengines":
		apitest.Write(w, &v1alpha1.RunEngineList{ListMeta: metav1.ListMeta{ResourceVersion: "1"}, Items: a.engines})
	case i >= 0:
		apitest.Write(w, &a.engines[i])
	case last == "overloaded":
		apitest.Write(w, apitest.Refusal(apierrors.NewServiceUnavailable("try later")))
	case last == "selfsubjectaccessreviews" && a.reviews != nil:
		<-a.reviews
		apitest.Write(w, &authorizationv1.SelfSubjectAccessReview{})
	case last == "selfsubjectreviews":
		apitest.Write(w, plugintest.Caller("ada"))
	case last == "runfreezes" && a.freezes == nil:
		apitest.Write(w, apitest.Refusal(apierrors.NewForbidden(schema.GroupResource{Resource: last}, "", io.EOF)))
	case last == "runfreezes":
		apitest.Write(w, &v1alpha1.RunFreezeList{ListMeta: metav1.ListMeta{ResourceVersion: "1"}, Items: a.freezes})
	case last == "runlocks":
		apitest.Write(w, &v1alpha1.RunLockList{ListMeta: metav1.ListMeta{ResourceVersion: "1"}, Items: a.locks})
	case last == "runrequests":
		apitest.Write(w, &v1alpha1.RunRequestList{ListMeta: metav1.ListMeta{ResourceVersion: "1"}, Items: a.requests})
	case last == "jobs":
		apitest.Write(w, &batchv1.JobList{ListMeta: metav1.ListMeta{ResourceVersion: "1"}, Items: a.jobs})
	default:
		apitest.Write(w, apitest.Refusal(apierrors.NewNotFound(schema.GroupResource{}, last)))
	}
}

// answerForRecords gives a list or one record, whole, as metadata or as a row.
func (a *apiServer) answerForRecords(r *http.Request) runtime.Object {
	selector, _ := labels.Parse(r.URL.Query().Get("labelSelector")) // It is the plugin's own.
	name, form := strings.TrimPrefix(path.Base(r.URL.Path), "runrecords"), r.Header.Get("Accept")
	chosen := slices.DeleteFunc(slices.Clone(a.records), func(r v1alpha1.RunRecord) bool {
		return !selector.Matches(labels.Set(r.Labels)) || name != "" && r.Name != name
	})
	switch {
	case strings.Contains(form, "as=PartialObjectMetadataList"):
		list := &metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: "meta.k8s.io/v1", Kind: "PartialObjectMetadataList"}, ListMeta: metav1.ListMeta{ResourceVersion: "1"}}
		for _, record := range chosen {
			list.Items = append(list.Items, metav1.PartialObjectMetadata{ObjectMeta: record.ObjectMeta})
		}
		return list
	case name == "":
		return &v1alpha1.RunRecordList{Items: chosen}
	case len(chosen) == 0:
		return apitest.Refusal(apierrors.NewNotFound(schema.GroupResource{}, name))
	case strings.Contains(form, "as=Table"):
		return rowOfRecord(&chosen[0])
	}
	return &chosen[0]
}

func rowOfRecord(r *v1alpha1.RunRecord) *metav1.Table {
	cells := map[string]string{"Name": r.Name, "Engine": r.Spec.Engine, "Series": r.Spec.Series, "Run": fmt.Sprint(r.Spec.Run), "Phase": string(r.Status.Phase), "By": r.Spec.RequestedBy}
	table := &metav1.Table{Rows: make([]metav1.TableRow, 1)}
	for column := range strings.FieldsSeq("Name Engine Series Run Phase By ID Trigger With Reason Message Left Began Request Values") {
		table.ColumnDefinitions, table.Rows[0].Cells = append(table.ColumnDefinitions, metav1.TableColumnDefinition{Name: column}), append(table.Rows[0].Cells, cells[column])
	}
	return table
}

func (a *apiServer) callsWith(part string) []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(a.calls), func(call string) bool { return !strings.Contains(call, part) })
}

func engineIn(phase v1alpha1.Phase, name string) v1alpha1.RunEngine {
	return v1alpha1.RunEngine{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name, UID: "first", Generation: 1},
		Status:     v1alpha1.RunEngineStatus{ObservedGeneration: 1, Run: 1, Phase: phase},
	}
}

// visit is a page that is being served.
type visit struct {
	*Server
	t *testing.T
}

func serve(t *testing.T, api *apiServer, options Options) visit {
	t.Helper()
	backend := httptest.NewServer(api)
	t.Cleanup(backend.Close)
	client, err := cluster.New(&rest.Config{Host: backend.URL}, "shop", &follow.Remarks{})
	expect.NoError(t, err)
	server, err := Listen(t.Context(), 0, client, options)
	expect.NoError(t, err)
	ended := make(chan error)
	go func() { ended <- server.Serve(t.Context()) }()
	t.Cleanup(func() { expect.NoError(t, <-ended) })
	return visit{server, t}
}

func (v visit) origin() string { return "http://" + v.listener.Addr().String() }

// call is as the page's own script would make it.
func (v visit) call(method, address, form string) *http.Request {
	v.t.Helper()
	r, err := http.NewRequestWithContext(v.t.Context(), method, v.URL()+address, strings.NewReader(form))
	expect.NoError(v.t, err)
	if method != http.MethodGet {
		r.Header = http.Header{"Origin": {v.origin()}, "Content-Type": {"application/x-www-form-urlencoded"}}
	}
	return r
}

// The timeout of patient only ends a wait that has failed.
var patient = &http.Client{Timeout: 3 * time.Minute}

func (v visit) send(r *http.Request) (status int, header http.Header, body string) {
	v.t.Helper()
	response, err := patient.Do(r)
	expect.NoError(v.t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	expect.NoError(v.t, err)
	return response.StatusCode, response.Header, string(content)
}

// content returns the first state of a live page that has the text.
func (v visit) content(address, text string) (html string) {
	v.t.Helper()
	r := v.call(http.MethodGet, address, "")
	r.Header.Set("Accept", "text/event-stream")
	response, err := patient.Do(r)
	expect.NoError(v.t, err)
	defer response.Body.Close()
	for events := bufio.NewReader(response.Body); !strings.Contains(html, text); {
		line, err := events.ReadString('\n')
		if err != nil {
			v.t.Fatalf("the page never had %q: %v\n%s", text, err, html)
		}
		if data, isData := strings.CutPrefix(line, "data: "); isData {
			expect.NoError(v.t, json.Unmarshal([]byte(data), &html))
		}
	}
	return html
}

var hiddenField = regexp.MustCompile(`type="hidden" name="(\w+)" value="([^"]*)"`)

// ask returns a question, and the form that answers it.
func (v visit) ask(action string) (html string, form url.Values) {
	v.t.Helper()
	_, _, html = v.send(v.call(http.MethodGet, "ask/"+action+ofMigrate, ""))
	form = url.Values{}
	for _, field := range hiddenField.FindAllStringSubmatch(html, -1) {
		form.Set(field[1], field[2])
	}
	return html, form
}

// answer sends a form until its end is known.
func (v visit) answer(action string, form url.Values) (report reportView) {
	v.t.Helper()
	for report.State == "" || report.State == "working" {
		_, _, body := v.send(v.call(http.MethodPost, "do/"+action+ofMigrate, form.Encode()))
		expect.NoError(v.t, json.Unmarshal([]byte(body), &report))
	}
	return report
}
