package page

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
)

// figure is a number with or without a unit. Its exponent is short, since a quantity with a long one takes long to read.
var figure = regexp.MustCompile(`^([-+]?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:[eE][-+]?\d{1,2})?) ?([%\pL/]{0,12})$`)

// reader reports false for a text that is not in its unit.
type reader func(string) (float64, bool)

// readFigures reads all in the one way that fits the most, so that 250m is a quarter beside 1, and minutes beside 90s. The rest are nil.
func readFigures(texts []string) (best []*float64) {
	readers := []reader{readQuantity, readDuration, readBytes}
	units := map[string]int{}
	for _, t := range texts {
		if match := figure.FindStringSubmatch(strings.TrimSpace(t)); match != nil {
			units[match[2]]++
		}
	}
	if len(units) > 0 {
		readers = append(readers, readerOfUnit(slices.MaxFunc(slices.Sorted(maps.Keys(units)), func(a, b string) int { return units[a] - units[b] })))
	}
	most := -1
	for _, read := range readers {
		values, count := make([]*float64, len(texts)), 0
		for i, t := range texts {
			if value, fits := read(strings.TrimSpace(t)); fits {
				values[i] = &value
				count++
			}
		}
		if count > most {
			best, most = values, count
		}
	}
	return best
}

func readQuantity(written string) (float64, bool) {
	match := figure.FindStringSubmatch(written)
	if match == nil {
		return 0, false
	}
	quantity, err := resource.ParseQuantity(match[1] + match[2])
	return quantity.AsApproximateFloat64(), err == nil
}

// readDuration gives seconds.
func readDuration(written string) (float64, bool) {
	duration, err := time.ParseDuration(strings.Replace(written, " ", "", 1))
	return duration.Seconds(), err == nil
}

// readBytes takes 900MB, 1.1 GiB and 3KB, and a quantity beside those.
func readBytes(written string) (float64, bool) {
	if kilo, isKilo := strings.CutSuffix(written, "KB"); isKilo {
		written = kilo + "k"
	}
	if strings.HasSuffix(written, "m") || strings.HasSuffix(written, "mB") {
		return 0, false
	}
	return readQuantity(strings.TrimSpace(strings.TrimSuffix(written, "B")))
}

func readerOfUnit(unit string) reader {
	return func(written string) (float64, bool) {
		match := figure.FindStringSubmatch(written)
		if match == nil || match[2] != unit {
			return 0, false
		}
		value, err := strconv.ParseFloat(match[1], 64)
		return value, err == nil
	}
}
