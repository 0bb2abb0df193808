// Package phrase finds dependencies that are written in words, such as "T004
// depends on T001–T003". A format says what its references look like.
package phrase

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// Grammar is how one format refers to its work.
type Grammar struct {
	// Reference returns the length of the reference that starts text, or 0.
	Reference func(text string) int
	// Nouns are the lower-case words that may come before a reference, such as "task".
	Nouns []string
	// Numeric says that a reference looks like any number, so that it counts
	// only after a noun, or where nothing else can be meant.
	Numeric bool
}

// Reference is one reference, or the range from First to Last.
type Reference struct{ First, Last string }

// Phrase is a statement of order.
type Phrase struct {
	// Offset is where the phrase starts.
	Offset  int
	written string
	// Subjects are the references just before the verb, and Targets those after it.
	Subjects, Targets []Reference
	// Firm says that the words can only mean that the subjects need the targets.
	// An arrow, "before" and most uses of "after" are not firm.
	Firm bool
	// Verb is the class of the words that join the subjects to the targets.
	Verb Verb
	// Opens says that the verb starts a line, a sentence or a bracket.
	Opens bool
	// Leftover holds the references of the clause that are not in its list.
	Leftover []Reference
}

// Text returns the phrase on one line, without emphasis.
func (p Phrase) Text() string { return strings.Join(strings.Fields(emphasis.Replace(p.written)), " ") }

// Unread reports whether the phrase claims a dependency that its targets do not give.
func (p Phrase) Unread() bool {
	return !p.Firm || len(p.Leftover) > 0 || len(p.Targets) == 0
}

// Find yields the phrases of some Markdown that name a reference, or that open
// with words such as "Depends on". Denials, and lists of "none", are left out.
func (g Grammar) Find(text string) iter.Seq[Phrase] {
	return func(yield func(Phrase) bool) {
		verbAt := -1
		for at := nextWord(text, 0); at < len(text); {
			if verbAt < at {
				if verbAt = nextVerb(text, at); verbAt == len(text) {
					return
				}
			}
			if at < verbAt && g.Reference(text[at:]) == 0 && !isOneOf(wordAt(text, at), g.Nouns) {
				at = nextWord(text, wordEnd(text, at))
				continue
			}
			phrase, end, found := g.phraseAt(text, at)
			if found && !yield(phrase) {
				return
			}
			at = nextWord(text, end)
		}
	}
}

// phraseAt reads the phrase that starts at a word, and returns where to go on.
func (g Grammar) phraseAt(text string, start int) (phrase Phrase, next int, found bool) {
	verbAt := start
	if subjects := g.list(text, start, false); len(subjects.references) > 0 && (subjects.named || !g.Numeric) {
		phrase.Subjects = subjects.references
		verbAt = skipAdverbs(text, subjects.end)
	}
	verb, verbEnd := VerbAt(text, verbAt)
	if verb == NoVerb {
		return Phrase{}, max(verbAt, wordEnd(text, start)), false
	}
	before := strings.TrimRight(text[max(0, verbAt-maxLookahead):verbAt], " \t*_")
	listAt := skipLabelEnd(text, verbEnd)
	if denies(before) || strings.HasSuffix(before, "`") && phrase.Subjects == nil || saysNone(text[listAt:]) {
		return Phrase{}, verbEnd, false
	}
	phrase.Opens = opens(before)
	phrase.Verb = verb
	targets := g.list(text, listAt, true)
	plain := verb < Casual && len(targets.references) > 0 && (targets.closed || strings.Contains(targets.references[0].First, "."))
	if g.Numeric && !targets.named && !plain {
		targets = references{end: listAt}
	}
	phrase.Targets = targets.references
	end := clauseEnd(text, targets.end)
	phrase.Leftover = g.leftover(text[:end], targets.end, phrase.Targets == nil)
	phrase.Firm = verb <= Casual || verb == After && phrase.Subjects == nil && afterIsFirm(before, targets.closed)
	phrase.Offset = start
	phrase.written = text[start:end]
	if verb >= Casual && phrase.Targets == nil && !phrase.Firm {
		return Phrase{}, verbEnd, false
	}
	// The targets are the subjects of no later verb, unless one follows at once, as in "A needs B needs C".
	next = max(verbEnd, targets.end)
	if following, _ := VerbAt(text, skipAdverbs(text, targets.end)); following != NoVerb && len(phrase.Targets) == 1 {
		next = verbEnd
	}
	return phrase, next, phrase.Targets != nil || phrase.Leftover != nil || verb < Casual && (phrase.Opens || phrase.Subjects != nil)
}

var emphasis = strings.NewReplacer("**", "", ":_", ":", "`", "")

// leftover finds the references between a list and the next phrase.
func (g Grammar) leftover(clause string, at int, inRemarks bool) (found []Reference) {
	for at < len(clause) {
		if end := remarkEnd(clause, at); end > at && !inRemarks {
			at = end
			continue
		}
		if !startsWord(clause[at]) {
			at++
			continue
		}
		list := g.list(clause, at, false)
		if verb, _ := VerbAt(clause, skipAdverbs(clause, list.end)); verb != NoVerb || isOneOf(wordAt(clause, at), clauseBreaks) {
			break
		}
		if list.references != nil && isOneOf(wordAt(clause, list.end), auxiliaries) {
			break
		}
		if list.named || !g.Numeric {
			found = append(found, list.references...)
		}
		at = max(list.end, wordEnd(clause, at))
	}
	return found
}

// Refers reports whether text holds any reference with a number, such as "T012" or "2.1".
func (g Grammar) Refers(text string) bool {
	for at := 0; at < len(text); at++ {
		if !isDigit(text[at]) {
			continue
		}
		start := at
		for start > 0 && (isLetter(text[start-1]) || text[start-1] == '-' && start == at) {
			start--
		}
		if g.Reference(text[start:]) > 0 || g.Reference(text[at:]) > 0 {
			return true
		}
		at = wordEnd(text, at)
	}
	return false
}

// All returns each reference in text.
func (g Grammar) All(text string) []Reference {
	var found []Reference
	for at := nextWord(text, 0); at < len(text); {
		list := g.list(text, at, false)
		found = append(found, list.references...)
		at = nextWord(text, max(list.end, wordEnd(text, at)))
	}
	return found
}

// clauseEnd finds the end of a clause, passing over remarks in brackets.
func clauseEnd(text string, at int) int {
	for last := min(len(text), at+maxLookahead); at < last; {
		rest := text[at:]
		if end := remarkEnd(text, at); end > at {
			at = end
			continue
		}
		if endsClause(rest) {
			break
		}
		_, size := utf8.DecodeRuneInString(rest)
		at += size
	}
	return at
}

var clauseEnds = []string{"·", "—", "。", "；", "）", "-- ", "- "}

func endsClause(rest string) bool {
	switch {
	case rest == "" || strings.IndexByte(";)]|\n", rest[0]) >= 0:
		return true
	case rest[0] == '.':
		return len(rest) == 1 || strings.IndexByte(" \n*_)", rest[1]) >= 0
	default:
		return prefixLength(rest, clauseEnds) > 0
	}
}
