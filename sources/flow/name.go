package flow

import (
	"cmp"
	"strings"
)

const nativeKey = "fn"

// name is an id such as "fn-12-add-auth.3", taken apart. Only id is set for one
// outside flowctl's grammar.
type name struct {
	id string
	// keyEnd, numberEnd and specEnd are where "fn", "fn-12" and "fn-12-add-auth" end.
	keyEnd, numberEnd, specEnd int
	// number is for ordering, and stops growing at 18 digits.
	number int64
}

func parseName(id string) name {
	const longestKey = 10
	key, rest, _ := strings.Cut(id, "-")
	if key == "" || len(key) > longestKey || isDigit(key[0]) || leading(key, isSlugChar) < len(key) {
		return name{id: id}
	}
	digits := leading(rest, isDigit)
	slug, task, isTask := strings.Cut(rest[digits:], ".")
	if digits == 0 || !validSlug(key, slug) || isTask && (task == "" || leading(task, isDigit) < len(task)) {
		return name{id: id}
	}
	numberEnd := len(key) + 1 + digits
	return name{id: id, keyEnd: len(key), numberEnd: numberEnd, specEnd: numberEnd + len(slug), number: valueOf(rest[:digits])}
}

// validSlug takes the slug with the hyphen that leads it.
func validSlug(key, slug string) bool {
	if slug == "" {
		return true
	}
	if len(slug) < 2 || slug[0] != '-' || leading(slug, isSlugChar) < len(slug) {
		return false
	}
	return key != nativeKey || slug[1] != '-' && slug[len(slug)-1] != '-'
}

func (n name) isSpec() bool { return n.specEnd > 0 && n.specEnd == len(n.id) }
func (n name) isTask() bool { return n.specEnd > 0 && n.specEnd < len(n.id) }

func (n name) key() string   { return n.id[:n.keyEnd] }
func (n name) short() string { return n.id[:n.numberEnd] }
func (n name) spec() string  { return n.id[:n.specEnd] }

// nicknames returns the shorter forms that users type.
func (n name) nicknames() []string {
	if n.specEnd == 0 {
		return nil
	}
	short := n.short() + n.id[n.specEnd:]
	if n.numberEnd == n.specEnd {
		return []string{short[n.keyEnd+1:]}
	}
	return []string{short[n.keyEnd+1:], short, n.id[n.numberEnd+1:]}
}

// compareNames is flowctl's order, with ties settled by the slug.
func compareNames(a, b name) int {
	switch {
	case a.key() == b.key():
		return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.spec(), b.spec()),
			cmp.Compare(len(a.id), len(b.id)), cmp.Compare(a.id, b.id))
	case a.key() == nativeKey:
		return -1
	case b.key() == nativeKey:
		return 1
	default:
		return cmp.Compare(a.key(), b.key())
	}
}

func valueOf(digits string) (value int64) {
	for index := 0; index < len(digits) && value < 1e17; index++ {
		value = value*10 + int64(digits[index]-'0')
	}
	return value
}

// leading counts the bytes at the start of text that pass the test.
func leading(text string, test func(byte) bool) int {
	for index := range len(text) {
		if !test(text[index]) {
			return index
		}
	}
	return len(text)
}

func isDigit(char byte) bool    { return '0' <= char && char <= '9' }
func isSlugChar(char byte) bool { return isDigit(char) || 'a' <= char && char <= 'z' || char == '-' }
