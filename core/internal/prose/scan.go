package prose

import (
	"bytes"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sdk/textfile"
)

// maxToken bounds the work that one run of characters can cause.
const maxToken = 256

// scanner reads the text of one spec or task.
type scanner struct {
	graph      *core.Graph
	projects   map[string]*names
	names      *names
	from, spec core.Vertex
	found      []Reference

	file string
	line int
	// text is the passage, and verbEnd the offset in it where the last verb ended.
	text    string
	verbEnd int
	sentence
	// noun is the word that a number may follow here, or "". Lists says that it is a plural.
	noun  string
	lists bool
	// token is the current word in lower case.
	token []byte
}

func (s *scanner) scan(passage sdk.Passage) {
	s.file = passage.File
	s.sentence = sentence{listsNeeds: phrase.IsLeadIn(passage.Title)}
	s.text = passage.Text
	s.verbEnd = 0
	for line := range textfile.MarkdownLines([]byte(passage.Text)) {
		s.line = passage.Line
		if !passage.Embedded {
			s.line += line.Number - 1
		}
		if line.Hidden() {
			continue
		}
		if s.startLine(line) {
			s.noun = ""
		}
		s.scanLine(line.Content, line.Start+len(line.Text)-len(line.Content))
		s.endLine(line)
	}
}

var inToken = func() (is [256]bool) {
	for char := range is {
		is[char] = char >= 'a' && char <= 'z' || char >= 'A' && char <= 'Z' || strings.ContainsRune(digits+"-_./'", rune(char))
	}
	return is
}()

// scanLine takes a line, and its offset in the passage.
func (s *scanner) scanLine(text []byte, offset int) {
	var project *names
	for at := 0; at < len(text); {
		if !inToken[text[at]] {
			at += s.punctuation(text[at:])
			project = nil
			continue
		}
		start := at
		for at < len(text) && inToken[text[at]] {
			at++
		}
		word := text[start:at]
		if at < len(text) && text[at] == ':' && len(s.projects) > 1 && s.projects[string(word)] != nil {
			project = s.projects[string(word)]
			at++
			continue
		}
		if !s.inVerb(offset + start) {
			s.word(word, project)
		}
		if word[len(word)-1] == '.' {
			s.end()
			s.noun = ""
		}
	}
}

// inVerb reports whether the word at an offset is a part of a verb such as "depends on", which may span lines.
func (s *scanner) inVerb(offset int) bool {
	if offset < s.verbEnd {
		return true
	}
	verb, end := phrase.VerbAt(s.text, offset)
	// A hyphen makes the word a name, such as "require-login".
	if verb == phrase.NoVerb || verb > phrase.Casual || strings.HasPrefix(s.text[end:], "-") {
		return false
	}
	// In "012-search depends on this", the reference is the subject.
	if s.claimed && s.gap == 0 {
		s.found[len(s.found)-1].Depends = false
	}
	s.verbEnd = end
	s.noun = ""
	s.takeVerb(verb)
	return true
}

// punctuation takes a character between words, or the target of a link, and returns its length.
func (s *scanner) punctuation(text []byte) int {
	switch text[0] {
	case ';', '!', '?':
		s.end()
	case ':':
		s.colon()
	case ']':
		if !bytes.HasPrefix(text, []byte("](")) {
			break
		}
		if end := bytes.IndexAny(text[:min(len(text), maxToken)], ") "); end > 0 && s.link(string(text[2:end])) {
			return end
		}
	}
	return 1
}

// link reports whether it has dealt with the target. One that leads nowhere may still hold an id.
func (s *scanner) link(target string) bool {
	target, _, _ = strings.Cut(strings.Trim(target, "<>"), "#")
	if strings.Contains(target, "://") || target == "" {
		return true
	}
	if unescaped, err := url.PathUnescape(target); err == nil {
		target = unescaped
	}
	for _, file := range []string{path.Join(path.Dir(s.file), target), path.Join(".", target)} {
		if v := s.names.linked(file); v != core.Nowhere {
			s.refer(v, true)
			return true
		}
	}
	return false
}

func (s *scanner) word(written []byte, project *names) {
	written = bytes.Trim(written, "-_./'")
	if len(written) == 0 || len(written) > maxToken {
		return
	}
	s.token = bytes.ToLower(written)
	if project == nil {
		project = s.names
	}
	switch {
	case bytes.ContainsAny(s.token, "-_/") && s.compound(project):
		s.noun = ""
	case s.noun != "" && s.numbered(project, s.noun, s.token):
		if !s.lists {
			s.noun = ""
		}
	default:
		s.plainWord()
	}
}

func (s *scanner) plainWord() {
	singular, isPlural := bytes.CutSuffix(s.token, []byte("s"))
	if at := slices.IndexFunc(nouns, func(noun string) bool { return noun == string(singular) }); at >= 0 {
		s.noun = nouns[at]
		s.lists = isPlural
		return
	}
	if !s.lists || string(s.token) != "and" && string(s.token) != "or" {
		s.noun = ""
	}
	if s.retracts(s.token) {
		s.found[len(s.found)-1].Depends = false
	}
	s.take(s.token)
}

// compound looks for names in a word such as "specs/012-search/plan.md", "fn-3/fn-4" or "eip-1559".
func (s *scanner) compound(project *names) (found bool) {
	for rest := s.token; len(rest) > 0; {
		v, length := longestName(project.distinct, rest)
		if v != core.Nowhere {
			s.refer(v, false)
			found = true
			rest = rest[min(length+1, len(rest)):]
			continue
		}
		var segment []byte
		segment, rest, _ = bytes.Cut(rest, []byte("/"))
		noun, number, has := bytes.Cut(segment, []byte("-"))
		if has && s.numbered(project, string(noun), bytes.TrimSuffix(number, []byte(".md"))) {
			found = true
		}
	}
	return found
}

// longestName finds a name that a word starts with. It may end at a slash, a full stop
// or an apostrophe, but not at a hyphen: "fn-1-x" is not "fn-1".
func longestName(known table, word []byte) (core.Vertex, int) {
	for end := len(word); end > 0; end-- {
		if end == len(word) || word[end] == '/' || word[end] == '.' || word[end] == '\'' {
			if v := known.find(word[:end]); v != core.Nowhere {
				return v, end
			}
		}
	}
	return core.Nowhere, 0
}

func (s *scanner) numbered(project *names, noun string, number []byte) bool {
	if len(number) == 0 || number[0] < '0' || number[0] > '9' {
		return false
	}
	name := append([]byte(noun+" "), bytes.TrimLeft(bytes.TrimSuffix(number, []byte("'s")), "0")...)
	v := project.numbers[s.graph.Origin(s.from).Source].find(name)
	if v != core.Nowhere {
		s.refer(v, false)
	}
	return v != core.Nowhere
}

func (s *scanner) refer(to core.Vertex, isLink bool) {
	if agenda.SpecOf(s.graph, to) == s.spec {
		return
	}
	depends := s.reference(isLink)
	s.found = append(s.found, Reference{From: s.from, To: to, File: s.graph.Origin(s.from).Path(s.file), Line: s.line, Depends: depends})
}
