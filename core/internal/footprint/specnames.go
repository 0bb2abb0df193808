package footprint

import (
	"regexp"
	"slices"
	"strings"
)

// specNames finds the work that a commit's message names.
type specNames struct {
	// distinct holds names that mean the work wherever they stand, as "fn-12" does.
	// scoped holds numbers and plain words, which need a word such as "spec" before them, or
	// to be the scope of a subject. A name that two pieces of work have leads to nil.
	distinct, scoped map[string]*work
}

func newSpecNames(all []*work) specNames {
	names := specNames{map[string]*work{}, map[string]*work{}}
	add := func(table map[string]*work, name string, w *work) {
		if other, taken := table[name]; taken && other != w {
			w = nil
		}
		table[name] = w
	}
	for _, w := range all {
		for i, name := range slices.Concat([]string{w.node.ID}, w.node.Aliases, w.node.Nicknames) {
			name = strings.ToLower(name)
			switch hasDigit := strings.ContainsAny(name, "0123456789"); {
			case strings.Trim(name, "0123456789.-") == "":
				add(names.scoped, withoutZeros(name), w)
			case strings.ContainsAny(name, "-_/") && (i == 0 || hasDigit):
				add(names.distinct, withoutZeros(name), w)
			case i == 0:
				add(names.scoped, name, w)
			}
		}
		if number := leadingNumber(w); number != "" {
			add(names.scoped, withoutZeros(number), w)
		}
	}
	return names
}

// leadingNumber returns "012" for a spec such as "012-search".
func leadingNumber(w *work) string {
	if number, _, ok := strings.Cut(w.node.ID, "-"); ok && w.spec == w && strings.Trim(number, "0123456789") == "" {
		return number
	}
	return ""
}

// withoutZeros makes "task-007.01" and "task-7.1" one name.
func withoutZeros(name string) string {
	if !strings.Contains(name, "0") {
		return name
	}
	var kept []byte
	for i := range len(name) {
		startsNumber := len(kept) == 0 || isSeparator(kept[len(kept)-1])
		if name[i] != '0' || !startsNumber || i+1 == len(name) || !isDigit(name[i+1]) {
			kept = append(kept, name[i])
		}
	}
	return string(kept)
}

func isSeparator(char byte) bool { return char == '-' || char == '.' || char == '/' || char == '_' }

var scopePattern = regexp.MustCompile(`^\w+\(([^)]+)\)`)

// in returns the work that a text names, each once.
func (n specNames) in(text string) []*work {
	var named []*work
	add := func(w *work) {
		if w != nil && !slices.Contains(named, w) {
			named = append(named, w)
		}
	}
	text = strings.ToLower(text)
	if scope := scopePattern.FindStringSubmatch(text); scope != nil {
		for name := range strings.SplitSeq(scope[1], ",") {
			add(longestName(n.scoped, withoutZeros(strings.TrimSpace(name))))
		}
	}
	const maxNamed = 8
	previous := ""
	for rest := text; rest != "" && len(named) < maxNamed; {
		var token string
		token, rest = nextName(rest)
		if len(token) > 0 && isDigit(token[0]) {
			add(n.numbered(previous, token))
		}
		n.within(token, add)
		previous = token
	}
	return named
}

func nextName(text string) (token, rest string) {
	isPart := func(char byte) bool { return char >= 0x80 || inToken[char] }
	start := 0
	for start < len(text) && !isPart(text[start]) {
		start++
	}
	end := start
	for end < len(text) && isPart(text[end]) {
		end++
	}
	return text[start:end], text[end:]
}

// within finds a name at any part of a token, as in the branch "team/task-12-search".
func (n specNames) within(token string, add func(*work)) {
	const longestToken = 200
	if len(token) > longestToken || !strings.ContainsAny(token, "-_/") {
		return
	}
	token = withoutZeros(token)
	for start, previous := 0, 0; start < len(token); start++ {
		if start > 0 && !isSeparator(token[start-1]) {
			continue
		}
		add(longestName(n.distinct, token[start:]))
		if start > 0 && isDigit(token[start]) {
			add(n.numbered(token[previous:start-1], token[start:]))
		}
		previous = start
	}
}

// numbered finds "spec 12" and "task 12". A task's number is not that of a spec such as "012-search".
func (n specNames) numbered(word, number string) *work {
	switch word {
	case "spec", "specs", "feature", "adr", "rfc":
		return longestName(n.scoped, withoutZeros(number))
	case "task", "tasks", "subtask":
		if w := longestName(n.scoped, withoutZeros(number)); w != nil && leadingNumber(w) == "" {
			return w
		}
	}
	return nil
}

// longestName returns the work for the longest run of whole parts that a token starts with.
func longestName(table map[string]*work, token string) *work {
	for end := len(token); end > 0; end-- {
		if end == len(token) || isSeparator(token[end]) {
			if w, known := table[token[:end]]; known {
				return w
			}
		}
	}
	return nil
}
