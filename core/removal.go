package core

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Removal says how a user deletes an arc: a command that is safe to paste into
// a shell, or else the lines to edit.
func (g *Graph) Removal(arc Arc) string {
	origin, edges := g.Origin(arc.From), g.Written(arc)
	if command := arc.Edge.Remove; len(edges) == 1 && len(command) > 0 && !slices.ContainsFunc(command, hasControl) {
		words := make([]string, len(command))
		for i, word := range command {
			words[i] = shellQuote(word)
		}
		if origin.Folder != "" && origin.Folder != "." {
			return "(cd " + shellQuote("./"+origin.Folder) + " && " + strings.Join(words, " ") + ")"
		}
		return strings.Join(words, " ")
	}
	const mostPlaces = 8
	var places []string
	for _, edge := range edges[:min(len(edges), mostPlaces)] {
		place := origin.Path(edge.File)
		if edge.Line > 0 {
			place += ":" + strconv.Itoa(edge.Line)
		}
		if edge.File != "" && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	if len(edges) > mostPlaces {
		places = append(places, fmt.Sprintf("%d more", len(edges)-mostPlaces))
	}
	if len(places) == 0 {
		return "remove " + arc.Edge.To + " from " + g.ID(arc.From)
	}
	return "remove " + arc.Edge.To + " at " + strings.Join(places, " and ")
}

func hasControl(word string) bool { return strings.ContainsFunc(word, unicode.IsControl) }

func shellQuote(word string) string {
	plain := func(char rune) bool {
		return char < unicode.MaxASCII && (unicode.IsLetter(char) || unicode.IsDigit(char) || strings.ContainsRune("-_./:@+,", char))
	}
	if word != "" && strings.TrimLeftFunc(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
