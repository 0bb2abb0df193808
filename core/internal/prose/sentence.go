package prose

import (
	"bytes"
	"strings"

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
	// doubted says that the sentence is negative or conditional, or is about other work.
	doubted bool
	// pending is the kind of the last word, where the next may complete a phrase.
	pending phrase
	// claimed says that the last reference was taken for a dependency.
	claimed bool
	// listsNeeds says that the items which follow are under a lead-in such as "Depends on:".
	listsNeeds bool
}

type phrase uint8

const (
	// needsOn is completed by "on", needsBy by "by" or "on", and label by a colon.
	needsOn phrase = iota + 1
	needsBy
	label
)

func (s *sentence) end() { *s = sentence{listsNeeds: s.listsNeeds} }

// startLine reports whether the line starts a new sentence.
func (s *sentence) startLine(line textfile.MarkdownLine) bool {
	if len(line.Content) > 0 && !line.Item && !bytes.ContainsAny(line.Content[:1], "#|*") {
		return false
	}
	s.end()
	if line.Item && s.listsNeeds {
		s.claims, s.gap = true, maxGap // so that the item must start with the reference
	}
	return true
}

func (s *sentence) endLine(line textfile.MarkdownLine) {
	const longestLeadIn = 40
	switch text := line.Content; {
	case len(text) == 0:
	case len(text) <= longestLeadIn && (text[0] == '#' || bytes.HasSuffix(bytes.TrimRight(text, "*_ "), []byte(":")) || !line.Item):
		s.listsNeeds = isLeadIn(string(text))
		if text[0] == '#' {
			s.end()
		}
	case !line.Item && len(line.Text) == len(text):
		s.listsNeeds = false
	}
}

func isLeadIn(text string) bool {
	switch strings.ToLower(strings.Trim(text, "#*_: ")) {
	case "depends on", "this spec depends on", "this depends on", "blocked by", "requires", "prerequisites", "dependencies":
		return true
	}
	return false
}

// take reads a word in lower case that is no reference.
func (s *sentence) take(word []byte) {
	pending := s.pending
	s.pending = 0
	switch string(word) {
	case "depends", "depend", "dependent":
		s.pending = needsOn
	case "blocked":
		s.pending = needsBy
	case "dependency", "dependencies", "prerequisite", "prerequisites", "requires":
		s.pending = label
	case "depends-on", "depends_on", "blocked-by", "blocked_by":
		s.claim()
	case "on", "upon", "by":
		if pending == needsBy || pending == needsOn && string(word) != "by" {
			s.claim()
		} else {
			s.gap++
		}
	case "not", "no", "never", "none", "nothing", "neither", "nor", "doesn't", "don't", "isn't", "won't", "if", "whether", "may", "might",
		"would", "could", "that", "which", "who", "optionally", "soft", "e.g", "example", "was", "were", "previously":
		s.doubted, s.claims = true, false
	case "this", "it", "us", "blocks", "related", "see", "but", "enables", "unblocks":
		s.claims = false
	case "and", "the":
	default:
		s.gap++
	}
}

func (s *sentence) claim() { s.claims, s.gap = !s.doubted, 0 }

func (s *sentence) colon() {
	if s.pending == label || s.pending == needsOn {
		s.claim()
	}
	s.pending = 0
}

// reference reports whether the reference that comes now is a dependency. The text
// of a link may be a whole title.
func (s *sentence) reference(isLink bool) bool {
	const titleWords = 8
	if s.pending == label && s.gap == 0 { // as in "Requires spec 12"
		s.claim()
	}
	s.pending, s.claimed = 0, s.claims && (s.gap <= maxGap || isLink && s.gap <= maxGap+titleWords)
	if s.claimed {
		s.gap = 0
	} else {
		s.doubted, s.claims = true, false // What follows is about that work.
	}
	return s.claimed
}

// retracts reports whether a word shows that the last reference was no dependency after
// all, as in "012-search depends on this" under the heading "Dependencies".
func (s *sentence) retracts(word []byte) bool {
	switch string(word) {
	case "depends", "needs", "requires":
		return s.claimed && s.gap == 0
	case "optional", "parallel":
		return s.claimed && s.gap <= maxGap
	}
	return false
}
