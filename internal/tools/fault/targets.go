package fault

import (
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/tools/tool"
)

// A target's data is "TOOL: FACTS", and then "; REMARK" if it is not as it should be. The tool's name
// tells the teardown which targets are the tools' own, and which a user's container has reported.
const (
	afterTool    = ": "
	beforeRemark = "; "
	maxRemark    = 160
)

// Data returns the data of a tool's target. The facts hold no semicolon.
func Data(tool, facts string) string {
	return tool + afterTool + facts
}

// Facts returns what Data was given, and whether the target is that tool's.
func Facts(tool string, target v1alpha1.TargetStatus) (string, bool) {
	data, _, _ := strings.Cut(target.Data, beforeRemark)
	return strings.CutPrefix(data, tool+afterTool)
}

// Reverted returns the target as undone.
func Reverted(target v1alpha1.TargetStatus) v1alpha1.TargetStatus {
	target.State = v1alpha1.TargetReverted
	target.Data, _, _ = strings.Cut(target.Data, beforeRemark)
	return target
}

// StillChanged returns the target as Changed, with a remark in place of any earlier one.
func StillChanged(target v1alpha1.TargetStatus, remark string) v1alpha1.TargetStatus {
	data, _, _ := strings.Cut(target.Data, beforeRemark)
	target.State, target.Data = v1alpha1.TargetChanged, data+beforeRemark+text.Line(remark, maxRemark)
	return target
}

// LeftAlone is the reversal of a target that someone else has changed.
func LeftAlone(target v1alpha1.TargetStatus, interference string) Reversal {
	return Reversal{Target: StillChanged(target, "left alone, since "+interference), Interference: interference}
}

// Describe is as in "deployment/cart in shop".
func Describe(target v1alpha1.TargetStatus) string {
	return strings.ToLower(target.Kind) + "/" + target.Name + " in " + target.Namespace
}

// Log prints what has become of a target.
func Log(env *tool.Env, target v1alpha1.TargetStatus) {
	env.Logf("%s is %s (%s).", Describe(target), target.State, target.Data)
}
