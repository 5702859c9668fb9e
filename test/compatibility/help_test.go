package compatibility

import (
	"cmp"
	"regexp"
	"strings"
)

var (
	// managerFlag matches the flag package's entry: name, type and usage.
	managerFlag = regexp.MustCompile(`(?m)^  -(\S+)(?: (\S+))?\s+(.*(?:\n    \t.*)*)`)
	// pluginFlag matches pflag's entry: shorthand, name, type, the value of the bare flag, and usage.
	pluginFlag = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[\w.-]+)(?: ([^\s\[]+))?(?:\[=(.*?)\])?  +(.*(?:\n {7,}.*)*)`)
	// flagDefault matches a value that the library printed, and not prose such as "(default all)".
	flagDefault = regexp.MustCompile(`\(default (".*"|\[.*\]|-?\d\S*|true)\)$`)
	// verbEntry matches a verb in a list of them.
	verbEntry = regexp.MustCompile(`(?m)^  (\S+)`)
)

// verbHelp is what cobra's help says of one verb.
type verbHelp struct {
	aliases, verbs []string
	// flags has the entries of the verb's own flags, and of those it inherits.
	flags string
}

func parseVerbHelp(text string) verbHelp {
	var help verbHelp
	_, text, _ = strings.Cut(text, "Usage:\n")
	usage, sections, _ := strings.Cut(text, "\n\n")
	for section := range strings.SplitSeq(sections, "\n\n") {
		title, body, _ := strings.Cut(section, ":\n")
		switch {
		case title == "Aliases":
			help.aliases = strings.Split(strings.TrimSpace(body), ", ")[1:]
		case strings.HasSuffix(title, "Flags"):
			help.flags += body + "\n"
		case title != "Examples" && strings.HasSuffix(usage, "[command]"):
			for _, entry := range verbEntry.FindAllStringSubmatch(body, -1) {
				help.verbs = append(help.verbs, entry[1])
			}
		}
	}
	return help
}

func addManagerFlags(facts *listing, help string) {
	for _, entry := range managerFlag.FindAllStringSubmatch(help, -1) {
		name, typeName, usage := entry[1], entry[2], entry[3]
		addFlag(facts, "manager --"+name, typeName, usage)
	}
}

func addPluginFlags(facts *listing, verb, help string) {
	for _, entry := range pluginFlag.FindAllStringSubmatch(help, -1) {
		shorthand, name, typeName, valueIfBare, usage := entry[1], entry[2], entry[3], entry[4], entry[5]
		subject := verb + " " + name
		facts.add(subject, "shorthand", shorthand)
		facts.add(subject, "valueIfBare", valueIfBare)
		addFlag(facts, subject, typeName, usage)
	}
}

// valueKinds keeps of a flag's type what a caller depends on. Every other type takes text.
var valueKinds = map[string]string{
	"":         "nothing",
	"duration": "duration",
	"float":    "number",
	"float32":  "number",
	"int":      "integer",
	"int32":    "integer",
	"uint":     "integer",
	"uint32":   "integer",
	"strings":  "comma-separated text",
}

func addFlag(facts *listing, subject, typeName, usage string) {
	facts.add(subject, "takes", cmp.Or(valueKinds[typeName], "text"))
	facts.addIf(subject, "repeatable", typeName == "stringArray" || typeName == "strings")
	if match := flagDefault.FindStringSubmatch(usage); match != nil {
		facts.add(subject, "default", match[1])
	}
}
