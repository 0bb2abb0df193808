package core

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

// Removal says how a user deletes an arc: a command that is safe to paste into
// a shell, or else the lines to edit.
func (g *Graph) Removal(arc Arc) string { return g.removal(arc, true) }

// ShortRemoval is [Graph.Removal] for a line that has named the arc's target.
func (g *Graph) ShortRemoval(arc Arc) string { return g.removal(arc, false) }

func (g *Graph) removal(arc Arc, withTarget bool) string {
	origin := g.Origin(arc.From)
	edges := g.Written(arc)
	if g.Node(arc.From).Generated {
		return "change what generates " + g.File(arc.From) + ", so that it drops " + noun(arc.Edge, withTarget)
	}
	if command := origin.Command(arc.Edge.Remove); len(edges) == 1 && command != "" {
		return command
	}
	const maxPlaces = 8
	var places []string
	for _, edge := range edges[:min(len(edges), maxPlaces)] {
		place := origin.Path(edge.File)
		if edge.Line > 0 {
			place += ":" + strconv.Itoa(edge.Line)
		}
		if edge.File != "" && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	if len(edges) > maxPlaces {
		places = append(places, fmt.Sprintf("%d more", len(edges)-maxPlaces))
	}
	if len(places) == 0 {
		return "remove " + noun(arc.Edge, true) + " from " + g.ID(arc.From)
	}
	return "remove " + noun(arc.Edge, withTarget) + " at " + strings.Join(places, " and ")
}

// noun names an edge, so that advice to remove it cannot be read as advice to
// delete its target.
func noun(edge *sdk.Edge, withTarget bool) string {
	name := "the " + string(edge.Kind) + " edge"
	preposition := " to "
	switch edge.Kind {
	case sdk.DependsOn:
		name = "the dependency"
		preposition = " on "
	case sdk.Uses:
		name = "the use"
		preposition = " of "
	case sdk.Imports:
		name = "the import"
		preposition = " of "
	}
	if withTarget {
		return name + preposition + edge.To
	}
	return name
}

// Command words a command of the part's own tool for a POSIX shell, from the folder that answers start from.
// It returns "" if there are no arguments, or if one has a control character.
func (p *Part) Command(arguments []string) string {
	command := strings.Join(list.Map(arguments, shellQuote), " ")
	if command == "" || strings.ContainsFunc(command, unicode.IsControl) {
		return ""
	}
	if folder := path.Join(".", p.Folder, p.PlanFolder); folder != "." {
		return "(cd " + shellQuote("./"+folder) + " && " + command + ")"
	}
	return command
}

func shellQuote(word string) string {
	plain := func(char rune) bool {
		return char < unicode.MaxASCII && (unicode.IsLetter(char) || unicode.IsDigit(char) || strings.ContainsRune("-_./:@+,", char))
	}
	if word != "" && strings.TrimLeftFunc(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
