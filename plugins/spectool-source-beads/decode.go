package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/textfile"
)

// issueDecoder reuses its space from one issue to the next.
type issueDecoder struct {
	tokens jsontext.Decoder
	key    []byte
}

// decode returns an issue even with an error: an unreadable one, which has its
// id if that can be told.
func (d *issueDecoder) decode(from record, withProse bool, limits sdk.Limits) (*issue, error) {
	decoded := new(issue)
	var err error
	if deeperThan(from.text, limits.Of(sdk.LimitNesting)) {
		err = limits.Exceeded(sdk.LimitNesting)
	} else {
		d.tokens.Reset(bytes.NewBuffer(from.text), json.MatchCaseInsensitiveNames(true), jsontext.AllowInvalidUTF8(true))
		err = syntaxError(from.text, from.line, d.readMembers(decoded, withProse))
	}
	if err != nil {
		decoded = &issue{
			RecordType: decoded.RecordType,
			ID:         cmp.Or(decoded.ID, salvageID(from.text)),
			Title:      decoded.Title,
			unreadable: true,
		}
	}
	decoded.status, decoded.line, decoded.inConflict = decoded.Status.word(), from.line, from.inConflict
	return decoded, err
}

func (d *issueDecoder) readMembers(into *issue, withProse bool) error {
	if start, err := d.tokens.ReadToken(); err != nil {
		return err
	} else if start.Kind() != '{' {
		return &json.SemanticError{}
	}
	for d.tokens.PeekKind() != '}' {
		quoted, err := d.tokens.ReadValue()
		if err != nil {
			return err
		}
		if d.key, err = jsontext.AppendUnquote(d.key[:0], quoted); err != nil {
			return err
		}
		if err := d.readMember(into, withProse); err != nil {
			return err
		}
	}
	_, _ = d.tokens.ReadToken() // the brace that was just seen
	if _, err := d.tokens.ReadToken(); !errors.Is(err, io.EOF) {
		return &jsontext.SyntacticError{ByteOffset: d.tokens.InputOffset(), Err: errors.New("more text follows the issue")}
	}
	return nil
}

// readMember matches the key whatever its case, hyphens and underscores.
func (d *issueDecoder) readMember(into *issue, withProse bool) error {
	var space [32]byte
	name := space[:0]
	for _, char := range d.key {
		if 'A' <= char && char <= 'Z' {
			char += 'a' - 'A'
		}
		if char != '-' && (char != '_' || len(name) == 0) {
			name = append(name, char)
		}
	}
	switch target := into.scalarField(string(name), withProse); {
	case target != nil:
		if kind := d.tokens.PeekKind(); kind == '{' || kind == '[' {
			return &json.SemanticError{ByteOffset: d.tokens.InputOffset(), JSONPointer: d.tokens.StackPointer()}
		}
		return target.UnmarshalJSONFrom(&d.tokens)
	case string(name) == "labels":
		return json.UnmarshalDecode(&d.tokens, &into.Labels)
	case string(name) == "dependencies":
		return json.UnmarshalDecode(&d.tokens, &into.Dependencies)
	}
	value, err := d.tokens.ReadValue()
	switch {
	case err != nil:
	case withProse && string(name) == "comments":
		_ = json.Unmarshal(value, &into.prose.comments) // odd comments must not cost the issue
	case string(name) == "dependents": // `bd show --json` lists them, and each has the edge itself
	case !isEmpty(value) && frontmatter.LooksLikeDependency(string(d.key)):
		into.misspelt = append(into.misspelt, string(d.key))
	}
	return err
}

func isEmpty(value jsontext.Value) bool {
	return value.Kind() == 'n' || value.Kind() == 'f' || len(bytes.Trim(value, "[]{}\"0 \n")) == 0
}

// scalarField returns where a key's value goes, or nil.
func (i *issue) scalarField(name string, withProse bool) *scalar {
	switch name {
	case "_type":
		return &i.RecordType
	case "id":
		return &i.ID
	case "title":
		return &i.Title
	case "status":
		return &i.Status
	case "priority":
		return &i.Priority
	case "issuetype":
		return &i.Type
	case "assignee":
		return &i.Assignee
	case "estimatedminutes":
		return &i.Minutes
	case "specid":
		return &i.SpecID
	case "closereason":
		return &i.CloseReason
	case "createdat":
		return &i.CreatedAt
	case "updatedat":
		return &i.UpdatedAt
	case "deferuntil":
		return &i.DeferUntil
	case "pinned":
		return &i.Pinned
	case "istemplate":
		return &i.Template
	case "ephemeral", "wisp":
		return &i.Ephemeral
	case "parent":
		return &i.Parent
	case "dependencycount":
		return &i.DependencyCount
	}
	if withProse {
		return i.prose.field(name)
	}
	return nil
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
