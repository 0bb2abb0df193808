package scan_test

import (
	"slices"
	"testing"

	"github.com/spectool/spectool/sources/internal/code/scan"
)

func TestAFilterHasItsWordsAndNoOtherKindOfToken(t *testing.T) {
	text := &scan.Text{}
	text.Reset([]byte(`use x, "use" (é) 1 other use`), false)
	text.Lex(&scan.Syntax{}, 0)
	passed := func(sieve *scan.WordFilter) (words []string) {
		for at := sieve.Next(text, 0); at < len(text.Tokens); at = sieve.Next(text, at+1) {
			words = append(words, text.Copy(at))
		}
		return words
	}
	var sieve scan.WordFilter
	for _, word := range []string{"use", "é", ""} {
		sieve.Add(word)
	}
	if got := passed(&sieve); !slices.Equal(got, []string{"use", "é", "use"}) {
		t.Errorf("passed %q", got)
	}
}
