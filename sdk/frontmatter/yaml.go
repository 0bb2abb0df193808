package frontmatter

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// parseWithLibrary reads any block. It works on the library's syntax tree, in which an
// alias is a pointer, so aliases cannot expand.
func (d *Document) parseWithLibrary(block []byte, firstLine int, limits sdk.Limits) error {
	var tree yaml.Node
	if err := yaml.Unmarshal(block, &tree); err != nil {
		if strings.Contains(err.Error(), "exceeded max depth") {
			return limits.Exceeded(sdk.LimitNesting)
		}
		return cmp.Or(invisibleFault(block, firstLine), syntaxError(err, firstLine))
	}
	if len(tree.Content) == 0 || isNull(tree.Content[0]) {
		return nil
	}
	root := tree.Content[0]
	if deeperThan(root, limits.Of(sdk.LimitNesting)) {
		return limits.Exceeded(sdk.LimitNesting)
	}
	if root.Kind != yaml.MappingNode {
		return cmp.Or[error](
			invisibleFault(block, firstLine),
			&textfile.SyntaxError{Line: firstLine, Cause: `the YAML is not "key: value" lines`},
		)
	}
	d.addMappings(root, firstLine-1)
	return nil
}

// addMappings adds the root's fields, and those that it merges in with "<<" and
// does not set itself.
func (d *Document) addMappings(root *yaml.Node, linesBefore int) {
	converted := map[*yaml.Node]Field{}
	visited := map[*yaml.Node]bool{}
	taken := map[string]bool{}
	for pending := []*yaml.Node{root}; len(pending) > 0; {
		mapping := unalias(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		if visited[mapping] {
			continue
		}
		visited[mapping] = true
		if mapping.Kind == yaml.SequenceNode {
			for _, item := range slices.Backward(mapping.Content) {
				pending = append(pending, item)
			}
			continue
		}
		for i := 0; i+1 < len(mapping.Content); i += 2 {
			key := mapping.Content[i]
			value := unalias(mapping.Content[i+1])
			name := trim(visible(unalias(key).Value))
			if key.Tag == "!!merge" {
				pending = append(pending, value)
				continue
			}
			if mapping != root && taken[strings.ToLower(name)] {
				continue
			}
			taken[strings.ToLower(name)] = true
			field, ok := converted[value]
			if !ok {
				field = convert(value, linesBefore)
				converted[value] = field
			}
			field.Key = name
			field.Line = key.Line + linesBefore
			d.Fields = append(d.Fields, field)
		}
	}
	slices.SortStableFunc(d.Fields, func(a, b Field) int { return a.Line - b.Line })
}

func convert(value *yaml.Node, linesBefore int) Field {
	switch {
	case isNull(value):
		return Field{}
	case value.Kind == yaml.ScalarNode:
		return Field{Shape: ShapeScalar, Values: []Scalar{{Text: value.Value, Line: value.Line + linesBefore}}}
	case value.Kind != yaml.SequenceNode:
		return Field{Shape: ShapeNested}
	}
	field := Field{Shape: ShapeList}
	for _, written := range value.Content {
		switch item := unalias(written); {
		case item.Kind != yaml.ScalarNode:
			return Field{Shape: ShapeNested}
		case !isNull(item):
			field.Values = append(field.Values, Scalar{Text: item.Value, Line: written.Line + linesBefore})
		}
	}
	return field
}

func unalias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode && node.Alias != nil {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }

func deeperThan(node *yaml.Node, levels int) bool {
	for _, child := range node.Content {
		if levels <= 0 || deeperThan(child, levels-1) {
			return true
		}
	}
	return false
}

// invisibleFault finds what an editor does not show and the library does not name.
func invisibleFault(block []byte, firstLine int) error {
	number := firstLine
	for line := range bytes.Lines(block) {
		switch content := bytes.TrimLeft(line, " "); {
		case bytes.HasPrefix(content, []byte("\t")) && len(bytes.TrimSpace(content)) > 0:
			return &textfile.SyntaxError{
				Line:  number,
				Cause: "invalid YAML: this line is indented with a tab, where only spaces are allowed",
			}
		case bytes.HasPrefix(content, []byte("\u00a0")),
			bytes.HasPrefix(content, []byte("-\u00a0")),
			bytes.Contains(line, []byte(":\u00a0")):
			return &textfile.SyntaxError{Line: number, Cause: "invalid YAML: this line has a no-break space where a plain one is needed"}
		}
		number++
	}
	return nil
}

// syntaxError moves the line out of the library's "yaml: line N: cause".
func syntaxError(err error, firstLine int) error {
	cause := strings.TrimPrefix(err.Error(), "yaml: ")
	line := firstLine
	if rest, ok := strings.CutPrefix(cause, "line "); ok {
		digits, after, _ := strings.Cut(rest, ": ")
		if number, err := strconv.Atoi(digits); err == nil {
			cause = after
			line = firstLine + number - 1
		}
	}
	return &textfile.SyntaxError{Line: line, Cause: "invalid YAML: " + cause}
}
