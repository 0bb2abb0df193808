package main

import (
	"errors"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/unicode/norm"
)

// issue is one record of an export.
type issue struct {
	RecordType, ID, Title, Status, Priority, Type scalar
	Assignee, Minutes, SpecID, CloseReason        scalar
	CreatedAt, UpdatedAt, DeferUntil              scalar
	Pinned, Template, Ephemeral                   scalar
	Parent, DependencyCount                       scalar
	Labels                                        scalars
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
	From     scalar         `json:"issue_id"`
	To       scalar         `json:"depends_on_id"`
	Type     scalar         `json:"type"`
	Metadata jsontext.Value `json:"metadata"`
	// `bd show --json` gives the target issue itself, with these two.
	ShownID   scalar `json:"id"`
	ShownType scalar `json:"dependency_type"`
}

// scalar is a string, number or boolean as text, without space around it.
type scalar string

func (s *scalar) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	switch token.Kind() {
	case '{', '[':
		return errors.New("not a scalar")
	case 'n':
		*s = ""
	default:
		*s = scalar(strings.TrimSpace(token.String()))
	}
	return nil
}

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

// scalars is a list, or one scalar in place of a list.
type scalars []scalar

func (s *scalars) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() == '[' {
		return json.UnmarshalDecode(decoder, (*[]scalar)(s))
	}
	*s = make(scalars, 1)
	return (*s)[0].UnmarshalJSONFrom(decoder)
}
