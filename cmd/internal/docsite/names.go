package docsite

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// A page's name is its path without the extension. A stem keeps an id from
// meaning something to a tool: Docusaurus strips a leading number and skips a
// leading underscore, index and README stand for their folder, and Windows
// reserves names such as con.
const (
	indexPage  = "index"
	cyclesPage = "cycles"
	specFolder = "specs"
	areaFolder = "areas"
	specStem   = specFolder + "/spec-"
	areaStem   = areaFolder + "/area-"
	extension  = ".md"
)

// pageNames holds the names that are taken.
type pageNames map[string]bool

// claim names an id's page. An id that is not already a slug gains a hash, so
// that its name does not depend on which other ids exist.
func (taken pageNames) claim(stem, id string) string {
	words := slug(id)
	name := stem + words
	if words != id {
		sum := sha256.Sum256([]byte(id))
		digits := hex.EncodeToString(sum[:])
		if name += "--" + digits[:8]; taken[name] {
			name += digits[8:]
		}
	}
	taken[name] = true
	return name
}

// slug returns lower-case ASCII words joined by single hyphens.
func slug(text string) string {
	const longest = 64
	words := strings.Join(strings.FieldsFunc(strings.ToLower(text), func(char rune) bool {
		return (char < 'a' || char > 'z') && (char < '0' || char > '9')
	}), "-")
	if words == "" {
		return "x"
	}
	return strings.TrimSuffix(words[:min(len(words), longest)], "-")
}

// couldBePage reports whether a path has the form of a page's.
func couldBePage(path string) bool {
	name, isMarkdown := strings.CutSuffix(strings.ToLower(path), extension)
	topic, _, _ := strings.Cut(name, "_")
	return isMarkdown && (topic == indexPage || topic == cyclesPage || strings.HasPrefix(topic, specStem) ||
		strings.HasPrefix(topic, areaStem))
}
