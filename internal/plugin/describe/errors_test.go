package describe

import (
	"errors"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestARefusalIsOnePlainSentence(t *testing.T) {
	forbidden := func(words string) error {
		return apierrors.NewForbidden(schema.GroupResource{Resource: "runlocks"}, "", errors.New(words))
	}
	for want, err := range map[string]error{
		"You lack the right to list runlocks in namespace shop.": forbidden(`User "ada" cannot list resource "runlocks" in API group "runengine.dev" in the namespace "shop"`),
		"You lack the right to list runlocks in all namespaces.": forbidden(`User "ada" cannot list resource "runlocks" in API group "runengine.dev" at the cluster scope`),
		"The cluster refuses that: except: Too many: 70: must have at most 64 items.": apierrors.NewInvalid(schema.GroupKind{}, "inc", field.ErrorList{
			field.TooMany(field.NewPath("spec", "except"), 70, 64), field.Invalid(nil, nil, "some validation rules were not checked"),
		}),
	} {
		expect.Equal(t, "the sentence", Sentence(err), want)
	}
}
