package ops

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/config"
	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/inject"
	"github.com/spectool/spectool/cmd/internal/safefile"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/sdk"
)

// InjectRequest asks for the marked blocks of some files to be refreshed.
type InjectRequest struct {
	Files []string
	// Check writes nothing, and fails the gate if a block is stale.
	Check bool
	// Run runs a marker's command.
	Run func(ctx context.Context, args []string) (MarkerOutput, error)
}

// MarkerOutput is what a marker's command gave.
type MarkerOutput struct {
	inject.Output
	Warnings []string
}

// markedFile is a file with its text as found, as on disk now, and as it should be.
type markedFile struct {
	*inject.Document
	name, path              string
	original, stored, fresh []byte
}

// Inject refreshes the marked blocks of all the files, or changes none of them.
func (s *Session) Inject(ctx context.Context, request InjectRequest) (*Answer, error) {
	files, err := s.readMarked(request.Files)
	if err != nil {
		return nil, err
	}
	warnings, err := s.settle(ctx, files, request)
	if err != nil {
		for _, file := range files {
			err = errors.Join(err, s.store(file, file.original))
		}
		return nil, err
	}
	outcome := docsOutcome{question: "docs inject", noun: "file", check: request.Check}
	for _, file := range files {
		switch {
		case len(file.Blocks) == 0:
			outcome.unmarked = append(outcome.unmarked, file.name)
		case bytes.Equal(file.fresh, file.original):
			outcome.unchanged++
		default:
			outcome.written = append(outcome.written, file.name)
		}
	}
	return outcome.describe(&Answer{Diagnostics: warnings}), nil
}

func (s *Session) readMarked(typed []string) ([]*markedFile, error) {
	var files []*markedFile
	seen := map[string]bool{}
	for _, argument := range typed {
		name := workspace.Relative(s.WorkingDir, s.Absolute(argument))
		path, err := safefile.Resolve(s.Absolute(argument), s.Roots())
		if err != nil {
			return nil, err
		}
		if seen[path] {
			continue
		}
		seen[path] = true
		text, err := s.Reader(s.Base).Bytes(path, sdk.LimitDataBytes, nil)
		if err != nil {
			return nil, fileError(name, err)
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
	return fault.New(fault.BadConfig, "%s: %v", Place(file, line), cause)
}

// settle writes until nothing changes, since a file may itself be a spec, and
// so have a part in the answers that it holds.
func (s *Session) settle(ctx context.Context, files []*markedFile, request InjectRequest) ([]sdk.Diagnostic, error) {
	const mostRounds = 10
	for round := 1; ; round++ {
		warnings, err := s.runMarkers(ctx, files, request)
		stale := slices.IndexFunc(files, func(file *markedFile) bool { return !bytes.Equal(file.fresh, file.stored) })
		if err != nil || stale < 0 || request.Check {
			return warnings, err
		}
		if round == mostRounds {
			return nil, fault.New(fault.BadConfig, "%s: its blocks change the answers that they hold, and never settle", files[stale].name).
				Try("Move them to a file that is not a spec.")
		}
		for _, file := range files {
			if err := s.store(file, file.fresh); err != nil {
				return nil, err
			}
		}
	}
}

func (s *Session) store(file *markedFile, text []byte) error {
	if bytes.Equal(file.stored, text) {
		return nil
	}
	err := safefile.Write(file.path, s.Roots(), text)
	if err == nil {
		file.stored = text
	}
	return err
}

// runMarkers runs each distinct command once, and gives every file its fresh text.
func (s *Session) runMarkers(ctx context.Context, files []*markedFile, request InjectRequest) ([]sdk.Diagnostic, error) {
	var warnings []sdk.Diagnostic
	known, warned := map[string]MarkerOutput{}, map[string]bool{}
	severity := s.Config.Severity(codeMarkerWarning, sdk.SeverityWarning)
	for _, file := range files {
		outputs := make([]inject.Output, len(file.Blocks))
		for i, block := range file.Blocks {
			command := strings.Join(block.Args, "\n")
			output, ran := known[command]
			if !ran {
				var err error
				if output, err = request.Run(ctx, block.Args); err != nil {
					return nil, markerError(file.name, block.Line, err)
				}
			}
			known[command], outputs[i] = output, output.Output
			for _, warning := range output.Warnings {
				if !warned[warning] && severity != config.Off {
					warned[warning] = true
					warnings = append(warnings, sdk.Diagnostic{Severity: severity, Code: codeMarkerWarning, Message: warning, File: file.name, Line: block.Line})
				}
			}
		}
		file.fresh = file.Fill(outputs)
	}
	return warnings, ctx.Err()
}
