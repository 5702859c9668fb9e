package describe

import (
	"regexp"
	"strings"
)

// Connection has the flags that chose the cluster and the user, each ready for a shell. A command
// that is suggested without them could act on another cluster.
type Connection []string

var (
	// ourCommand is the start of each that the plugin and the manager suggest. kubectl takes no flag before a plugin's name.
	ourCommand = regexp.MustCompile(`\b(kubectl runengine)( [a-z]+\b)|\b(kubectl)( (?:get|edit|patch|delete) (?:re|rq|rr|job|cronjob) )`)
	plainWord  = regexp.MustCompile(`^[-\w@%+=:,./]+$`)
)

// With adds a flag.
func (c Connection) With(flag, value string) Connection {
	if !plainWord.MatchString(value) {
		value = "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
	}
	return append(c, "--"+flag+"="+value)
}

// InCommands puts the flags into each command that a message suggests. It is not for values, logs or outputs.
func (c Connection) InCommands(message string) string {
	if len(c) == 0 {
		return message
	}
	flags := strings.ReplaceAll(strings.Join(c, " "), "$", "$$")
	return ourCommand.ReplaceAllString(message, "${1}${3} "+flags+"${2}${4}")
}

// InAll is InCommands for each message.
func (c Connection) InAll(messages []string) (with []string) {
	for _, message := range messages {
		with = append(with, c.InCommands(message))
	}
	return with
}
