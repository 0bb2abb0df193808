package attribution

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk/lazy"
)

// names maps the names of a project's work, in lower case and without leading zeros, to the work.
// A name that two pieces of work have maps to nil.
type names struct {
	// distinct has the names that mean the work wherever they stand, as "fn-12" does.
	distinct map[string]*Work
	// scoped has numbers and plain words. They need a word such as "spec" before them, or to be the scope of a subject.
	scoped map[string]*Work
}

const digits = "0123456789"

func newNames(all []*Work) names {
	found := names{distinct: map[string]*Work{}, scoped: map[string]*Work{}}
	add := func(table map[string]*Work, name string, w *Work) {
		if other, taken := table[name]; taken && other != w {
			w = nil
		}
		table[name] = w
	}
	for _, w := range all {
		for i, name := range slices.Concat([]string{w.Node.ID}, w.Node.Aliases, w.Node.Nicknames) {
			name = strings.ToLower(name)
			switch isID := i == 0; {
			case strings.Trim(name, digits+".-") == "":
				add(found.scoped, withoutZeros(name), w)
			case strings.ContainsAny(name, "-_/") && (isID || strings.ContainsAny(name, digits)):
				add(found.distinct, withoutZeros(name), w)
			case isID:
				add(found.scoped, name, w)
			}
		}
		if number := leadingNumber(w); number != "" {
			add(found.scoped, withoutZeros(number), w)
		}
	}
	return found
}

// leadingNumber returns "012" for a spec such as "012-search".
func leadingNumber(w *Work) string {
	if number, _, ok := strings.Cut(w.Node.ID, "-"); ok && w.IsSpec() && strings.Trim(number, digits) == "" {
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

func isDigit(char byte) bool     { return '0' <= char && char <= '9' }
func isSeparator(char byte) bool { return char == '-' || char == '.' || char == '/' || char == '_' }

// endsName takes a character of a text in lower case.
func endsName(char rune) bool {
	return char < utf8.RuneSelf && (char < 'a' || char > 'z') && !isDigit(byte(char)) && !isSeparator(byte(char))
}

// scopePattern matches the start of a conventional commit's subject, as in "feat(012): ". Only the usual
// types count, and they need their colon, so that a call such as "Rational(1, 0)" is not read as ids.
var scopePattern = lazy.Regexp(
	`^(?:feat|feature|fix|bugfix|hotfix|docs?|chore|refactor|tests?|perf|style|build|ci|revert|specs?|tasks?|plan|impl|wip)\(([^()]+)\)!?:`)

// Named returns the work that a commit's subject, or a text like it, names: each once, and at most about eight.
func (p *Project) Named(text string) []*Work {
	const maxNamed = 8
	var named []*Work
	add := func(w *Work) {
		if w != nil && !slices.Contains(named, w) {
			named = append(named, w)
		}
	}
	text = strings.ToLower(text)
	if scope := scopePattern().FindStringSubmatch(text); scope != nil {
		for name := range strings.SplitSeq(scope[1], ",") {
			add(longestName(p.names.scoped, withoutZeros(strings.TrimSpace(name))))
		}
	}
	previous := ""
	for token := range strings.FieldsFuncSeq(text, endsName) {
		if len(named) >= maxNamed {
			break
		}
		if isDigit(token[0]) {
			add(p.names.numbered(previous, token))
		}
		p.names.within(token, add)
		previous = token
	}
	return named
}

// NamedByBranch returns the work that a branch is named for. Beside what [Project.Named] finds, a part of the
// name may be a spec's plain id, or start with its number as the id writes it: "origin/004-rename" names "004-vaults".
func (p *Project) NamedByBranch(branch string) []*Work {
	if named := p.Named(branch); len(named) > 0 {
		return named
	}
	for _, part := range slices.Backward(strings.Split(strings.ToLower(branch), "/")) {
		number, _, _ := strings.Cut(part, "-")
		// An unpadded number is as likely to be that of an issue.
		if w := p.names.scoped[withoutZeros(number)]; w != nil && strings.HasPrefix(number, "0") && leadingNumber(w) == number {
			return []*Work{w}
		}
		if w := p.names.scoped[part]; w != nil && w.IsSpec() && !isDigit(part[0]) {
			return []*Work{w}
		}
	}
	return nil
}

// within finds a name at any part of a token, as in the branch "team/task-12-search".
func (n names) within(token string, add func(*Work)) {
	const longestToken = 200
	if len(token) > longestToken || !strings.ContainsAny(token, "-_/") {
		return
	}
	token = withoutZeros(token)
	previous := 0
	for start := range len(token) {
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
func (n names) numbered(word, number string) *Work {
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
func longestName(table map[string]*Work, token string) *Work {
	for end := len(token); end > 0; end-- {
		if end == len(token) || isSeparator(token[end]) {
			if w, known := table[token[:end]]; known {
				return w
			}
		}
	}
	return nil
}
