package documents

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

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
	tasks          []task
}

func (d *document) read(file, name string, settings *settings) {
	d.name = name
	d.Node = sdk.Node{ID: name, Kind: sdk.KindSpec, File: file, Line: 1}
	text := d.Read(file)
	header := d.readHeader(text)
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
	node.Tags = append(node.Tags, header.Get("tags").Texts()...)
	var progress sdk.Progress
	if settings.tasksKey != "" {
		progress = cmp.Or(d.readTasks(text[:len(text)-len(header.Body)], settings), textfile.Boxes(header.Body))
		node.HasTasks = len(d.tasks) > 0
	}
	switch status := header.Get(settings.statusKey); {
	case status.Text() != "" || settings.tasksKey == "":
		d.readStatus(status, settings)
	case progress.Done == 0:
		d.SetState("planned", sdk.StateOpen)
	case progress.Done < progress.Total:
		d.SetState("in-progress", sdk.StateActive)
	default:
		d.SetState("complete", sdk.StateDone)
	}
	if len(settings.done) > 0 {
		d.CloseBy("set " + settings.statusKey + " to " + settings.done[0])
	}
	d.readReferences(&header, settings)
	if d.Wants(sdk.ContentProgress) {
		node.Progress = cmp.Or(progress, textfile.Boxes(header.Body))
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
	d.meaningOf(status, max(field.Line, 1), settings).apply(&d.Work, status)
}

func (m meaning) apply(work *specdir.Work, status string) {
	work.SetState(status, cmp.Or(m.state, sdk.StateOpen))
	if m.isHeld {
		work.Node.Hold = "status is " + status
	}
}

// meaningOf warns of a status that is not known. It is never guessed from its first word.
func (d *document) meaningOf(status string, line int, settings *settings) meaning {
	meaning, isKnown := settings.statuses[specdir.StatusWords(status)]
	if !isKnown {
		meaning, isKnown = settings.statuses[specdir.StatusWords(specdir.WithoutRemark(status))]
	}
	if isKnown || d.Node.Unreadable || settings.statusKey == "" {
		return meaning
	}
	warning := sdk.Diagnostic{
		Code: sdk.CodeUnknownStatus, File: d.Node.File, Line: line, Subject: status,
		Message: "the status " + strconv.Quote(status) + " is unknown, so it counts as open",
		Fix:     "list it under the option open-statuses, active-statuses, done-statuses or held-statuses of documents",
	}
	if status == "" {
		warning.Message = "no status was found, so the document counts as open"
		warning.Fix = `add "` + settings.statusKey + `: ..." to its header, or set the option status-key of documents`
	}
	d.Warn(warning)
	return meaning
}

func (d *document) readReferences(header *frontmatter.Document, settings *settings) {
	if len(settings.needsKeys) > 0 {
		known := slices.Concat(settings.needsKeys, settings.relatedKeys, []string{settings.tasksKey})
		d.Warn(header.UnreadDependencies(d.Node.File, known...)...)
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
