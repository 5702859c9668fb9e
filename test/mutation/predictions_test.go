package mutation

const predict = "internal/plugin/predict/"

// falsePredictions are mistakes of the plugin, or changes to the manager that it has not followed.
var falsePredictions = []mutant{
	{
		name: "the grace period of a pod that is stopping already", breaks: doesAsPredicted,
		edit: edit{predict + "ending.go", "case pod.DeletionTimestamp != nil:", "case false:"},
	},
	{
		name: "the grace period that the sweep gives", breaks: doesAsPredicted,
		edit: edit{lifecycle + "sweep/operations.go", "Object: o, GracePeriodSeconds: enginestate.GraceOverride(s.Engine, s.Status)}", "Object: o}"},
	},
	{
		name: "predicting a suspension", breaks: doesAsPredicted, having: "schedule",
		edit: edit{predict + "demands.go", "case spec.Suspend:", "case false:"},
	},
	{
		name: "predicting the wait for a lock", breaks: doesAsPredicted, having: "lock",
		edit: edit{predict + "obstacles.go", "\tf.findLock()\n", ""},
	},
	{
		name: "predicting the values of a restart", breaks: doesAsPredicted, having: "nobody",
		edit: edit{predict + "next.go", `f.beginRun("", f.repeatedValues())`, `f.beginRun("", nil)`},
	},
}
