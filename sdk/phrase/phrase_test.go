package phrase

import (
	"strings"
	"testing"
)

func TestEveryTermIsKnownInTextAndAsAKey(t *testing.T) {
	for verb, terms := range vocabulary {
		for _, term := range terms {
			if got, _ := VerbAt(strings.ToUpper(term)+" 1", 0); got != Verb(verb) {
				t.Errorf("%q is of class %d in text, want %d", term, got, verb)
			}
			key := strings.ReplaceAll(strings.Trim(term, " :"), " ", "_")
			if got := KeyVerb(key); got != Verb(verb) && letters(term) != "" {
				t.Errorf("the key %q is of class %d, want %d", key, got, verb)
			}
		}
	}
}

func TestLeadIns(t *testing.T) {
	for text, want := range map[string]bool{
		"**Depends on**:": true, "## Dependencies": true, "- This spec depends on:": true, "Needs:": true, "blocked_by": true,
		"## Dependency graph": false, "Blocks:": false, "Requirements": false, "Depends on 12": false, "": false,
	} {
		if IsLeadIn(text) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}
