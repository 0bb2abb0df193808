package docs

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/inject"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// codeMarkerWarning is a warning: the command of a `docs inject` marker gave a warning.
const codeMarkerWarning sdk.Code = "marker-warning"

// Runner runs a marker's command.
type Runner func(ctx context.Context, args []string) (MarkerOutput, error)

// MarkerOutput is what a marker's command gave.
type MarkerOutput struct {
	inject.Output
	// Warnings are worded. Unread names what the command could not read.
	Warnings []string
	Unread   []sdk.Diagnostic
}

// Inject returns the question that refreshes marked blocks. A marker is a command
// line, so that front end supplies the runner.
func Inject(newRunner func(query.Layout) Runner) *query.Question {
	return &query.Question{
		Name: "docs inject", Summary: "Refresh the marked blocks of Markdown or MDX files",
		Doc: `A block holds the output of the read-only command in its opening marker, and every
other byte is kept:

  <!-- spectool render 20 --format mermaid -->
  <!-- /spectool -->

In MDX, write the markers as {/* spectool plan */} and {/* /spectool */}.`,
		Examples: []string{"docs inject README.md docs/*.md", "docs inject README.md --check"},
		Offered:  query.CommandOnly, Codes: []sdk.Code{codeMarkerWarning},
		Output: reflect.TypeFor[output](),
		New:    func() query.Request { return &injectRequest{newRunner: newRunner} },
	}
}

type injectRequest struct {
	newRunner func(query.Layout) Runner
	files     []string
	check     bool
}

func (r *injectRequest) Params() []query.Param {
	return []query.Param{
		{Name: "files", Arg: "FILE", Required: true, Names: query.File, Verbatim: true, Value: query.Strings(&r.files)},
		{Name: "check", Value: query.Bool(&r.check), Gate: true, Doc: "write nothing, and exit 3 if a block is stale"},
	}
}

// markedFile is a file with its text as found, as on disk now, and as it should be.
type markedFile struct {
	*inject.Document
	name, path              string
	original, stored, fresh []byte
}

// Run refreshes the marked blocks of all the files, or changes none of them.
func (r *injectRequest) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	files, err := readMarked(session, r.files)
	if err != nil {
		return nil, err
	}
	warnings, err := r.settle(ctx, session, files)
	if err != nil {
		for _, file := range files {
			err = errors.Join(err, file.store(session, file.original))
		}
		return nil, err
	}
	done := outcome{noun: "file", check: r.check}
	for _, file := range files {
		switch {
		case len(file.Blocks) == 0:
			done.Unmarked = append(done.Unmarked, file.name)
		case bytes.Equal(file.fresh, file.original):
			done.Unchanged++
		default:
			done.Files = append(done.Files, file.name)
		}
	}
	return done.complete(session, &query.Answer{Diagnostics: warnings}), nil
}

func readMarked(session *query.Session, typed []string) ([]*markedFile, error) {
	var files []*markedFile
	seen := map[string]bool{}
	for _, argument := range typed {
		name := safefile.Relative(session.WorkingDir, session.Absolute(argument))
		path, err := safefile.Resolve(session.Absolute(argument), session.Roots())
		if err != nil {
			return nil, err
		}
		if seen[path] {
			continue
		}
		seen[path] = true
		text, err := session.Reader(session.Base).Bytes(path, sdk.LimitDataBytes, nil)
		if err != nil {
			return nil, query.FileError(name, err)
		}
		document, err := inject.Parse(text)
		if misplaced, ok := errors.AsType[*inject.Error](err); ok {
			return nil, markerError(name, misplaced.Line, misplaced.Cause)
		}
		files = append(files, &markedFile{Document: document, name: name, path: path, original: text, stored: text})
	}
	return files, nil
}

// markerError is never one of usage: the fault lies in a file.
func markerError(file string, line int, cause error) error {
	return query.Errorf(query.BadConfig, "%s: %v", report.Place(file, line), cause)
}

// settle writes until nothing changes, since a file may itself be a spec, and
// so have a part in the answers that it holds.
func (r *injectRequest) settle(ctx context.Context, session *query.Session, files []*markedFile) ([]sdk.Diagnostic, error) {
	const maxRounds = 10
	run := r.newRunner(session.Layout)
	for round := 1; ; round++ {
		warnings, err := r.runMarkers(ctx, session, files, run)
		stale := slices.IndexFunc(files, func(file *markedFile) bool { return !bytes.Equal(file.fresh, file.stored) })
		if err != nil || stale < 0 || r.check {
			return warnings, err
		}
		if round == maxRounds {
			return nil, query.Errorf(query.BadConfig, "%s: its blocks change the answers that they hold, and never settle", files[stale].name).
				Try("Move them to a file that is not a spec.")
		}
		for _, file := range files {
			if err := file.store(session, file.fresh); err != nil {
				return nil, err
			}
		}
	}
}

func (file *markedFile) store(session *query.Session, text []byte) error {
	if bytes.Equal(file.stored, text) {
		return nil
	}
	err := safefile.Update(file.path, session.Roots(), file.stored, text)
	if err == nil {
		file.stored = text
	}
	return err
}

// runMarkers runs each distinct command once, and gives every file its fresh text.
func (r *injectRequest) runMarkers(ctx context.Context, session *query.Session, files []*markedFile, run Runner) ([]sdk.Diagnostic, error) {
	var warnings []sdk.Diagnostic
	known := map[string]MarkerOutput{}
	warned := map[string]bool{}
	severity := session.Severity(sdk.Diagnostic{Code: codeMarkerWarning, Severity: sdk.SeverityWarning})
	for _, file := range files {
		outputs := make([]inject.Output, len(file.Blocks))
		for i, block := range file.Blocks {
			command := strings.Join(block.Args, "\n")
			output, ran := known[command]
			if !ran {
				var err error
				if output, err = run(ctx, block.Args); err != nil {
					return nil, markerError(file.name, block.Line, err)
				}
				if len(output.Unread) > 0 && !r.check { // The block would lose a part of its answer.
					cause := unreadCause(output.Unread[0])
					return nil, query.Errorf(query.SourceFailed, "%s: no block is written, as %s", report.Place(file.name, block.Line), cause).
						Try(unreadFix(output.Unread[0]))
				}
				for _, unread := range output.Unread {
					if !slices.ContainsFunc(warnings, func(known sdk.Diagnostic) bool { return known.Unread && known.File == unread.File }) {
						warnings = append(warnings, unread)
					}
				}
			}
			known[command] = output
			outputs[i] = output.Output
			for _, warning := range output.Warnings {
				if !warned[warning] && severity != query.Off {
					warned[warning] = true
					warnings = append(warnings, sdk.Diagnostic{
						Severity: severity, Code: codeMarkerWarning, Message: warning, File: file.name, Line: block.Line,
					})
				}
			}
		}
		file.fresh = file.Fill(outputs)
	}
	return warnings, ctx.Err()
}
