package frontmatter

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/phrase"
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
		if phrase.KeyVerb(field.Key) == phrase.Reverse {
			fix = "name this one under " + keys[0] + " in each of those"
		}
		warn(field.Line, field.Key, fmt.Sprintf("%+q gives no dependency: they are read from %s", field.Key, keys[0]), fix)
	}
	if needsScan {
		d.eachLine(func(field Field, line string, number int) {
			key, value, _ := strings.Cut(strings.TrimLeft(line, " -"), ":")
			switch hidden := commentedReference(line); {
			case hidden != "" && (isRead(field.Key) || LooksLikeDependency(field.Key) && field.isEmpty()):
				warn(number, hidden, fmt.Sprintf("YAML reads %q as a comment, so it gives no dependency", hidden),
					fmt.Sprintf(`write it without the "#", under %s`, keys[0]))
			case field.Shape == ShapeNested && number > field.Line && phrase.KeyVerb(key).IsExplicit() &&
				!isRead(field.Key) && !LooksLikeDependency(field.Key) && strings.TrimSpace(value) != "[]":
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
	number := d.firstLine
	next := 0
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

// LooksLikeDependency reports whether a key of any format, however it is cased,
// joined or mistyped, was probably meant to hold dependencies.
func LooksLikeDependency(key string) bool { return phrase.KeyVerb(key) != phrase.NoVerb }
