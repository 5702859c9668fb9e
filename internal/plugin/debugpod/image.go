package debugpod

import (
	"cmp"
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
)

// imageOfRun is the one that the step's latest runner had, by its digest if the record has that. It is empty if neither is known.
func (p *planner) imageOfRun(step string) string {
	if p.runsTool(step) {
		return ""
	}
	attempt := lastOf(p.Run.Attempts, func(a v1alpha1.Attempt) bool { return a.Step == step && a.Image != "" })
	log := lastOf(p.Logs, func(l v1alpha1.RecordedLog) bool {
		return l.Role == v1alpha1.RoleRunner && l.Main && l.Step == step && l.ImageID != "" && (attempt.Number == 0 || l.Attempt == attempt.Number)
	})
	// A log has the name that the node knows the image by, which can be a bare ID.
	image := cmp.Or(attempt.Image, log.Image)
	if isCut(image) || strings.HasPrefix(image, "sha256:") {
		return ""
	}
	// An image that was loaded into the node by hand has no digest under its own name.
	pulledFrom, digest, hasDigest := strings.Cut(log.ImageID, "@")
	if !hasDigest || isCut(digest) || strings.Contains(image, "@") || !strings.HasSuffix("/"+pulledFrom, "/"+withoutTag(image)) {
		return image
	}
	return image + "@" + digest
}

func withoutTag(image string) string {
	if colon := strings.LastIndex(image, ":"); colon > strings.LastIndex(image, "/") {
		return image[:colon]
	}
	return image
}

// isCut is for a text from a status or a record.
func isCut(stored string) bool {
	return strings.HasSuffix(stored, "…")
}

// lastOf is a blank if none matches.
func lastOf[T v1alpha1.Attempt | v1alpha1.RecordedLog](all []T, matches func(T) bool) (last T) {
	for _, one := range slices.Backward(all) {
		if matches(one) {
			return one
		}
	}
	return last
}
