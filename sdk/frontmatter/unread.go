package frontmatter

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spectool/spectool/sdk"
)

// UnreadDependencies returns an [sdk.CodeUnreadDependency] warning for whatever
// looks like a dependency, and is not among the values of the keys that the
// format reads: another spelling of a key, one that is nested or below the block,
// and a value that YAML takes for a comment. The first key is the right spelling.
func (d *Document) UnreadDependencies(file string, keys ...string) []sdk.Diagnostic {
	if !d.Found || len(keys) == 0 {
		return nil
	}
	var warnings []sdk.Diagnostic
	warn := func(line int, subject, message, fix string) {
		warnings = append(warnings, sdk.Diagnostic{
			Severity: sdk.SeverityWarning,
			Code:     sdk.CodeUnreadDependency,
			File:     file,
			Line:     line,
			Subject:  subject,
			Message:  message,
			Fix:      fix,
		})
	}
	isRead := func(key string) bool {
		return slices.ContainsFunc(keys, func(read string) bool { return strings.EqualFold(read, key) })
	}
	needsScan := strings.Contains(d.block, "#")
	for _, field := range d.Fields {
		needsScan = needsScan || field.Shape == ShapeNested
		if isRead(field.Key) || !LooksLikeDependency(field.Key) || field.isEmpty() {
			continue
		}
		fix := "list them under " + keys[0]
		if slices.Contains(reverseKeys, letters(field.Key)) {
			fix = "name this one under " + keys[0] + " in each of those"
		}
		warn(field.Line, field.Key, fmt.Sprintf("%+q gives no dependency: they are read from %s", field.Key, keys[0]), fix)
	}
	if needsScan {
		d.eachLine(func(field Field, line string, number int) {
			var space [32]byte
			key, value, _ := strings.Cut(strings.TrimLeft(line, " -"), ":")
			switch hidden := commentedReference(line); {
			case hidden != "" && (isRead(field.Key) || LooksLikeDependency(field.Key) && field.isEmpty()):
				warn(number, hidden, fmt.Sprintf("YAML reads %q as a comment, so it gives no dependency", hidden),
					fmt.Sprintf(`write it without the "#", under %s`, keys[0]))
			case field.Shape == ShapeNested && number > field.Line && bytes.HasPrefix(appendLetters(space[:0], key), []byte("depend")) &&
				!isRead(field.Key) && !LooksLikeDependency(field.Key) && LooksLikeDependency(key) && strings.TrimSpace(value) != "[]":
				warn(number, field.Key+"."+key, fmt.Sprintf("%+q gives no dependency, since it is nested in %s", key, field.Key),
					"list them under "+keys[0]+", with no indent")
			}
		})
	}
	body := bytes.TrimLeft(d.Body, "\n")
	if end := bytes.IndexAny(body, ":\n"); end > 0 && body[end] == ':' && string(body[:end]) == keys[0] {
		warn(d.BodyLine+len(d.Body)-len(body), keys[0], keys[0]+` gives no dependency, since it is below the closing "---"`,
			"move it into the frontmatter")
	}
	return warnings
}

// eachLine passes each line of the block with the field that it is a part of.
func (d *Document) eachLine(visit func(field Field, line string, number int)) {
	number, next := d.firstLine, 0
	for line := range strings.Lines(d.block) {
		for next < len(d.Fields) && d.Fields[next].Line <= number {
			next++
		}
		if next > 0 {
			visit(d.Fields[next-1], strings.TrimSpace(line), number)
		}
		number++
	}
}

// commentedReference returns a comment such as "#12", which was meant as a value.
func commentedReference(line string) string {
	if !strings.Contains(line, "#") {
		return ""
	}
	before, comment, _ := strings.Cut(" "+line, " #")
	words := strings.Fields(comment)
	if len(words) == 0 || !strings.ContainsAny(words[0], "0123456789") || strings.Count(before, `"`)%2+strings.Count(before, "'")%2 > 0 {
		return ""
	}
	before = strings.TrimSpace(before)
	lacksValue := before == "-" || strings.HasSuffix(before, ":")
	if comment[0] == ' ' && (!lacksValue || len(words) > 1) {
		return ""
	}
	return "#" + comment
}

func (f Field) isEmpty() bool {
	return f.Shape != ShapeNested && !slices.ContainsFunc(f.Items(), func(item Scalar) bool {
		return !slices.Contains([]string{"none", "n/a", "-", "no", "false", "true"}, strings.ToLower(item.Text))
	})
}

// The words that people use for the relation, and for its reverse.
var (
	forwardKeys = []string{
		"after", "blockedby", "blockedon", "blocker", "blockers", "dep", "depend", "dependenton", "dependency", "depends", "dependsupon",
		"deps", "needs", "prereqs", "prerequisite", "prerequisites", "requires", "waitingfor", "waitingon", "waitsfor", "waitson",
	}
	reverseKeys = []string{"blocking", "blocks", "dependents", "neededby", "requiredby", "unblocks"}
)

// LooksLikeDependency reports whether a key of any format, however it is cased,
// joined or mistyped, was probably meant to hold dependencies.
func LooksLikeDependency(key string) bool {
	const typos = 2
	var space [32]byte // readers ask about every key that they do not know, so nothing is allocated
	if len(key) > len(space) || isCommonKey(key) {
		return false
	}
	word := string(appendLetters(space[:0], key))
	return slices.Contains(forwardKeys, word) || slices.Contains(reverseKeys, word) || strings.HasPrefix(word, "dependson") ||
		within(word, "dependson", typos) || within(word, "dependencies", typos) || within(word, "blockedby", 1)
}

// isCommonKey spares most keys of most files a closer look.
func isCommonKey(key string) bool {
	switch key {
	case "id", "title", "status", "priority", "tags", "created", "created_at", "updated", "updated_at":
		return true
	default:
		return false
	}
}

func letters(key string) string { return string(appendLetters(nil, key)) }

// appendLetters gives the key's letters in lower case, with "?" for one outside ASCII.
func appendLetters(word []byte, key string) []byte {
	for _, char := range key {
		if lower := char | 0x20; 'a' <= lower && lower <= 'z' {
			word = append(word, byte(lower))
		} else if char > unicode.MaxASCII && unicode.IsLetter(char) {
			word = append(word, '?')
		}
	}
	return word
}

// within reports whether a few insertions, deletions or changes make a into b.
func within(a, b string, edits int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" || max(len(a)-len(b), len(b)-len(a)) > edits {
		return len(a)+len(b) <= edits
	}
	return edits > 0 && (within(a[1:], b[1:], edits-1) || within(a[1:], b, edits-1) || within(a, b[1:], edits-1))
}
