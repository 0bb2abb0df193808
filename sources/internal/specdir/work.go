package specdir

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// Work is a spec or a task while it is being read.
type Work struct {
	Reader
	Node  sdk.Node
	Edges []sdk.Edge

	mentioned map[string]bool
}

// AddTo puts the node, its edges and its diagnostics in a reply.
func (w *Work) AddTo(reply *sdk.LoadReply) {
	reply.Nodes = append(reply.Nodes, w.Node)
	reply.Edges = append(reply.Edges, w.Edges...)
	reply.Diagnostics = append(reply.Diagnostics, w.Diagnostics...)
}

// Read is [Reader.Markdown] for a file on which the node's state or edges rest.
// It returns nil for an empty path, and after a fault.
func (w *Work) Read(file string) []byte {
	if file == "" {
		return nil
	}
	text, err := w.Markdown(file)
	if err != nil {
		w.Fail(file, err)
	}
	return text
}

// Fail reports a file, and marks the node as unreadable.
func (w *Work) Fail(file string, err error) {
	problem := textfile.Problem(file, err)
	problem.Node = w.Node.ID
	w.Node.Unreadable = true
	w.Diagnostics = append(w.Diagnostics, problem)
}

// SetState gives the node its status, unless it is unreadable.
func (w *Work) SetState(status string, state sdk.State) {
	if w.Node.Unreadable && state != sdk.StateArchived {
		status = "unreadable"
		state = sdk.StateOpen
	}
	w.Node.Status = status
	w.Node.State = state
}

// Attribute adds a fact, if it has a value.
func (w *Work) Attribute(name, value string) {
	if value != "" {
		w.Node.Attributes = append(w.Node.Attributes, sdk.Attribute{Name: name, Value: value})
	}
}

// CloseWith gives the command of the work's own tool that marks it as finished, if it is not and that is wanted.
func (w *Work) CloseWith(command ...string) {
	if w.Wants(sdk.ContentBodies) && !w.Node.State.Finished() {
		w.Node.Close = command
	}
}

// CloseBy gives the edit that marks the work as finished, if it is not and that is wanted.
func (w *Work) CloseBy(edit string) {
	if w.Wants(sdk.ContentBodies) && !w.Node.State.Finished() {
		w.Node.CloseEdit = edit
	}
}

// SetOutcome says what the work's own tool recorded as its result, if that is wanted.
func (w *Work) SetOutcome(outcome string) {
	if w.Wants(sdk.ContentBodies) {
		w.Node.Outcome = outcome
	}
}

// AddFile is [Work.AddText] for a file that is read only if that needs it.
func (w *Work) AddFile(title, file string) {
	if file != "" && w.Wants(sdk.ContentBodies|sdk.ContentMentions) {
		w.AddText(sdk.Passage{Title: title, File: file, Line: 1}, w.ReadOptional(file))
	}
}

// ReadOptional is [Work.Read] for a file on which the node's state does not rest. A fault is only reported.
func (w *Work) ReadOptional(file string) []byte {
	text, err := w.Markdown(file)
	if err != nil {
		problem := textfile.Problem(file, err)
		problem.Node = w.Node.ID
		w.Diagnostics = append(w.Diagnostics, problem)
	}
	return text
}

// AddText adds a passage to the body, and the paths that it names, if those are wanted.
func (w *Work) AddText(place sdk.Passage, text []byte) {
	if len(bytes.TrimSpace(text)) == 0 {
		return
	}
	if w.Wants(sdk.ContentBodies) {
		place.Text = string(text)
		w.Node.Body = append(w.Node.Body, place)
	}
	w.AddMentions(place, text)
}

// AddMentions adds the paths that a passage names, if they are wanted. Those in
// the passage's own folder are left out, since they are the spec itself.
func (w *Work) AddMentions(place sdk.Passage, text []byte) {
	if !w.Wants(sdk.ContentMentions) {
		return
	}
	for _, edge := range w.Files.Mentions(w.Node.ID, place.File, text) {
		edge.Line += place.Line - 1
		if place.Embedded {
			edge.Line = place.Line
		}
		if !strings.HasPrefix(edge.To, path.Dir(place.File)+"/") {
			w.mention(edge)
		}
	}
}

// Declare adds a path that a field lists, if mentions are wanted.
func (w *Work) Declare(target, file string, line int) {
	target = path.Clean(strings.ReplaceAll(target, `\`, "/"))
	if !w.Wants(sdk.ContentMentions) || target == "." || path.IsAbs(target) || strings.HasPrefix(target, "..") ||
		strings.ContainsAny(target, "*:~") {
		return
	}
	marks := sdk.MarkDeclared
	if info, err := w.Files.Stat(target); err == nil && info.IsDir() {
		target += "/"
	} else if textfile.Absent(err) && !slices.Contains(w.Request.Deleted, target) {
		marks |= sdk.MarkGone
	}
	w.mention(sdk.Edge{From: w.Node.ID, To: target, Kind: sdk.Mentions, Role: sdk.RoleAssociation, Marks: marks, File: file, Line: line})
}

func (w *Work) mention(edge sdk.Edge) {
	if w.mentioned == nil {
		w.mentioned = map[string]bool{}
	}
	if !w.mentioned[edge.To] {
		w.mentioned[edge.To] = true
		w.Edges = append(w.Edges, edge)
	}
}

// DependOn adds a stated dependency.
func (w *Work) DependOn(target, file string, line int) {
	w.Edges = append(w.Edges, sdk.Edge{From: w.Node.ID, To: target, Kind: sdk.DependsOn, File: file, Line: line})
}

// ChildOf makes the node a part of another, whose blockers it inherits.
func (w *Work) ChildOf(parent string) {
	w.Edges = append(w.Edges, sdk.Edge{
		From: w.Node.ID, To: parent, Kind: sdk.ChildOf, Role: sdk.RoleHierarchy, Marks: sdk.MarkInheritsBlockers,
		File: w.Node.File, Line: w.Node.Line,
	})
}

// Warn adds warnings about the node.
func (w *Work) Warn(warnings ...sdk.Diagnostic) {
	for _, warning := range warnings {
		warning.Severity = sdk.SeverityWarning
		if warning.Node == "" {
			warning.Node = w.Node.ID
		}
		w.Diagnostics = append(w.Diagnostics, warning)
	}
}

// UnreadDependency is the warning for words that look like a dependency.
func UnreadDependency(file string, line int, words, fix string) sdk.Diagnostic {
	const longest = 80
	// The words are the subject by which a baseline knows the warning, so they are always cut at the same place.
	if runes := []rune(words); len(runes) > longest {
		words = string(runes[:longest]) + "…"
	}
	return sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: sdk.CodeUnreadDependency, File: file, Line: line, Subject: words,
		Message: fmt.Sprintf("%q looks like a dependency, but cannot be read as one", words), Fix: fix,
	}
}

// Date reads a date that may have a remark after it. It is empty for a form that has several meanings.
func Date(text string) sdk.Date {
	if day, err := time.Parse("2-Jan-2006", text); err == nil {
		return sdk.Date(day.Format(time.DateOnly))
	}
	return cmp.Or(textfile.ParseDate(text), textfile.ParseDate(text[:min(len(text), len(time.DateOnly))]))
}
