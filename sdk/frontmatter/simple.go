package frontmatter

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// parseSimple reads the one-line forms that tools write, many times faster than
// the YAML library. It reports false for anything else, valid or not.
func (d *Document) parseSimple(block string, firstLine int) bool {
	if !isOrdinaryText(block) {
		return false
	}
	var below nesting
	number := firstLine - 1
	for line := range strings.Lines(block) {
		number++
		line = strings.TrimRight(strings.TrimSuffix(line, "\n"), " ")
		content := strings.TrimLeft(line, " ")
		switch indent := len(line) - len(content); {
		case content == "":
		case indent == 0 && content[0] != '-':
			key, value, ok := cutKey(content)
			if !ok || !d.addField(key, value, number) {
				return false
			}
			below = nesting{open: value == ""}
		case !below.open || !d.addNested(&below, content, indent, number):
			return false
		}
	}
	return true
}

// nesting tracks the lines below a key that has no value on its own line.
type nesting struct {
	open, started bool
	isList        bool
	indent        int
	// inItem says that the last list item was a mapping, which may go on.
	inItem bool
}

func (d *Document) addField(key, value string, line int) bool {
	d.Fields = append(d.Fields, Field{Key: key, Line: line})
	field := &d.Fields[len(d.Fields)-1]
	if value == "" {
		return true
	}
	if value[0] != '[' {
		ok := field.addScalar(value, line)
		if len(field.Values) > 0 {
			field.Shape = ShapeScalar
		}
		return ok
	}
	field.Shape = ShapeList
	items, closed := strings.CutSuffix(value[1:], "]")
	if !closed || strings.ContainsAny(items, "[]{}:?#") {
		return false
	}
	if strings.Trim(items, " ") == "" {
		return true
	}
	for item := range strings.SplitSeq(items, ",") {
		if !field.addScalar(strings.Trim(item, " "), line) {
			return false
		}
	}
	return true
}

func (d *Document) addNested(below *nesting, content string, indent, line int) bool {
	field := &d.Fields[len(d.Fields)-1]
	item, isItem := strings.CutPrefix(content, "- ")
	if !below.started {
		below.started = true
		below.isList = isItem
		below.indent = indent
		field.Shape = ShapeList
	}
	switch {
	case !isItem && below.isList:
		return below.inItem && indent == below.indent+2 && isSimplePair(content)
	case isItem != below.isList || indent != below.indent:
		return false
	}
	if below.inItem = isSimplePair(item); below.inItem {
		field.Shape = ShapeNested
		field.Values = nil
		return true
	}
	return isItem && field.Shape == ShapeList && field.addScalar(item, line)
}

func (f *Field) addScalar(written string, line int) bool {
	text, ok := simpleScalar(written)
	switch {
	case !ok:
		return false
	case written == "null" || written == "Null" || written == "NULL":
		return true
	}
	f.Values = append(f.Values, Scalar{Text: text, Line: line})
	return true
}

func isSimplePair(content string) bool {
	_, value, ok := cutKey(content)
	if ok {
		_, ok = simpleScalar(value)
	}
	return ok
}

func cutKey(content string) (key, value string, ok bool) {
	const longestKey = 200
	end := 0
	for end < len(content) && (isWordByte(content[end]) || end > 0 && content[end] == '-') {
		end++
	}
	if end == 0 || end > longestKey || end == len(content) || content[end] != ':' {
		return "", "", false
	}
	value = content[end+1:]
	return content[:end], strings.TrimLeft(value, " "), value == "" || value[0] == ' '
}

func simpleScalar(written string) (text string, ok bool) {
	if written == "" {
		return "", false
	}
	first := written[0]
	last := written[len(written)-1]
	switch {
	case first == '\'' || first == '"':
		if len(written) < 2 || last != first {
			return "", false
		}
		text = written[1 : len(written)-1]
		return text, strings.IndexByte(text, first) < 0 && strings.IndexByte(text, '\\') < 0
	case isWordByte(first) || first >= utf8.RuneSelf:
		return written, last != ':' && !strings.Contains(written, ": ") && !strings.Contains(written, " #")
	default:
		return "", false
	}
}

func isWordByte(char byte) bool {
	return char|0x20 >= 'a' && char|0x20 <= 'z' || char >= '0' && char <= '9' || char == '_'
}

// isOrdinaryText rules out tabs, controls and the line ends of Unicode, for
// which YAML has rules of its own.
func isOrdinaryText(block string) bool {
	return !strings.ContainsFunc(block, func(char rune) bool { return char == utf8.RuneError || char != '\n' && !unicode.IsPrint(char) })
}
