package verbs

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/json"

	"github.com/runengine/runengine/api/v1alpha1"
)

var engineKind = v1alpha1.GroupVersion.WithKind(v1alpha1.Kind)

// manifest is an engine, and the other objects of its file.
type manifest struct {
	engine       *v1alpha1.RunEngine
	otherObjects []document
	// cronJob is the one whose schedule the engine is to take over, if any.
	cronJob *batchv1.CronJob
}

// document is any object of a file, or a List of them.
type document struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        struct {
		Name      string            `json:"name"`
		Namespace string            `json:"namespace"`
		Labels    map[string]string `json:"labels"`
	} `json:"metadata"`
	Items []runtime.RawExtension `json:"items"`

	// raw is the whole object, as JSON.
	raw []byte
}

// readPath reads a YAML or JSON stream, and makes something of its objects. It takes - for stdin.
func readPath[T manifest | original](path string, in io.Reader, interpret func([]document) (T, error)) (content T, err error) {
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return content, err
		}
		defer file.Close()
		in = file
	}
	documents, err := readDocuments(in)
	if err == nil && len(documents) == 0 {
		err = errors.New("it holds no object")
	}
	if err == nil {
		content, err = interpret(documents)
	}
	if err != nil {
		return content, fmt.Errorf("reading %s: %w", path, err)
	}
	return content, nil
}

// namespaceOfFile is empty if neither the object nor the command line names one.
func (p *plugin) namespaceOfFile(object, namespace string) (string, error) {
	flag := *p.config.Namespace
	if flag != "" && namespace != "" && flag != namespace {
		return "", fmt.Errorf("%s is for namespace %s, but --namespace is %s: drop one of them", object, namespace, flag)
	}
	return cmp.Or(namespace, flag), nil
}

func readDocuments(r io.Reader) ([]document, error) {
	const sniffBytes = 4096
	decoder := utilyaml.NewYAMLOrJSONDecoder(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), sniffBytes)
	var documents []document
	for number := 1; ; {
		var object runtime.RawExtension
		err := decoder.Decode(&object)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err == nil && len(object.Raw) == 0 {
			continue
		}
		if err == nil {
			documents, err = appendDocument(documents, object.Raw)
		}
		if err != nil {
			return nil, fmt.Errorf("document %d: %w", number, err)
		}
		number++
	}
}

// appendDocument puts a List's items in its place.
func appendDocument(documents []document, raw []byte) ([]document, error) {
	doc := document{raw: raw}
	err := json.UnmarshalCaseSensitivePreserveInts(raw, &doc)
	switch {
	case doc.Kind == "" || doc.APIVersion == "":
		return nil, errors.New("it is not a Kubernetes object: it needs apiVersion and kind")
	case err != nil:
		return nil, err
	case doc.Items == nil:
		return append(documents, doc), nil
	}
	for _, item := range doc.Items {
		documents, err = appendDocument(documents, item.Raw)
		if err != nil {
			return nil, err
		}
	}
	return documents, nil
}

// manifestOf takes exactly one engine.
func manifestOf(documents []document) (m manifest, err error) {
	for _, doc := range documents {
		switch {
		case doc.Kind != v1alpha1.Kind:
			m.otherObjects = append(m.otherObjects, doc)
		case doc.GroupVersionKind() != engineKind:
			return manifest{}, fmt.Errorf("its %s has apiVersion %q, not %s", v1alpha1.Kind, doc.APIVersion, v1alpha1.GroupVersion)
		case m.engine != nil:
			return manifest{}, errors.New("it holds several engines, and run follows one. Use 'kubectl apply -f', then 'kubectl runengine wait' for each")
		default:
			m.engine, err = decodeEngine(doc.raw)
			if err != nil {
				return manifest{}, err
			}
		}
	}
	if m.engine == nil {
		return manifest{}, missingEngineError(documents)
	}
	for _, doc := range m.otherObjects {
		if doc.Metadata.Name == "" {
			return manifest{}, fmt.Errorf("its %s needs metadata.name", doc.Kind)
		}
	}
	return m, nil
}

func missingEngineError(documents []document) error {
	var kinds []string
	for _, doc := range documents {
		if doc.Kind == "Job" || doc.Kind == "CronJob" {
			return fmt.Errorf("it holds a %s and no RunEngine. To run it as an engine, use NAME --from FILE", doc.Kind)
		}
		kinds = append(kinds, doc.Kind)
	}
	return fmt.Errorf("it holds no RunEngine, only %s", strings.Join(kinds, ", "))
}

// decodeEngine leaves out what a server added to a saved engine.
func decodeEngine(data []byte) (*v1alpha1.RunEngine, error) {
	var saved v1alpha1.RunEngine
	if err := decodeStrictly(data, &saved); err != nil {
		return nil, err
	}
	return &v1alpha1.RunEngine{
		TypeMeta: saved.TypeMeta,
		ObjectMeta: metav1.ObjectMeta{
			Name: saved.Name, GenerateName: saved.GenerateName, Namespace: saved.Namespace,
			Labels: saved.Labels, Annotations: saved.Annotations, OwnerReferences: saved.OwnerReferences,
			Finalizers: slices.DeleteFunc(saved.Finalizers, func(name string) bool { return name == v1alpha1.FinalizerCleanup || name == v1alpha1.FinalizerJob }),
		},
		Spec: saved.Spec,
	}, nil
}

func decodeStrictly(data []byte, into runtime.Object) error {
	unknownFields, err := json.UnmarshalStrict(data, into)
	return errors.Join(append(unknownFields, err)...)
}
