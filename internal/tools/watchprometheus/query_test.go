package watchprometheus

import (
	"fmt"
	"strings"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/internal/tools/endpoint"
)

// test/tools has the answers that a real Prometheus gives.
func TestAnswersWithoutNumbersAreRefused(t *testing.T) {
	const vector = `{"status":"success","data":{"resultType":"vector","result":%s}}`
	for name, c := range map[string]struct{ body, want string }{
		"a sign-in page":     {"<html>Sign in</html>", "status 200 OK, with an answer that is not Prometheus'"},
		"other JSON":         {`{"healthy":true}`, "not Prometheus'"},
		"a native histogram": {fmt.Sprintf(vector, `[{"metric":{},"histogram":[1,{"count":"1"}]}]`), "no number"},
		"a word":             {fmt.Sprintf(vector, `[{"metric":{},"value":[1,"many"]}]`), "invalid syntax"},
		"no list":            {fmt.Sprintf(vector, `{}`), "reading the result"},
		"too long":           {strings.Repeat(" ", endpoint.MaxBody), "aggregate the query"},
	} {
		_, err := samplesIn(endpoint.Answer{Status: 200, Body: []byte(c.body)})
		expect.Contains(t, name, fmt.Sprint(err), c.want)
	}
}
