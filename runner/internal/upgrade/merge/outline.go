package merge

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// An outline is YAML cut into its top entries, each with the text that it was written in. The library's own writer
// would drop blank lines and move comments.
type outline struct {
	kind    yaml.Kind
	entries []entry
	// below holds the comments after the last entry.
	below string
}

// entry is a key with its value, or an item of a list.
type entry struct {
	// name is the key, or what identifies the item.
	name string
	// above holds the comments and blank lines before text.
	above, text string
	key, value  *yaml.Node
}

func (o outline) find(name string) (entry, bool) {
	if at := slices.IndexFunc(o.entries, func(e entry) bool { return e.name == name }); at >= 0 {
		return o.entries[at], true
	}
	return entry{}, false
}

// parseOutline reads a mapping or a list whose entries each have a name of their own.
func parseOutline(text string) (outline, bool) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil || len(document.Content) == 0 {
		return outline{below: text}, err == nil
	}
	root := document.Content[0]
	if root.Style&yaml.FlowStyle != 0 && len(root.Content) == 0 {
		return outline{kind: root.Kind}, true
	} else if root.Style&yaml.FlowStyle != 0 {
		return parseOutline(asBlock(root))
	} else if root.Kind != yaml.MappingNode && root.Kind != yaml.SequenceNode {
		return outline{}, false
	}
	o := outline{kind: root.Kind}
	lines := strings.SplitAfter(text, "\n")
	entries, starts := entriesOf(root, lines)
	for i, taken := 0, 0; i < len(entries); i++ {
		e, end := entries[i], starts[i+1]
		for end > starts[i]+1 && isRemark(lines[end-1], root.Column-1) {
			end--
		}
		if _, isRepeated := o.find(e.name); isRepeated || starts[i] < taken {
			return outline{}, false
		}
		e.above, e.text = strings.Join(lines[taken:starts[i]], ""), strings.Join(lines[starts[i]:end], "")
		o.entries, o.below, taken = append(o.entries, e), strings.Join(lines[end:], ""), end
	}
	return o, true
}

// entriesOf returns a block's entries, and the index of the line where each starts, followed by the number of lines.
func entriesOf(root *yaml.Node, lines []string) (entries []entry, starts []int) {
	for i, node := range root.Content {
		start := node.Line - 1
		if root.Kind == yaml.SequenceNode {
			for start > 0 && !strings.HasPrefix(strings.TrimSpace(lines[start]), "-") {
				start--
			}
			entries, starts = append(entries, entry{name: itemName(node), value: node}), append(starts, start)
		} else if i%2 == 0 {
			entries = append(entries, entry{name: node.Value, key: node, value: root.Content[i+1]})
			starts = append(starts, start)
		}
	}
	return entries, append(starts, len(lines))
}

// itemName is an item's name or model, if it has one, and else all of it.
func itemName(item *yaml.Node) string {
	var named struct{ Name, Model string }
	if item.Kind == yaml.MappingNode && item.Decode(&named) == nil && named.Name+named.Model != "" {
		return strings.TrimSpace(named.Name + " " + named.Model)
	}
	return meaning(item)
}

// meaning is a value as one line, the same however it was written.
func meaning(node *yaml.Node) string {
	if node == nil {
		return ""
	}
	var value any
	_ = node.Decode(&value) // What parsed and doesn't decode is for the build to report.
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSpace(text.String())
}

// isRemark tells a blank line, or a comment that is not indented under the entry before it.
func isRemark(line string, indent int) bool {
	content := strings.TrimSpace(line)
	return content == "" || strings.HasPrefix(content, "#") && indentOf(line) <= indent
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// asBlock writes {a: 1, b: [2]} with a line for each of its top entries.
func asBlock(node *yaml.Node) string {
	text, _ := yaml.Marshal(&yaml.Node{Kind: node.Kind, Content: node.Content}) // What was parsed can be written.
	return string(text)
}

// open parts an entry into the line of its key, empty for an item, and the text of its value, moved left by indent.
func (e entry) open() (head, body string, indent int) {
	isFlow := e.value.Style&yaml.FlowStyle != 0 || e.value.ShortTag() == "!!null"
	switch head, body, _ = strings.Cut(e.text, "\n"); {
	case isFlow && e.key != nil:
		head = strings.TrimSpace(head[:strings.Index(head, ":")+1] + " " + e.remark())
		if len(e.value.Content) > 0 {
			return head + "\n", asBlock(e.value), 2
		}
		return head + "\n", shift(body, -indentOf(body)), 2
	case e.key == nil:
		head, body = "", strings.Replace(e.text, "-", " ", 1)
	default:
		head += "\n"
	}
	return head, shift(body, 1-e.value.Column), e.value.Column - 1
}

// remark is the comment at the end of an entry's first line.
func (e entry) remark() string {
	if e.key != nil && e.key.LineComment != "" {
		return e.key.LineComment
	}
	return e.value.LineComment
}

// join undoes open.
func join(head, body string, indent int) string {
	if head == "" {
		return "-" + strings.TrimPrefix(shift(body, max(indent, 2)), " ")
	}
	return head + shift(body, indent)
}

// shift moves lines to the right, or as far to the left as their indents allow.
func shift(text string, by int) string {
	var moved strings.Builder
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			line = strings.Repeat(" ", max(0, indentOf(line)+by)) + strings.TrimLeft(line, " ")
		}
		moved.WriteString(line)
	}
	return moved.String()
}
