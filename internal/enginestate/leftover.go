package enginestate

import "github.com/runengine/runengine/api/v1alpha1"

// DescribeLeftover names an object that a sweep has not seen go, as the status message does.
func DescribeLeftover(left v1alpha1.Leftover) string {
	return describe([]v1alpha1.Leftover{left}, 0)
}
