// Package names orders and compares ids the way that people read them.
package names

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// Compare orders runs of digits by value, so that "fn-2" is before "fn-10". It
// returns 0 only for equal strings.
func Compare(a, b string) int {
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	for same > 0 && isDigit(a[same-1]) {
		same--
	}
	x := a[same:]
	y := b[same:]
	for {
		switch {
		case x == "" || y == "":
			return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(a, b))
		case isDigit(x[0]) && isDigit(y[0]):
			var numberX, numberY string
			numberX, x = cutNumber(x)
			numberY, y = cutNumber(y)
			if len(numberX) != len(numberY) {
				return cmp.Compare(len(numberX), len(numberY))
			}
			if numberX != numberY {
				return strings.Compare(numberX, numberY)
			}
		case x[0] != y[0]:
			return cmp.Compare(x[0], y[0])
		default:
			x = x[1:]
			y = y[1:]
		}
	}
}

// Key returns the form in which references compare: accents composed, and a bare
// number without leading zeros. With loose, also lower case and no leading
// zeros in any run of digits.
func Key(name string, loose bool) string {
	if number, rest := cutNumber(name); rest == "" {
		return number
	}
	name = norm.NFC.String(name)
	if !loose {
		return name
	}
	var key strings.Builder
	for rest := strings.ToLower(name); rest != ""; {
		part := rest[:1]
		if isDigit(rest[0]) {
			part, rest = cutNumber(rest)
		} else {
			rest = rest[1:]
		}
		key.WriteString(part)
	}
	return key.String()
}

// Fold returns the form in which typed names compare: a [Key] in lower case.
func Fold(name string) string { return strings.ToLower(Key(name, false)) }

// LastSegment returns what follows the last slash, a trailing one aside.
func LastSegment(name string) string {
	name = strings.TrimRight(name, `/\`)
	return name[strings.LastIndexAny(name, `/\`)+1:]
}

// Unarchived returns the name that a spec keeps in an archive, which may put a folder and a date before it.
func Unarchived(id string) string {
	const datePrefix = time.DateOnly + "-"
	name := LastSegment(id)
	if _, err := time.Parse(datePrefix, name[:min(len(name), len(datePrefix))]); err == nil {
		return name[len(datePrefix):]
	}
	return name
}

// NumberAndSlug splits a name such as "archived/012-search" or "fn-12-search"
// into "12" and "search". Either may be empty. Digits within a word, as in the
// hash of "bd-7di", are no number.
func NumberAndSlug(name string) (number, slug string) {
	name = LastSegment(name)
	first := strings.IndexAny(name, "0123456789")
	if first < 0 {
		return "", name
	}
	number, rest := cutNumber(name[first:])
	if rest != "" && !strings.ContainsAny(rest[:1], "-_ .") {
		return "", ""
	}
	return number, strings.TrimLeft(rest, "-_ ")
}

// Misspells reports whether two ids that are a few edits apart differ in a word.
// Where they differ in a number or a hash, each names something else.
func Misspells(typed, id string) bool {
	const shortestWord = 4
	words := func(name string) []string {
		return strings.FieldsFunc(Key(name, true), func(char rune) bool { return strings.ContainsRune("-_ .", char) })
	}
	own := words(typed)
	other := words(id)
	if strings.Join(own, "") == strings.Join(other, "") {
		return true
	}
	differing := slices.Concat(without(own, other), without(other, own))
	return !strings.ContainsAny(strings.Join(differing, ""), "0123456789") &&
		slices.ContainsFunc(differing, func(word string) bool { return len(word) >= shortestWord })
}

func without(words, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(unwanted, word) })
}

// Distance returns the Levenshtein distance between two names in bytes, or
// limit+1 if it is greater than limit.
func Distance(a, b string, limit int) int {
	if len(a)-len(b) > limit || len(b)-len(a) > limit {
		return limit + 1
	}
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 0; i < len(a) && slices.Min(row) <= limit; i++ {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			above := row[j+1]
			row[j+1] = min(diagonal, row[j]+1, above+1)
			diagonal = above
		}
	}
	return min(row[len(b)], limit+1)
}

// cutNumber splits off leading digits, less their leading zeros.
func cutNumber(text string) (number, rest string) {
	end := 0
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	start := 0
	for start < end-1 && text[start] == '0' {
		start++
	}
	return text[start:end], text[end:]
}

func isDigit(char byte) bool { return char >= '0' && char <= '9' }
