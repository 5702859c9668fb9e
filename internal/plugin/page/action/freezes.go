package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/common/model"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/freeze"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/predict"
)

// This file is about freezing and thawing.

// askToFreeze is for the client's namespace, or for all.
func askToFreeze(ctx context.Context, client *cluster.Client, _ string, _ url.Values) (Question, error) {
	_, reach, err := client.FreezePlaces(ctx)
	if err != nil {
		return Question{}, err
	}
	where := "namespace " + reach.Namespace
	if reach.Namespace == metav1.NamespaceAll {
		where = "all namespaces"
	}
	return Question{
		Title: "Freeze: " + where, Verb: "Freeze", Harsh: true,
		Words: predict.Words{
			Sentences: []string{"This holds every run in " + where + " that has not started, however it is asked for."},
			Warnings:  reach.WarningsOfFreeze(ctx, v1alpha1.RunFreezeSpec{}),
		},
		Fields: []Field{
			{Name: "reason", Label: "Reason", Required: true, Help: fmt.Sprintf("Each held run shows it. Up to %d characters.", cluster.MaxFreezeReason)},
			{Name: "for", Label: "For", Help: "Such as 90m or 2d. If it is empty, the freeze lasts until a thaw."},
			{Name: "selector", Label: "Only with these labels", Help: "Such as tier=prod."},
			{Name: "except", Label: "Except", Help: "The engines, Jobs or series that may still run."},
		},
	}, nil
}

func freezeIn(a Answer) (spec v1alpha1.RunFreezeSpec, _ error) {
	spec.Reason = strings.TrimSpace(a.Form.Get("reason"))
	if spec.Reason == "" {
		return spec, errors.New("give a reason, such as the incident's number: whoever waits for a run sees it")
	}
	if typed := strings.TrimSpace(a.Form.Get("for")); typed != "" {
		length, err := model.ParseDuration(typed)
		if err != nil || length <= 0 {
			return spec, fmt.Errorf("a freeze lasts for a time such as 90m or 2d, and not for %q", typed)
		}
		spec.Until = new(metav1.NewTime(a.given.Add(time.Duration(length))).Rfc3339Copy())
	}
	spec.Except = slices.Compact(slices.Sorted(strings.FieldsSeq(strings.ReplaceAll(a.Form.Get("except"), ",", " "))))
	selector, err := labels.Parse(a.Form.Get("selector"))
	if err == nil {
		spec.Selector, err = freeze.SelectorOf(selector)
	}
	if err != nil {
		return spec, fmt.Errorf("the labels are no selector, such as tier=prod: %w", err)
	}
	return spec, nil
}

// eachFreeze visits the one for each release, and says what they do unless a visit has had no result.
func eachFreeze(ctx context.Context, a Answer, visit func(wanted *v1alpha1.RunFreeze) (*v1alpha1.RunFreeze, error)) (Result, error) {
	spec, err := freezeIn(a)
	if err != nil {
		return Result{}, err
	}
	places, reach, err := a.Client.FreezePlaces(ctx)
	if err != nil {
		return Result{}, err
	}
	var said []string
	for _, namespace := range places {
		stored, err := visit(cluster.NewFreeze(namespace, spec))
		if err != nil || stored == nil {
			return Result{}, err
		}
		said = append(said, describe.Freeze{FreezeHolder: freeze.InForce(stored, a.given.Add(-time.Second)), Object: stored}.String())
	}
	return Result{Text: text.Paragraph(append(said, reach.WarningsOfFreeze(ctx, spec)...)...)}, nil
}

func storeFreezes(ctx context.Context, a Answer) (Result, error) {
	return eachFreeze(ctx, a, func(wanted *v1alpha1.RunFreeze) (*v1alpha1.RunFreeze, error) {
		return a.Client.StoreFreeze(ctx, wanted, nil)
	})
}

func findFreezes(ctx context.Context, a Answer) (Result, error) {
	return eachFreeze(ctx, a, func(wanted *v1alpha1.RunFreeze) (*v1alpha1.RunFreeze, error) {
		stored, err := getFreeze(ctx, a.Client.In(wanted.Namespace), wanted.Name)
		if stored == nil || !stored.Spec.Until.Equal(wanted.Spec.Until) {
			return nil, err
		}
		return stored, nil
	})
}

// getFreeze returns nil if there is none.
func getFreeze(ctx context.Context, client *cluster.Client, name string) (*v1alpha1.RunFreeze, error) {
	found, err := client.Freezes.Get(ctx, name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		return nil, nil
	case err != nil:
		return nil, err
	}
	return found, nil
}

func askToThaw(ctx context.Context, client *cluster.Client, name string, _ url.Values) (Question, error) {
	lifted, err := getFreeze(ctx, client, name)
	if lifted == nil {
		return Question{}, cmp.Or(err, fmt.Errorf("freeze %s has been lifted already", name))
	}
	return Question{
		Title: "Thaw: " + name, Verb: "Thaw", Words: client.PredictThaw(ctx, *lifted), Facts: []Fact{{"Reason", []string{strconv.Quote(lifted.Spec.Reason)}, true}},
		Shown: url.Values{"uid": {string(lifted.UID)}, "version": {lifted.ResourceVersion}},
	}, nil
}

func thaw(ctx context.Context, a Answer) (Result, error) {
	shown := metav1.ObjectMeta{Namespace: a.Client.Namespace, Name: a.Name, UID: types.UID(a.Form.Get("uid")), ResourceVersion: a.Form.Get("version")}
	return thawed(a), a.Client.Lift(ctx, &v1alpha1.RunFreeze{ObjectMeta: shown})
}

func thawed(a Answer) Result {
	return Result{Text: fmt.Sprintf("Freeze %s/%s is lifted.", a.Client.Namespace, a.Name)}
}

func findThaw(ctx context.Context, a Answer) (Result, error) {
	found, err := getFreeze(ctx, a.Client, a.Name)
	if err != nil || found != nil && string(found.UID) == a.Form.Get("uid") {
		return Result{}, err
	}
	return thawed(a), nil
}
