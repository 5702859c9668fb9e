package enginestate

// EditHasNotRun begins the note of a status message on inputs that were edited after their run.
const EditHasNotRun = "The inputs were edited since, and that edit has not run"
