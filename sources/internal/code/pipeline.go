package code

import (
	"bytes"
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/reach"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

var errBinary = errors.New("it holds binary data")

// pipeline runs the steps of the scanners over a project's files.
type pipeline struct {
	request  *sdk.LoadRequest
	tree     *project.Project
	scanners map[*project.Language]project.Scanner
	// reach is nil unless it is wanted.
	reach *reach.Finder
}

// buffers are reused for all the files of one worker.
type buffers struct {
	raw, decoded []byte
	text         scan.Text
}

func newPipeline(request *sdk.LoadRequest, tree *project.Project) *pipeline {
	r := &pipeline{request: request, tree: tree, scanners: map[*project.Language]project.Scanner{}}
	for _, file := range tree.Files {
		r.scannerOf(file)
	}
	if tree.WantsReach {
		r.reach = reach.NewFinder(tree)
	}
	var own buffers
	tree.OnAdmit = func(file *project.File) { r.scan(&own, file) }
	return r
}

// languageOf returns nil for a file that no scanner reads.
func languageOf(file *project.File) *project.Language {
	for _, language := range languages {
		if language.Reads(file.Path) || language.ReadsOnceImported != nil && language.ReadsOnceImported(file.Path) {
			return language
		}
	}
	return nil
}

// scannerOf starts a scanner at the first file of its language. It returns nil for a file that none reads.
func (r *pipeline) scannerOf(file *project.File) project.Scanner {
	language := languageOf(file)
	if language != nil && r.scanners[language] == nil {
		r.scanners[language] = language.NewScanner(r.tree)
	}
	return r.scanners[language]
}

func (r *pipeline) scanAll(ctx context.Context) error {
	var done atomic.Int64
	return parallel.Each(ctx, len(r.tree.Files), func(worker *buffers, index int) {
		r.scan(worker, r.tree.Files[index])
		if r.request.Progress != nil {
			r.request.Progress(int(done.Add(1)), len(r.tree.Files))
		}
	})
}

func (r *pipeline) scan(worker *buffers, file *project.File) {
	file.Generated = hasGeneratedName(file)
	language := r.scannerOf(file)
	if language == nil {
		return
	}
	var text []byte
	if !file.Deleted {
		if text, file.Failure = r.read(worker, file); file.Failure != nil {
			return
		}
	}
	worker.text.Reset(text, r.tree.WantsOutlines)
	language.Scan(file, &worker.text)
	file.Outline = worker.text.Outline()
	file.Generated = file.Generated || saysGenerated(text)
	if r.reach != nil {
		if skimmer, ok := language.(project.Skimmer); ok {
			skimmer.Relex(file, &worker.text)
		}
		r.reach.Read(file, &worker.text)
	}
}

// read returns a file's text, cut to the length that a token's offsets can reach. A video named .ts has none.
func (r *pipeline) read(worker *buffers, file *project.File) ([]byte, error) {
	raw, err := r.tree.Reader.Bytes(file.Path, sdk.LimitSourceFileBytes, worker.raw)
	if err != nil {
		return nil, err
	}
	worker.raw = raw
	if head := raw[:min(len(raw), 1024)]; hasZeros(head) {
		if isVideo(head) {
			return nil, nil
		}
		// UTF-16 has zeros too. Source code with a few in a string starts as text.
		if head = textfile.Decode(head); hasZeros(head) && !startsAsText(head) {
			return nil, errBinary
		}
	}
	text := r.tree.Reader.DecodeInto(&worker.decoded, file.Path, raw)
	return text[:min(len(text), math.MaxInt32)], nil
}

func hasZeros(head []byte) bool { return bytes.Count(head, []byte{0}) > 2 }

// isVideo recognises an MPEG transport stream by the byte that starts each of its packets.
func isVideo(head []byte) bool {
	const packetSize = 188
	const syncByte = 0x47
	return len(head) > packetSize && head[0] == syncByte && head[packetSize] == syncByte
}

func startsAsText(head []byte) bool {
	line, _, ended := bytes.Cut(head, []byte("\n"))
	return ended && bytes.IndexByte(line, 0) < 0 && bytes.Count(head, []byte{0}) < len(head)/16
}

// resolveAll finds every file's imports, and then its uses. Either may admit further files.
func (r *pipeline) resolveAll(ctx context.Context) error {
	tree := r.tree
	var resolved, used int
	for ctx.Err() == nil {
		switch {
		case resolved < len(tree.Files):
			r.resolve(tree.Files[resolved])
			resolved++
		case used < len(tree.Files):
			r.findUses(tree.Files[used])
			used++
		default:
			return nil
		}
	}
	return ctx.Err()
}

func (r *pipeline) resolve(file *project.File) {
	if language := r.scannerOf(file); language != nil && file.Failure == nil {
		language.Resolve(file)
	}
	for index := range file.Links {
		r.tree.Admit(file.Links[index].File)
	}
}

func (r *pipeline) findUses(file *project.File) {
	if language := r.scannerOf(file); language != nil && file.Failure == nil {
		language.FindUses(file)
	}
	if !r.tree.WantsUses {
		file.Uses = slices.DeleteFunc(file.Uses, func(use project.Use) bool { return !use.Marks.Any(sdk.MarkNamed) })
	}
	for _, use := range file.Uses {
		r.tree.Admit(use.File)
	}
}
