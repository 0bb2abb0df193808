// Package list has the few helpers for slices that package slices lacks.
package list

import (
	"cmp"
	"slices"
	"strings"
)

// Map converts each item. The result is never nil.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Filter returns the items to keep, in a new slice.
func Filter[Item any](items []Item, keep func(Item) bool) (kept []Item) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// First returns at most count items, or all of them for a count of 0.
func First[Item any](items []Item, count int) []Item {
	return items[:min(len(items), cmp.Or(count, len(items)))]
}

// OneIf lets a condition take part in a sum or a sort.
func OneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// FirstIf orders two items so that one with some property comes before one without it.
func FirstIf(a, b bool) int { return OneIf(b) - OneIf(a) }

// LastIf is the reverse of [FirstIf].
func LastIf(a, b bool) int { return OneIf(a) - OneIf(b) }

// Texts returns choices as plain strings.
func Texts[Choice ~string](choices ...Choice) []string {
	return Map(choices, func(choice Choice) string { return string(choice) })
}

// ContainsFold reports whether a text that is not empty is in a list, in any case.
func ContainsFold(texts []string, text string) bool {
	return text != "" && slices.ContainsFunc(texts, func(item string) bool { return strings.EqualFold(item, text) })
}

// When returns a list for a key that only some documents have, or else nil.
func When[Item any](present bool, items []Item) *[]Item {
	if present {
		return &items
	}
	return nil
}
