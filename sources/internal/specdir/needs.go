package specdir

import (
	"bytes"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sdk/textfile"
)

// Names is how a format's specs refer to each other.
type Names struct {
	phrase.Grammar
	// Resolve returns the target of an edge for a reference, or "" if it means no spec.
	Resolve func(reference string) string
	// Fix says how to state a dependency.
	Fix string
}

// ByID returns the names of a format whose specs go only by their ids. The noun is what it calls a spec.
func ByID(exists func(id string) bool, noun, example string) Names {
	return Names{
		Grammar: phrase.Grammar{Nouns: []string{noun, noun + "s"}, Reference: func(text string) int {
			if name := text[:phrase.Slug(text)]; exists(strings.TrimSuffix(name, ".md")) {
				return len(name)
			}
			return 0
		}},
		Resolve: func(name string) string { return strings.TrimSuffix(name, ".md") },
		Fix:     "name a " + noun + ` on a line of its own, as in "Depends on: ` + example + `"`,
	}
}

// ReadNeeds reads the dependencies that a spec's document states on other specs:
// on a line that opens with "Depends on", and in a section on dependencies. It
// returns warnings for the rest, which matter only while the spec is unfinished.
func (w *Work) ReadNeeds(file string, markdown []byte, names Names) (unread []sdk.Diagnostic) {
	var inSection, inList bool
	var above []byte
	text := string(markdown)
	for at := range textfile.MarkdownLines(markdown) {
		number := at.Number
		wraps := continuesSentence(above, at)
		above = at.Content
		if at.Hidden() {
			continue
		}
		if at.Heading > 0 {
			verb, _ := phrase.CutLabel(at.Title())
			inSection = verb.IsExplicit()
			inList = false
			continue
		}
		line := text[at.Start : at.Start+len(at.Text)]
		if wraps { // the verb's subject is in the line above
			line = "… " + strings.TrimSpace(line)
		}
		if item, isItem := cutBullet(line); inList && isItem {
			line = "Depends on " + item
		} else {
			inList = false
		}
		read, words := w.readLine(line, file, number, names, inSection)
		switch {
		case words != "" && phrase.IsLeadIn(line):
			inList = true
		case words != "":
			unread = append(unread, UnreadDependency(file, number, words, names.Fix))
		case !read && inSection && w.namesOther(names.All(line), names):
			unread = append(unread, UnreadDependency(file, number, strings.Trim(strings.ReplaceAll(line, "**", ""), " -*"), names.Fix))
		}
	}
	return unread
}

// continuesSentence reports whether a line starts in the middle of a sentence.
func continuesSentence(above []byte, line textfile.MarkdownLine) bool {
	isLower := func(char byte) bool { return char >= 'a' && char <= 'z' }
	return !line.Item && len(above) > 0 && len(line.Content) > 0 && above[0] != '#' &&
		isLower(line.Content[0]) && isLower(above[len(above)-1]) && !bytes.Contains(line.Content[:min(len(line.Content), 16)], []byte(":"))
}

// readLine adds a line's dependencies, and returns the words that it could not read.
func (w *Work) readLine(line, file string, number int, names Names, inSection bool) (read bool, unread string) {
	for found := range names.Find(line) {
		const longestStart = 64
		before := strings.Trim(line[max(0, found.Offset-longestStart):found.Offset], " \t>-+*_")
		isOwn := phrase.IsOwnSubject(before) || found.Opens && strings.HasSuffix(before, "|")
		// Everyday words in the middle of a sentence say nothing about this spec.
		if !isOwn && !inSection && found.Verb != phrase.Plain && !strings.HasSuffix(before, ":") {
			continue
		}
		if !isOwn || !found.Firm || !found.Verb.IsExplicit() && !inSection && !strings.Contains(found.Text(), ":") {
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
		if !complete && found.Verb == phrase.Plain || w.namesOther(found.Leftover, names) {
			unread = found.Text()
		}
	}
	return read, unread
}

func (w *Work) namesOther(references []phrase.Reference, names Names) bool {
	return slices.ContainsFunc(references, func(reference phrase.Reference) bool {
		target := names.Resolve(reference.First)
		return target != "" && target != w.Node.ID
	})
}

func cutBullet(line string) (item string, isItem bool) {
	line = strings.TrimLeft(line, " \t")
	isLabel := strings.Contains(line, ":**") || strings.Contains(line, "**:")
	if len(line) > 2 && strings.IndexByte("-+*", line[0]) >= 0 && line[1] == ' ' && !isLabel {
		return line[2:], true
	}
	return "", false
}
