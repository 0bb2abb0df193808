package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/jsonwalk"
	"github.com/spectool/spectool/sdk/textfile"
)

// issueDecoder reads the JSON of one issue.
type issueDecoder struct {
	jsonwalk.Cursor
	withProse bool
}

// decode returns an issue even with an error: an unreadable one, which has its
// id if that can be told.
func (d *issueDecoder) decode(from record, limits sdk.Limits) (*issue, error) {
	decoded := new(issue)
	d.Reset(from.text, limits)
	for key, name := range d.members() {
		d.readMember(decoded, key, name)
	}
	err := d.End()
	if syntax, ok := errors.AsType[*textfile.SyntaxError](err); ok {
		syntax.Line += from.line - 1
	}
	if err != nil {
		id := cmp.Or(decoded.ID, salvageID(from.text))
		decoded = &issue{RecordType: decoded.RecordType, ID: id, Title: decoded.Title, unreadable: true}
	}
	decoded.status = decoded.Status.word()
	decoded.line = from.line
	decoded.inConflict = from.inConflict
	return decoded, err
}

// members yields each key of an object as written, and its name: the key in lower case,
// without hyphens and inner underscores. A repeated key is a fault, as either value may be meant.
func (d *issueDecoder) members() iter.Seq2[string, string] {
	return func(yield func(key, name string) bool) {
		var seen []string
		for written := range d.Members() {
			key := string(written)
			if slices.Contains(seen, key) {
				d.Fail(fmt.Sprintf("the key %q is repeated", key))
			}
			if len(seen) < maxKeysCompared {
				seen = append(seen, key)
			}
			name := strings.ToLower(strings.ReplaceAll(key, "-", ""))
			if name != "_type" {
				name = strings.ReplaceAll(name, "_", "")
			}
			if !yield(key, name) {
				return
			}
		}
	}
}

// maxKeysCompared is more than an issue has. It keeps the search for a repeated key linear.
const maxKeysCompared = 100

func (d *issueDecoder) readMember(into *issue, key, name string) {
	switch target := into.scalarField(name, d.withProse); {
	case target != nil:
		*target = d.readScalar(key)
	case name == "labels" && d.Kind() == '[':
		for range d.Elements() {
			into.Labels = append(into.Labels, d.readScalar(key))
		}
	case name == "labels":
		into.Labels = []scalar{d.readScalar(key)}
	case name == "dependencies" && d.Kind() != 'n':
		for range d.Elements() {
			into.Dependencies = append(into.Dependencies, d.readDependency())
		}
	case name == "comments" && d.withProse:
		_ = json.Unmarshal(d.Raw(), &into.prose.comments) // odd comments must not cost the issue
	case name == "dependents": // `bd show --json` lists them, and each has the edge itself
	case frontmatter.LooksLikeDependency(key) && !isEmpty(d.Raw()):
		into.misspelt = append(into.misspelt, key)
	}
}

func (d *issueDecoder) readScalar(key string) scalar {
	if kind := d.Kind(); kind == '{' || kind == '[' {
		d.Fail(fmt.Sprintf("the field %q has the wrong type", key))
	}
	return scalar(strings.TrimSpace(d.Text()))
}

func (d *issueDecoder) readDependency() (entry dependency) {
	if d.Kind() == 'n' {
		return entry
	}
	fields := map[string]*scalar{
		"issueid": &entry.From, "dependsonid": &entry.To, "type": &entry.Type, "id": &entry.ShownID, "dependencytype": &entry.ShownType,
	}
	for key, name := range d.members() {
		if target := fields[name]; target != nil {
			*target = d.readScalar(key)
		} else if name == "metadata" {
			entry.Gate = d.readGate()
		}
	}
	return entry
}

// readGate reads a dependency's metadata, which bd stores as JSON inside a string.
func (d *issueDecoder) readGate() scalar {
	text := d.Raw()
	var inner string
	if json.Unmarshal(text, &inner) == nil {
		text = []byte(inner)
	}
	var metadata struct{ Gate scalar }
	_ = json.Unmarshal(text, &metadata) // any other metadata names no gate
	return scalar(strings.TrimSpace(string(metadata.Gate)))
}

func isEmpty(value []byte) bool {
	return string(value) == "null" || string(value) == "false" || len(bytes.Trim(value, "[]{}\"0 \n")) == 0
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
	if !isKey {
		return ""
	}
	var decoder issueDecoder
	decoder.Reset(rest, nil)
	return decoder.readScalar("id")
}
