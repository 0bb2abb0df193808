package gsd

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/phrase"
	"github.com/spectool/spectool/sources/internal/specdir"
)

// readNeeds reads "**Depends on**: Phase 2, Phase 3", up to the first full stop.
func (p *roadmapParser) readNeeds(text string, line textfile.MarkdownLine) {
	label, value, _ := strings.Cut(strings.Replace(text, "：", ":", 1), ":")
	isLabel := slices.Contains([]string{"depends on", "depends", "dependencies", "blocked by"}, strings.ToLower(strings.Trim(label, " *_")))
	switch value = strings.Trim(value, " *_"); {
	case isLabel && value == "":
		p.inList = true
		return
	case isLabel:
		p.inList = false
	case p.inList && line.Item:
		value = text
	default:
		p.inList = p.inList && text == ""
		return
	}
	sentence, _, _ := strings.Cut(withoutRemarks(value), ". ")
	complete := true
	for index, clause := range strings.Split(sentence, ";") {
		if index > 0 && !isBareList(clause) {
			complete = complete && len(grammar.All(clause)) == 0
			continue
		}
		for found := range grammar.Find("Depends on " + clause) {
			complete = complete && !found.Unread()
			for _, target := range found.Targets {
				p.open.needs = append(p.open.needs, need{normalRange(target), line.Number})
			}
			break
		}
	}
	if !complete {
		p.open.unread = append(p.open.unread, specdir.UnreadDependency(p.file, line.Number, "Depends on: "+value, needsFix))
	}
}

const needsFix = `list the phases, as in "**Depends on**: Phase 2, Phase 3"`

func isBareList(clause string) bool {
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(clause)), func(word string) bool {
		return phrase.Number(word) == 0 && word != "and" && word != "," && !slices.Contains(grammar.Nouns, word)
	})
}

// withoutRemarks drops what is in brackets, where numbers are often versions.
func withoutRemarks(text string) string {
	depth := 0
	return strings.Map(func(char rune) rune {
		switch {
		case char == '(' || char == '（':
			depth++
		case depth == 0:
			return char
		case char == ')' || char == '）':
			depth--
		}
		return -1
	}, text)
}
