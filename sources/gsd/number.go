package gsd

import (
	"cmp"
	"strings"

	"github.com/spectool/spectool/sources/internal/phrase"
)

const digits = "0123456789"

// normal gives "03" and "02.1a" the spellings "3" and "2.1A".
func normal(number string) string {
	parts := strings.Split(strings.ToUpper(number), ".")
	for i, part := range parts {
		for len(part) > 1 && part[0] == '0' && strings.IndexByte(digits, part[1]) >= 0 {
			part = part[1:]
		}
		parts[i] = part
	}
	return strings.Join(parts, ".")
}

func isNumber(text string) bool { return text != "" && phrase.Number(text) == len(text) }

// compareNumbers orders phases or versions, so that "2" comes before "2.1", and that before "10".
func compareNumbers(a, b string) int {
	for a != "" && b != "" {
		lengthA, lengthB := len(a)-len(strings.TrimLeft(a, digits)), len(b)-len(strings.TrimLeft(b, digits))
		length := max(1, lengthA)
		if lengthA != lengthB {
			return cmp.Compare(lengthA, lengthB)
		} else if a[:length] != b[:length] {
			return cmp.Compare(a[:length], b[:length])
		}
		a, b = a[length:], b[length:]
	}
	return cmp.Compare(a, b)
}

// cutPhaseNumber splits a folder's name, which may start with the project's code, as "CK-03-search" does.
func cutPhaseNumber(name string) (number, slug string) {
	code, rest, found := strings.Cut(name, "-")
	if found && phrase.Number(name) == 0 && (code == strings.ToUpper(code) || code == "phase") {
		name = rest
	}
	length := phrase.Number(name)
	return name[:length], strings.TrimLeft(name[length:], "-_ ")
}
