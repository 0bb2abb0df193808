package phrase

import (
	"slices"
	"strings"
	"unicode"
)

// Verb is a class of the words that state an order. The plainest come first.
type Verb uint8

// The classes of verb.
const (
	NoVerb Verb = iota
	// Plain words, such as "depends on", mean nothing else.
	Plain
	// Label words, such as "Dependencies:", may as well list packages.
	Label
	// Casual words, such as "needs", have many other uses.
	Casual
	// After states a dependency only in some places, as in "(after T002)".
	After
	// Vague words, such as "builds on" or an arrow, suggest an order without stating it.
	Vague
	// Reverse words, such as "blocks", name the work that waits.
	Reverse
)

// IsExplicit reports whether the words speak of dependencies and of nothing else.
func (v Verb) IsExplicit() bool { return v == Plain || v == Label }

// vocabulary is every term that spectool takes for "depends on", in text and in keys.
// A term that ends with a colon counts in text only where a colon follows.
var vocabulary = [...][]string{
	Plain: {
		"depends on", "depends upon", "depends :", "depend on", "depend upon", "depend :", "dependent on", "dependent upon",
		"blocked by", "blocked on", "depende de", "dependen de", "depende do", "depende da", "dépend de", "dépendent de",
		"dipende da", "abhängig von", "hängt ab von", "зависит от", "зависят от", "залежить від",
	},
	Label: {
		"dependencies :", "dependency :", "deps :", "dep :", "prerequisites :", "prerequisite :", "prereqs :", "prereq :",
		"blockers :", "blocker :", "waiting for :", "waiting on :",
		"dependencias :", //nolint:misspell // Spanish
		"dependências :", "dépendances :", "abhängigkeiten :", "зависимости :", "의존성 :",
	},
	Casual:  {"needs", "need", "requires", "require", "waits for", "waits on", "依赖于", "依赖", "依賴", "依存"},
	After:   {"after"},
	Vague:   {"builds on", "stacked on", "follows", "→", "->", "⇒", "←"},
	Reverse: {"before", "blocks", "block", "unblocks", "precedes", "blocking :", "dependents :", "needed by :", "required by :"},
}

type term struct {
	verb       Verb
	words      []string
	needsColon bool
}

// termsByStart indexes the vocabulary by the low five bits of a term's first two bytes, which are the same in either case.
var termsByStart = func() (index [32][32][]term) {
	for verb, terms := range vocabulary {
		for _, written := range terms {
			words, needsColon := strings.CutSuffix(written, ":")
			// Outside ASCII, a capital may differ in other bits.
			for _, start := range slices.Compact([][2]byte{indexOf(words), indexOf(strings.ToUpper(words))}) {
				alike := &index[start[0]][start[1]]
				*alike = append(*alike, term{Verb(verb), strings.Fields(words), needsColon})
			}
		}
	}
	return index
}()

func indexOf(text string) [2]byte { return [2]byte{text[0] % 32, text[1] % 32} }

func termsAt(text string, at int) []term {
	if at+1 >= len(text) {
		return nil
	}
	return termsByStart[text[at]%32][text[at+1]%32]
}

// match returns the end of the term's words if they stand at a position, or 0. They may be
// joined as in a key ("depends_on", "dependsOn"), or have an adverb between them.
func (t term) match(text string, at int) int {
	for i, word := range t.words {
		if i > 0 {
			at = skip(text, skipAdverbs(text, at), " \t\n*_-")
		}
		if at+len(word) > len(text) || !strings.EqualFold(text[at:at+len(word)], word) {
			return 0
		}
		at += len(word)
	}
	if at < len(text) && isLetter(text[at-1]) && isLetter(text[at]) {
		return 0
	}
	return at
}

// VerbAt returns the verb that starts at a position of some text, and where it ends.
func VerbAt(text string, at int) (Verb, int) {
	for _, term := range termsAt(text, at) {
		if end := term.match(text, at); end > 0 && (!term.needsColon || prefixLength(text[skip(text, end, " \t*_"):], colons) > 0) {
			return term.verb, end
		}
	}
	return NoVerb, at
}

// nextVerb returns where the next verb starts, or the length of the text.
func nextVerb(text string, from int) int {
	for at := from; at < len(text); at++ {
		if termsAt(text, at) != nil {
			if verb, _ := VerbAt(text, at); verb != NoVerb {
				return at
			}
		}
		// No verb starts within a word.
		for isLetter(text[at]) && at+1 < len(text) && isLetter(text[at+1]) {
			at++
		}
	}
	return len(text)
}

// CutLabel reads the term that starts a heading or a label, where no colon is needed, and returns the words after it.
func CutLabel(text string) (verb Verb, rest string) {
	text = strings.TrimLeft(text, " \t#>-+*_")
	for _, term := range termsAt(text, 0) {
		if end := term.match(text, 0); end > 0 {
			return term.verb, strings.Trim(text[end:], " \t*_:：")
		}
	}
	return NoVerb, text
}

// IsLeadIn reports whether a heading or a line only announces a list of dependencies, as "**Depends on**:" does.
func IsLeadIn(text string) bool {
	text = strings.TrimLeft(text, " \t#>-+*_")
	verb, rest := CutLabel(text[ownSubjectLength(text):])
	return verb != NoVerb && verb <= Casual && rest == ""
}

// ownSubjects are the words by which a spec speaks of itself, the longest first.
var ownSubjects = []string{"this change", "this feature", "this proposal", "this spec", "this work", "this"}

// IsOwnSubject reports whether the words before a verb, as in "This feature", mean the spec that holds them.
func IsOwnSubject(words string) bool { return ownSubjectLength(words) == len(words) }

func ownSubjectLength(text string) int {
	for _, subject := range ownSubjects {
		if len(text) >= len(subject) && strings.EqualFold(text[:len(subject)], subject) {
			return len(subject)
		}
	}
	return 0
}

// keys gives the class of each term by its letters alone.
var keys = func() map[string]Verb {
	verbs := map[string]Verb{}
	for verb, terms := range vocabulary {
		for _, term := range terms {
			if word := letters(term); word != "" {
				verbs[word] = Verb(verb)
			}
		}
	}
	return verbs
}()

// KeyVerb returns what the key of a data file says, however it is cased, joined or mistyped.
func KeyVerb(key string) Verb {
	const longest = 32
	if len(key) > longest {
		return NoVerb
	}
	word := letters(key)
	// The shorter terms are too near to other words for a slip in them to be recognised.
	isNear := within(word, "dependson", 2) || within(word, "dependencies", 2) || within(word, "blockedby", 1)
	if keys[word] == NoVerb && (isNear || strings.HasPrefix(word, "dependson")) {
		return Plain
	}
	return keys[word]
}

// letters returns the letters of some text, in lower case.
func letters(text string) string {
	return strings.Map(func(char rune) rune {
		if !unicode.IsLetter(char) {
			return -1
		}
		return unicode.ToLower(char)
	}, text)
}

// within reports whether the edit distance between a and b is at most edits.
func within(a, b string, edits int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a = a[1:]
		b = b[1:]
	}
	if a == "" || b == "" || max(len(a)-len(b), len(b)-len(a)) > edits {
		return len(a)+len(b) <= edits
	}
	return edits > 0 && (within(a[1:], b[1:], edits-1) || within(a[1:], b, edits-1) || within(a, b[1:], edits-1))
}
