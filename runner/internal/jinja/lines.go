package jinja

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/project"
)

var (
	// piece is a Jinja tag or comment, or a word outside them.
	piece  = regexp.MustCompile(`(?s)\{%.*?%\}|\{#.*?#\}|\{\{.*?\}\}|[^\s{]+`)
	marker = regexp.MustCompile("\uE000(\\d+)\uE001")
)

// sourceLine finds which line of the file gave a line of its output. It renders the file again with a line number
// in front of each word, which leaves the whitespace, and so the output's lines, as they were.
func (l *Library) sourceLine(file project.File, globals Globals, outputLine int) int {
	var marked strings.Builder
	done, line := 0, 1
	for _, span := range piece.FindAllStringIndex(file.Text, -1) {
		line += strings.Count(file.Text[done:span[0]], "\n")
		marked.WriteString(file.Text[done:span[0]])
		if text := file.Text[span[0]:]; !strings.HasPrefix(text, "{%") && !strings.HasPrefix(text, "{#") && !strings.HasPrefix(text, "{{-") {
			fmt.Fprintf(&marked, "\uE000%d\uE001", line)
		}
		done = span[0]
	}
	marked.WriteString(file.Text[done:])
	output, err := l.execute(project.File{Path: file.Path, Text: marked.String()}, globals)
	if err != nil {
		return 0
	}
	found := 1
	for i, text := range strings.SplitN(output, "\n", outputLine+1) {
		markers := marker.FindAllStringSubmatch(text, -1)
		if i < outputLine && markers != nil {
			found, _ = strconv.Atoi(markers[len(markers)-1][1])
		}
	}
	return found
}
