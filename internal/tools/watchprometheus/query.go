package watchprometheus

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/runengine/runengine/internal/tools/endpoint"
)

type sample struct {
	series labels.Set
	value  float64
}

// of names the sample's series at the end of a sentence, if it has labels.
func (s sample) of() string {
	if len(s.series) == 0 {
		return ""
	}
	return " for " + s.series.String()
}

// query evaluates an instant query.
func query(ctx context.Context, server *endpoint.Endpoint, expression string) ([]sample, error) {
	address := server.URL.JoinPath("api/v1/query")
	parameters := address.Query()
	parameters.Set("query", expression)
	address.RawQuery = parameters.Encode()
	answer, err := server.Get(ctx, address)
	if err != nil {
		return nil, err
	}
	return samplesIn(answer)
}

func samplesIn(answer endpoint.Answer) ([]sample, error) {
	var body struct {
		Status string `json:"status"`
		Error  string `json:"error"`
		Data   struct {
			ResultType string          `json:"resultType"`
			Result     json.RawMessage `json:"result"`
		} `json:"data"`
	}
	switch err := json.Unmarshal(answer.Body, &body); {
	case len(answer.Body) == endpoint.MaxBody:
		return nil, fmt.Errorf("the answer is over %d MiB: aggregate the query, as with max()", endpoint.MaxBody>>20)
	case err == nil && body.Status == "error":
		return nil, fmt.Errorf("the server refuses it: %s", body.Error)
	case err != nil || body.Status != "success":
		return nil, fmt.Errorf("%s, with an answer that is not Prometheus'", answer.DescribeStatus())
	}

	type entry struct {
		Metric labels.Set `json:"metric"`
		Value  point      `json:"value"`
	}
	var entries []entry
	var err error
	switch body.Data.ResultType {
	case "vector":
		err = json.Unmarshal(body.Data.Result, &entries)
	case "scalar":
		entries = make([]entry, 1)
		err = json.Unmarshal(body.Data.Result, &entries[0].Value)
	default:
		return nil, fmt.Errorf("it gives a %s, and must give an instant vector or a scalar", body.Data.ResultType)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the result: %w", err)
	}

	var samples []sample
	for _, e := range entries {
		value, err := e.Value.number()
		if err != nil {
			return nil, err
		}
		samples = append(samples, sample{e.Metric, value})
	}
	return samples, nil
}

// A point is a time, and a number in a string. A native histogram has none.
type point [2]json.RawMessage

func (p point) number() (float64, error) {
	var written string
	if json.Unmarshal(p[1], &written) != nil {
		return 0, errors.New("it gives a value that is no number, such as a histogram")
	}
	return strconv.ParseFloat(written, 64)
}
