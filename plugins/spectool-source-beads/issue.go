package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/unicode/norm"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// issue is one record of an export.
type issue struct {
	RecordType      scalar       `json:"_type"`
	ID              scalar       `json:"id"`
	Title           scalar       `json:"title"`
	Status          scalar       `json:"status"`
	Priority        scalar       `json:"priority"`
	Type            scalar       `json:"issue_type"`
	Labels          scalars      `json:"labels"`
	Assignee        scalar       `json:"assignee"`
	Minutes         scalar       `json:"estimated_minutes"`
	SpecID          scalar       `json:"spec_id"`
	CloseReason     scalar       `json:"close_reason"`
	UpdatedAt       scalar       `json:"updated_at"`
	DeferUntil      scalar       `json:"defer_until"`
	Pinned          scalar       `json:"pinned"`
	Template        scalar       `json:"is_template"`
	Ephemeral       scalar       `json:"ephemeral"`
	Parent          scalar       `json:"parent"`
	DependencyCount scalar       `json:"dependency_count"`
	Dependencies    []dependency `json:"dependencies"`

	line       int
	prose      string
	unreadable bool
	inConflict bool
	// unmet says why a gate holds the issue back in a way that no edge can state.
	unmet string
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

// issueWithProse is decoded only for mentions, as prose is most of an export.
type issueWithProse struct {
	issue
	Description scalar `json:"description"`
	Design      scalar `json:"design"`
	Acceptance  scalar `json:"acceptance_criteria"`
	Notes       scalar `json:"notes"`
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

func (i *issue) deleted() bool { return i.Status.word() == "tombstone" }
func (i *issue) closed() bool  { return i.Status.word() == "closed" }

// pinned issues stay open for good, so beads lets them block nothing.
func (i *issue) pinned() bool { return i.Status.word() == "pinned" }

// decodeIssue returns an issue even with an error: an unreadable one, which has
// its id if that can be told.
func decodeIssue(from record, withProse bool, limits sdk.Limits) (*issue, error) {
	decoded := new(issue)
	var err error
	options := json.JoinOptions(json.MatchCaseInsensitiveNames(true), jsontext.AllowInvalidUTF8(true))
	switch {
	case deeperThan(from.text, limits.Of(sdk.LimitNesting)):
		err = limits.Exceeded(sdk.LimitNesting)
	case withProse:
		var full issueWithProse
		err = syntaxError(from.text, from.line, json.Unmarshal(from.text, &full, options))
		*decoded = full.issue
		decoded.prose = fmt.Sprintf("`%s`\n\n%s\n\n%s\n\n%s\n\n%s", full.SpecID, full.Description, full.Design, full.Acceptance, full.Notes)
	default:
		err = syntaxError(from.text, from.line, json.Unmarshal(from.text, decoded, options))
	}
	if err != nil {
		decoded = &issue{RecordType: decoded.RecordType, ID: cmp.Or(decoded.ID, salvageID(from.text)), Title: decoded.Title, unreadable: true}
	}
	decoded.line, decoded.inConflict = from.line, from.inConflict
	return decoded, err
}

// salvageID looks for the id in text that is not valid JSON.
func salvageID(text []byte) scalar {
	_, rest, _ := bytes.Cut(text, []byte(`"id"`))
	rest, isKey := bytes.CutPrefix(bytes.TrimSpace(rest), []byte(":"))
	var id scalar
	if !isKey || id.UnmarshalJSONFrom(jsontext.NewDecoder(bytes.NewReader(rest))) != nil {
		return ""
	}
	return id
}

func deeperThan(text []byte, levels int) bool {
	if bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("[")) <= levels {
		return false
	}
	decoder := jsontext.NewDecoder(bytes.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for decoder.StackDepth() <= levels {
		if _, err := decoder.ReadToken(); err != nil {
			return false
		}
	}
	return true
}

// syntaxError rewords the decoder's error, whose own text varies between runs.
func syntaxError(text []byte, firstLine int, err error) error {
	if err == nil {
		return nil
	}
	cause, offset := "invalid JSON", int64(0)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		cause, offset = "invalid JSON: "+syntax.Err.Error(), syntax.ByteOffset
		if errors.Is(err, jsontext.ErrDuplicateName) {
			cause = fmt.Sprintf("the key %q is repeated", syntax.JSONPointer.LastToken())
		}
	} else if meaning, ok := errors.AsType[*json.SemanticError](err); ok {
		cause, offset = "not an issue: a JSON object is expected", meaning.ByteOffset
		if meaning.JSONPointer != "" {
			cause = fmt.Sprintf("the field %q has the wrong type", strings.TrimPrefix(string(meaning.JSONPointer), "/"))
		}
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		cause = "invalid JSON: the text is cut short"
	}
	before := text[:min(int(offset), len(text))]
	return &textfile.SyntaxError{Line: firstLine + bytes.Count(before, []byte("\n")), Cause: cause}
}
