package action

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/predict"
)

// parameterPrefix keeps a parameter called "reason" from the form's own field.
const parameterPrefix = "parameter."

var reasonField = Field{Name: "reason", Label: "Reason", Help: fmt.Sprintf("Why the run is wanted, for approvers and the record. Up to %d characters.", cluster.MaxRemark)}

func askToStart(ctx context.Context, client *cluster.Client, name string, _ url.Values) (Question, error) {
	engine, err := client.GetEngine(ctx, name)
	if err != nil {
		return Question{}, err
	}
	q, err := predicted(ctx, client, engine, predict.Wish{Action: predict.Start}, "Start")
	for _, parameter := range engine.Spec.Parameters {
		q.Fields = append(q.Fields, fieldOf(parameter))
	}
	q.Fields = append(q.Fields, reasonField)
	return q, err
}

func fieldOf(parameter v1alpha1.Parameter) Field {
	var rule string
	if parameter.Pattern != "" {
		rule = "Must match " + parameter.Pattern
	} else if parameter.Type == v1alpha1.ParameterInteger {
		rule = "A whole number."
	}
	return Field{
		Name: parameterPrefix + parameter.Name, Label: parameter.Name, Value: ptr.Deref(parameter.Default, "").String(),
		Choices: describe.ChoicesOf(parameter), Required: parameter.Default == nil, Help: strings.TrimSpace(text.Paragraph(parameter.Description) + " " + rule),
	}
}

func askToContinue(ctx context.Context, client *cluster.Client, name string, _ url.Values) (Question, error) {
	engine, err := client.GetEngine(ctx, name)
	if err != nil {
		return Question{}, err
	}
	if err := predict.Check(engine, predict.Continue); err != nil {
		return Question{}, err
	}
	request := cluster.RequestToContinue(engine, "", nil)
	request.Spec.RequestedBy, err = callersName(ctx, client)
	if err != nil {
		return Question{}, err
	}
	q, err := predicted(ctx, client, engine, predict.Wish{Action: predict.Start, Request: request}, "Continue")
	q.Fields, q.Shown["basis"] = []Field{reasonField}, []string{predict.Basis(engine, predict.Continue)}
	return q, err
}

func start(ctx context.Context, a Answer) (Result, error) {
	return makeRequest(ctx, a, predict.Start, func(engine *v1alpha1.RunEngine) (*v1alpha1.RunRequest, error) {
		values, err := valuesIn(a.Form, engine.Spec.Parameters)
		return cluster.NewRequest(engine.Namespace, "", v1alpha1.RunRequestSpec{Engine: engine.Name, Reason: a.Form.Get("reason"), Parameters: values}), err
	})
}

func requestToContinue(ctx context.Context, a Answer) (Result, error) {
	return makeRequest(ctx, a, predict.Continue, func(engine *v1alpha1.RunEngine) (*v1alpha1.RunRequest, error) {
		return cluster.RequestToContinue(engine, a.Form.Get("reason"), nil), nil
	})
}

func makeRequest(ctx context.Context, a Answer, shown predict.Action, build func(*v1alpha1.RunEngine) (*v1alpha1.RunRequest, error)) (Result, error) {
	engine, err := a.Client.GetEngine(ctx, a.Name)
	if err != nil {
		return Result{}, err
	}
	if err := cluster.AsShown(a.Form.Get("basis"), shown)(engine); err != nil {
		return Result{}, err
	}
	request, err := build(engine)
	if err != nil {
		return Result{}, err
	}
	if err := cluster.CheckRequest(engine, request.Spec.Parameters); err != nil {
		return Result{}, err
	}
	request.Name = requestName(a)
	request.Spec.RequestedBy, err = callersName(ctx, a.Client)
	if err != nil {
		return Result{}, err
	}
	request, err = a.Client.CreateRequest(ctx, request, metav1.CreateOptions{})
	if err != nil {
		return Result{}, err
	}
	return made(request), nil
}

// callersName is empty if the cluster will not say, since the run matters more than the name.
func callersName(ctx context.Context, client *cluster.Client) (string, error) {
	name, err := client.WhoAmI(ctx)
	if apierrors.IsForbidden(err) {
		return "", nil
	}
	return name, err
}

// requestName comes from the question, so that no two answers to it make two requests.
func requestName(a Answer) string {
	return cluster.NewRequest("", "", v1alpha1.RunRequestSpec{Engine: a.Name}).GenerateName + a.id
}

// made names the values, which an earlier answer may have had other ones of.
func made(request *v1alpha1.RunRequest) Result {
	values := text.Line(strings.Join(describe.ValueRows(request.Spec.Parameters), " "), 200)
	return Result{Text: fmt.Sprintf("Request %s is created%s.", request.Name, text.OnlyIf(values != "", ", with "+values)), Request: request.Name}
}

func findRequest(ctx context.Context, a Answer) (Result, error) {
	switch request, err := a.Client.GetRequest(ctx, requestName(a)); {
	case errors.Is(err, cluster.ErrNoRequest):
		return Result{}, nil
	case err != nil:
		return Result{}, err
	default:
		return made(request), nil
	}
}

// valuesIn leaves out a default, so that an approver sees it as one. It gives a choice back the characters that the page has replaced.
func valuesIn(form url.Values, declared []v1alpha1.Parameter) (map[string]v1alpha1.ParameterValue, error) {
	values := map[string]v1alpha1.ParameterValue{}
	for _, parameter := range declared {
		typed, fallback := form.Get(parameterPrefix+parameter.Name), ptr.Deref(parameter.Default, "")
		isShown := func(value v1alpha1.ParameterValue) bool { return text.Printable(value.String()) == typed }
		switch choice := slices.IndexFunc(parameter.Enum, isShown); {
		case !form.Has(parameterPrefix + parameter.Name), parameter.Default != nil && isShown(fallback):
		case choice >= 0:
			values[parameter.Name] = v1alpha1.ParameterValue(parameter.Enum[choice].String())
		case strings.ContainsRune(typed, utf8.RuneError) && text.Printable(fallback.String()) != fallback.String():
			return nil, fmt.Errorf("the default of %s has characters that the page shows as %c, so an edit would change them too. Replace them, or use kubectl runengine start", parameter.Name, utf8.RuneError)
		default:
			values[parameter.Name] = v1alpha1.ParameterValue(typed)
		}
	}
	return values, nil
}
