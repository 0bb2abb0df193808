package prose

import (
	"bytes"

	"github.com/spectool/spectool/sdk/phrase"
	"github.com/spectool/spectool/sdk/textfile"
)

// maxGap is how many words may lie between "depends on" and what it is about.
const maxGap = 3

// sentence follows the words that decide whether a reference is a dependency.
type sentence struct {
	// claims says that a phrase such as "depends on" is in force, and gap counts the words since
	// that, or since the last reference.
	claims bool
	gap    int
	// negated says that the sentence is negative or conditional, or is about other work.
	negated bool
	// expects says that a casual verb, such as "needs", came last. It claims only what directly follows.
	expects bool
	// claimed says that the last reference was taken for a dependency.
	claimed bool
	// listsNeeds says that the items which follow are under a lead-in such as "Depends on:".
	listsNeeds bool
}

func (s *sentence) end() { *s = sentence{listsNeeds: s.listsNeeds} }

// startLine reports whether the line starts a new sentence.
func (s *sentence) startLine(line textfile.MarkdownLine) bool {
	if len(line.Content) > 0 && !line.Item && line.Heading == 0 && !bytes.ContainsAny(line.Content[:1], "|*") {
		return false
	}
	s.end()
	if line.Item && s.listsNeeds {
		s.claims = true
		s.gap = maxGap // so that the item must start with the reference
	}
	return true
}

func (s *sentence) endLine(line textfile.MarkdownLine) {
	const longestLeadIn = 40
	switch text := line.Content; {
	case len(text) == 0:
	case len(text) <= longestLeadIn && (line.Heading > 0 || bytes.HasSuffix(bytes.TrimRight(text, "*_ "), []byte(":")) || !line.Item):
		s.listsNeeds = phrase.IsLeadIn(string(text))
		if line.Heading > 0 {
			s.end()
		}
	case !line.Item && len(line.Text) == len(text):
		s.listsNeeds = false
	}
}

// take reads a word in lower case that is no reference.
func (s *sentence) take(word []byte) {
	s.expects = false
	switch string(word) {
	case "not", "no", "never", "none", "nothing", "neither", "nor", "doesn't", "don't", "isn't", "won't", "if", "whether", "may", "might",
		"would", "could", "that", "which", "who", "optionally", "soft", "e.g", "example", "was", "were", "previously":
		s.negated = true
		s.claims = false
	case "this", "it", "us", "blocks", "related", "see", "but", "enables", "unblocks":
		s.claims = false
	case "and", "the":
	default:
		s.gap++
	}
}

func (s *sentence) claim() {
	s.claims = !s.negated
	s.gap = 0
}

func (s *sentence) colon() {
	if s.expects {
		s.claim()
	}
	s.expects = false
}

// takeVerb reads words of the vocabulary of dependencies.
func (s *sentence) takeVerb(verb phrase.Verb) {
	s.expects = verb == phrase.Casual
	if verb.IsExplicit() {
		s.claim()
	}
}

// reference reports whether the reference that comes now is a dependency. The text
// of a link may be a whole title.
func (s *sentence) reference(isLink bool) bool {
	const titleWords = 8
	if s.expects && s.gap == 0 { // as in "Requires spec 12"
		s.claim()
	}
	s.expects = false
	s.claimed = s.claims && (s.gap <= maxGap || isLink && s.gap <= maxGap+titleWords)
	if s.claimed {
		s.gap = 0
	} else {
		s.negated = true
		s.claims = false // What follows is about that work.
	}
	return s.claimed
}

// retracts reports whether a word shows that the last reference was no dependency after all.
func (s *sentence) retracts(word []byte) bool {
	return (string(word) == "optional" || string(word) == "parallel") && s.claimed && s.gap <= maxGap
}
