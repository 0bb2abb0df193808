package footprint

import (
	"slices"
	"testing"
)

func spelled(v *vocabulary, words []wordID) (spellings []string) {
	for _, word := range words {
		spellings = append(spellings, v.entries[word].spelling)
	}
	return spellings
}

func TestANameIsItsPartsAndItselfUnlessThatIsACommonWord(t *testing.T) {
	v := newVocabulary()
	got := spelled(&v, v.appendWords(nil, "the maxSize of sh_ould"))
	if want := []string{"max", "size", "maxSize", "sh", "ould"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnAdoptedWordKeepsItsFirstSpelling(t *testing.T) {
	first, second := newVocabulary(), newVocabulary()
	first.appendWords(nil, "cart parser")
	second.appendWords(nil, "parsing tax")
	if got := spelled(&first, first.adopt(&second)); !slices.Equal(got, []string{"parser", "tax"}) {
		t.Errorf("got %q", got)
	}
}
