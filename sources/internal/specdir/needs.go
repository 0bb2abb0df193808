package specdir

import (
	"bytes"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/phrase"
)

// Names is how a format's specs refer to each other.
type Names struct {
	phrase.Grammar
	// Resolve returns the target of an edge for a reference, or "" if it means no spec.
	Resolve func(reference string) string
	// Fix says how to state a dependency.
	Fix string
}

// ReadNeeds reads the dependencies that a spec's document states on other specs:
// on a line that opens with "Depends on", and in a section on dependencies. It
// returns warnings for the rest, which matter only while the spec is unfinished.
func (w *Work) ReadNeeds(file string, markdown []byte, names Names) (unread []sdk.Diagnostic) {
	inSection, inList := false, false
	var above []byte
	for at := range textfile.MarkdownLines(markdown) {
		number, content, wraps := at.Number, at.Text, goesOn(above, at)
		above = at.Content
		isHeading := bytes.HasPrefix(content, []byte("#"))
		if at.Fenced || at.Comment || !isHeading && !inSection && !inList && !mayStateNeeds(content) {
			continue
		}
		line := string(content)
		if wraps { // the verb's subject is in the line above
			line = "… " + strings.TrimSpace(line)
		}
		if isHeading {
			_, title := Heading(line)
			title = strings.ToLower(title)
			inSection, inList = strings.HasPrefix(title, "depend") || strings.HasPrefix(title, "prerequisite"), false
			continue
		}
		if item, isItem := cutBullet(line); inList && isItem {
			line = "Depends on " + item
		} else {
			inList = false
		}
		read, words := w.readLine(line, file, number, names, inSection)
		switch bare := strings.TrimRight(line, " *_"); {
		case words != "" && strings.HasSuffix(bare, ":") && len(bare) <= len("  - **Depends upon**:"):
			inList = true
		case words != "":
			unread = append(unread, UnreadDependency(file, number, words, names.Fix))
		case !read && inSection && w.namesOther(names.All(line), names):
			unread = append(unread, UnreadDependency(file, number, strings.Trim(strings.ReplaceAll(line, "**", ""), " -*"), names.Fix))
		}
	}
	return unread
}

// goesOn reports whether a line starts in the middle of a sentence.
func goesOn(above []byte, line textfile.MarkdownLine) bool {
	isLower := func(char byte) bool { return char >= 'a' && char <= 'z' }
	return !line.Item && len(above) > 0 && len(line.Content) > 0 && above[0] != '#' &&
		isLower(line.Content[0]) && isLower(above[len(above)-1]) && !bytes.Contains(line.Content[:min(len(line.Content), 16)], []byte(":"))
}

// readLine adds a line's dependencies, and returns the words that it could not read.
func (w *Work) readLine(line, file string, number int, names Names, inSection bool) (read bool, unread string) {
	for found := range names.Find(line) {
		const longestStart = 64
		before := strings.ToLower(strings.Trim(line[max(0, found.Offset-longestStart):found.Offset], " \t>-+*_"))
		isOwn := before == "" || slices.Contains(ownSubjects, before) || found.Opens && strings.HasSuffix(before, "|")
		if !isOwn || !found.Firm || found.Casual && !inSection && !strings.Contains(found.Text(), ":") {
			if w.namesOther(slices.Concat(found.Targets, found.Leftover), names) {
				unread = found.Text()
			}
			continue
		}
		complete := len(found.Targets) > 0
		for _, reference := range found.Targets {
			target := names.Resolve(reference.First)
			if target == "" || target == w.Node.ID || reference.Last != "" {
				complete = false
				continue
			}
			w.DependOn(target, file, number)
			read = true
		}
		if !complete && !found.Noun && !found.Casual || w.namesOther(found.Leftover, names) {
			unread = found.Text()
		}
	}
	return read, unread
}

var ownSubjects = []string{"this", "this change", "this feature", "this proposal", "this spec", "this work"}

func (w *Work) namesOther(references []phrase.Reference, names Names) bool {
	return slices.ContainsFunc(references, func(reference phrase.Reference) bool {
		target := names.Resolve(reference.First)
		return target != "" && target != w.Node.ID
	})
}

// mayStateNeeds spares most lines a closer look. It knows the verbs by their first letters.
func mayStateNeeds(line []byte) bool {
	line = bytes.TrimLeft(line, " \t>-+*_")
	const length = 5
	if len(line) < length {
		return false
	}
	for _, start := range [...]string{"depen", "block", "requi", "needs", "prere", "this ", "build", "stack", "apply", "after"} {
		if line[0]|' ' == start[0] && bytes.EqualFold(line[:length], []byte(start)) {
			return true
		}
	}
	return bytes.Contains(line, []byte("pends on")) || bytes.HasPrefix(line, []byte("依"))
}

func cutBullet(line string) (item string, isItem bool) {
	line = strings.TrimLeft(line, " \t")
	isLabel := strings.Contains(line, ":**") || strings.Contains(line, "**:")
	if len(line) > 2 && strings.IndexByte("-+*", line[0]) >= 0 && line[1] == ' ' && !isLabel {
		return line[2:], true
	}
	return "", false
}
