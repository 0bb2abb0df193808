package documents

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/specdir"
)

type document struct {
	specdir.Work
	// name is the id that the file alone would give.
	name           string
	needs, related []frontmatter.Scalar
}

func (d *document) read(file, name string, settings *settings) {
	d.name = name
	d.Node = sdk.Node{ID: name, Kind: sdk.KindSpec, File: file, Line: 1}
	header := d.readHeader(d.Read(file))
	first := func(keys ...string) (text string) {
		for _, key := range keys {
			text = cmp.Or(text, header.Get(key).Text())
		}
		return text
	}
	node := &d.Node
	node.ID = cmp.Or(first(settings.idKey), name)
	node.Title = first(settings.titleKey)
	node.Area = first(settings.areaKey)
	if node.Title == "" {
		heading, _ := specdir.Title(header.Body)
		node.Title = cmp.Or(heading, name)
	}
	node.Created = specdir.Date(first("created", "date", "creation-date"))
	node.Updated = specdir.Date(first("updated", "last-updated"))
	node.Tags = header.Get("tags").Texts()
	d.readStatus(header.Get(settings.statusKey), settings)
	d.readReferences(&header, settings)
	if d.Wants(sdk.ContentProgress) {
		node.Progress = textfile.Boxes(header.Body)
	}
	d.AddText(sdk.Passage{File: file, Line: header.BodyLine}, header.Body)
}

// readStatus also reads the link in a status such as "superseded by ADR-0012".
func (d *document) readStatus(field frontmatter.Field, settings *settings) {
	status := field.Text()
	if word, other, found := strings.Cut(status, " by "); found && !strings.Contains(word, " ") {
		if strings.ContainsAny(other, "0123456789(") {
			status = word
			d.related = append(d.related, frontmatter.Scalar{Text: other, Line: field.Line})
		}
	}
	words := strings.Join(strings.FieldsFunc(strings.ToLower(status), isSeparator), " ") + " "
	starts := func(known string) bool {
		return strings.HasPrefix(words, strings.Join(strings.FieldsFunc(known, isSeparator), " ")+" ")
	}
	switch {
	case slices.ContainsFunc(settings.held, starts):
		d.SetState(status, sdk.StateOpen)
		d.Node.Hold = "status is " + status
	case slices.ContainsFunc(settings.done, starts):
		d.SetState(status, sdk.StateDone)
	case slices.ContainsFunc(settings.active, starts):
		d.SetState(status, sdk.StateActive)
	default:
		d.SetState(status, sdk.StateOpen)
	}
}

func isSeparator(char rune) bool { return !unicode.IsLetter(char) && !unicode.IsDigit(char) }

func (d *document) readReferences(header *frontmatter.Document, settings *settings) {
	if len(settings.needsKeys) > 0 {
		d.Warn(header.UnreadDependencies(d.Node.File, slices.Concat(settings.needsKeys, settings.relatedKeys)...)...)
	}
	for _, field := range header.Fields {
		switch key := strings.ToLower(field.Key); {
		case !slices.Contains(settings.needsKeys, key):
			if slices.Contains(settings.relatedKeys, key) {
				d.related = append(d.related, field.References()...)
			}
		case field.Shape == frontmatter.ShapeNested:
			d.Warn(specdir.UnreadDependency(d.Node.File, field.Line, field.Key, needsFix))
		default:
			d.needs = append(d.needs, field.References()...)
		}
	}
}
