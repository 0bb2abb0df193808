package code

import (
	"bytes"
	"context"
	"errors"
	"math"
	"sync/atomic"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/code/javascript"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

var errBinary = errors.New("it holds binary data")

// reading takes a project's files through their scanners.
type reading struct {
	request  *sdk.LoadRequest
	tree     *project.Project
	scanners map[family]scanner
}

// buffers serve one worker for all its files.
type buffers struct {
	raw, decoded []byte
	text         scan.Text
}

func newReading(request *sdk.LoadRequest, tree *project.Project) *reading {
	r := &reading{request: request, tree: tree, scanners: map[family]scanner{}}
	for _, file := range tree.Files {
		r.scannerOf(file)
	}
	var own buffers
	tree.OnAdmit = func(file *project.File) { r.scan(&own, file) }
	return r
}

// scannerOf starts a scanner at the first file of its family. It returns nil for a file that none reads.
func (r *reading) scannerOf(file *project.File) scanner {
	kind := familyOf(file.Path)
	if kind == noFamily && javascript.IsStyleSheet(file.Path) {
		kind = javascriptFamily
	}
	if r.scanners[kind] == nil && kind != noFamily {
		r.scanners[kind] = newScanner(kind, r.tree)
	}
	return r.scanners[kind]
}

func (r *reading) scanAll(ctx context.Context) error {
	var done atomic.Int64
	return parallel.Each(ctx, len(r.tree.Files), func(worker *buffers, index int) {
		r.scan(worker, r.tree.Files[index])
		if r.request.Progress != nil {
			r.request.Progress(int(done.Add(1)), len(r.tree.Files))
		}
	})
}

func (r *reading) scan(worker *buffers, file *project.File) {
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
	worker.text.Reset(text, r.request.Want.Any(sdk.ContentOutlines))
	language.Scan(file, &worker.text)
	file.Outline, file.Generated = worker.text.Outline(), file.Generated || saysGenerated(text)
}

// read returns no more of a file than a token's offsets can reach, and nothing of a video named .ts.
func (r *reading) read(worker *buffers, file *project.File) ([]byte, error) {
	const sample, mostZeros, videoPacket, videoSync, roomyFile = 1024, 2, 188, 0x47, 256 << 10
	if worker.raw == nil {
		// Pages cost nothing until they are used, and growing would use them all.
		worker.raw, worker.decoded = make([]byte, 0, roomyFile), make([]byte, 0, roomyFile)
	}
	raw, err := r.tree.Reader.Bytes(file.Path, sdk.LimitSourceFileBytes, worker.raw)
	if err != nil {
		return nil, err
	}
	worker.raw = raw
	if head := raw[:min(len(raw), sample)]; bytes.Count(head, []byte{0}) > mostZeros {
		if len(raw) > videoPacket && raw[0] == videoSync && raw[videoPacket] == videoSync {
			return nil, nil
		}
		// UTF-16 has zeros too. Source code with a few in a string starts as text.
		if head = textfile.Decode(head); bytes.Count(head, []byte{0}) > mostZeros && !startsAsText(head) {
			return nil, errBinary
		}
	}
	text := r.tree.Reader.DecodeInto(&worker.decoded, file.Path, raw)
	return text[:min(len(text), math.MaxInt32)], nil
}

func startsAsText(head []byte) bool {
	line, _, ended := bytes.Cut(head, []byte("\n"))
	return ended && bytes.IndexByte(line, 0) < 0 && bytes.Count(head, []byte{0}) < len(head)/16
}

// resolveAll finds every file's imports, and then its uses. Either may admit further files.
func (r *reading) resolveAll(ctx context.Context) error {
	tree := r.tree
	for resolved, used := 0, 0; ctx.Err() == nil; {
		switch {
		case resolved < len(tree.Files):
			r.resolve(tree.Files[resolved])
			resolved++
		case used < len(tree.Files) && tree.WantsUses:
			r.findUses(tree.Files[used])
			used++
		default:
			return nil
		}
	}
	return ctx.Err()
}

func (r *reading) resolve(file *project.File) {
	if language := r.scannerOf(file); language != nil && file.Failure == nil {
		language.Resolve(file)
	}
	for index := range file.Links {
		r.tree.Admit(file.Links[index].File)
	}
}

func (r *reading) findUses(file *project.File) {
	if language := r.scannerOf(file); language != nil && file.Failure == nil {
		language.FindUses(file)
	}
	for _, use := range file.Uses {
		r.tree.Admit(use.File)
	}
}
