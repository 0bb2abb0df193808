package main

import (
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// issue is one record of an export.
type issue struct {
	RecordType, ID, Title, Status, Priority, Type scalar
	Assignee, Minutes, SpecID, CloseReason        scalar
	CreatedAt, UpdatedAt, DeferUntil              scalar
	Pinned, Template, Ephemeral                   scalar
	Parent, DependencyCount                       scalar
	Labels                                        []scalar
	Dependencies                                  []dependency
	prose                                         prose

	// status is the word of Status.
	status string
	// misspelt are the keys that were probably meant to hold dependencies.
	misspelt   []string
	line       int
	unreadable bool
	inConflict bool

	parents, children []*issue
	// family is set if a gate waits for the issue's children.
	family *family
	// blocked says that a dependency of its own is not met.
	blocked bool
	// unmet says why a gate holds the issue back in a way that no edge can state.
	unmet string
	// hold says why it is not offered, and holdsChildren that its children are not either.
	hold          string
	holdsChildren bool
}

type dependency struct {
	From, To, Type scalar
	// Gate says which children a waits-for dependency waits for.
	Gate scalar
	// `bd show --json` gives the target issue itself, with these two.
	ShownID, ShownType scalar
}

// scalar is a string, number or boolean as text, without space around it.
type scalar string

// word is the spelling by which statuses and types are compared.
func (s scalar) word() string {
	return strings.Map(func(char rune) rune {
		if char == '-' || char == ' ' {
			return '_'
		}
		return char
	}, strings.ToLower(strings.TrimSuffix(norm.NFKC.String(string(s)), ".")))
}

func (s scalar) isTrue() bool { return s == "1" || strings.EqualFold(string(s), "true") }

// time returns the zero time for what is neither a timestamp nor a date.
func (s scalar) time() time.Time {
	text := strings.Replace(string(s), " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", time.DateOnly} {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment
		}
	}
	return time.Time{}
}
