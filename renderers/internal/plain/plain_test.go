package plain

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
)

func TestShorten(t *testing.T) {
	for text, want := range map[string]string{"sixsix": "sixsix", "seventh": "seven…", "测试测试": "测试…", "abcd👩‍💻x": "abcd…", "a\tb": "a b"} {
		if got := Shorten(text, 6); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
	if got := Shorten("e"+strings.Repeat("\u0301", 10_000), 6); len(got) > 200 {
		t.Errorf("combining marks left %d bytes", len(got))
	}
}

func TestWrap(t *testing.T) {
	got := Wrap("one two long-hyphenated 测试测试测", 8)
	if want := []string{"one two", "long-", "hyphenat", "ed", "测试测试", "测"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWidthAgreesWithTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "plain text ", "1", "…", "测", "\u0301", "\ufe0f\u20e3", "👩‍💻", "\u0600", "🇩", "\u200d"}
	for range 5000 {
		var built strings.Builder
		for range random.IntN(7) {
			built.WriteString(pieces[random.IntN(len(pieces))])
		}
		text := built.String()
		if got, want := Width(text), uniseg.StringWidth(text); got != want {
			t.Fatalf("%+q takes %d columns, want %d", text, got, want)
		}
	}
}
