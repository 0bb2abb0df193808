// Package code is the source that scans a project's working tree for source
// files, their imports and their declarations.
package code

import (
	"bytes"
	"context"
	"math"
	"sync/atomic"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
	"github.com/spectool/spectool/sources/internal/parallel"
)

// New returns the source named "code".
func New() sdk.Source { return source{} }

type source struct{}

func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "code",
		Description: "Source files and their imports, scanned from the working tree",
		Provides:    sdk.ContentCode | sdk.ContentOutlines,
		Freshness:   sdk.Live,
		Codes:       []sdk.Code{codeUnresolvedImport, codeFileTooLarge, project.CodeUnreadableManifest},
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	if request.Want != 0 && !request.Want.Any(sdk.ContentCode|sdk.ContentOutlines) {
		return &sdk.LoadReply{}, nil
	}
	tree, err := project.Walk(ctx, request, func(name string) bool { return familyOf(name) != noFamily })
	if err != nil {
		return nil, err
	}
	scanners := newScanners(tree)
	failures, err := scanFiles(ctx, request, tree, scanners)
	if err != nil {
		return nil, err
	}
	for _, file := range tree.Files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if failures[file.Index] == nil {
			scanners[familyOf(file.Path)].Resolve(file)
		}
	}
	return newReply(tree, failures), nil
}

// scanFiles returns, for each file, the error that kept it from being read.
func scanFiles(ctx context.Context, request *sdk.LoadRequest, tree *project.Project, scanners map[family]scanner) ([]error, error) {
	type buffers struct {
		raw  []byte
		text scan.Text
	}
	var done atomic.Int64
	failures := make([]error, len(tree.Files))
	err := parallel.Each(ctx, len(tree.Files), func(worker *buffers, index int) {
		file := tree.Files[index]
		raw, err := tree.Reader.Bytes(file.Path, sdk.LimitSourceFileBytes, worker.raw)
		if file.Deleted {
			raw, err = worker.raw[:0], nil
		}
		if failures[index] = err; err == nil {
			worker.raw = raw
			worker.text.Reset(scannable(tree.Reader.Decode(file.Path, raw)), request.Want.Any(sdk.ContentOutlines))
			scanners[familyOf(file.Path)].Scan(file, &worker.text)
			file.Outline = worker.text.Outline()
		}
		if request.Progress != nil {
			request.Progress(int(done.Add(1)), len(tree.Files))
		}
	})
	return failures, err
}

// scannable leaves nothing of a binary file, such as a video named .ts, and no
// more of any file than a token's offsets can reach.
func scannable(text []byte) []byte {
	const sample, mostZeros = 1024, 2
	if bytes.Count(text[:min(len(text), sample)], []byte{0}) > mostZeros {
		return nil
	}
	return text[:min(len(text), math.MaxInt32)]
}
