// Package version says which build this is.
package version

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// A release sets these with the linker's -X flag.
var releaseVersion, releaseCommit string

// Build identifies this executable.
type Build struct{ Version, Commit string }

// Current prefers what a release stamped to what the Go tool recorded.
func Current() Build {
	build := Build{Version: releaseVersion, Commit: releaseCommit}
	if info, ok := debug.ReadBuildInfo(); ok {
		build.Version = cmp.Or(build.Version, strings.Trim(info.Main.Version, "()"))
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				build.Commit = cmp.Or(build.Commit, setting.Value)
			}
		}
	}
	build.Version = cmp.Or(build.Version, "devel")
	return build
}

// Question shows the version, commit and platform of this build.
var Question = &query.Question{
	Name: "version", Summary: "Show which build this is", Examples: []string{"version"},
	ReadOnly: true, Reads: query.ReadsNothing, Offered: query.CommandOnly,
	Output: reflect.TypeFor[result](),
	New:    func() query.Request { return request{} },
}

type request struct{}

func (request) Params() []query.Param { return nil }

type result struct {
	// Version is that of spectool.
	Version string `json:"version"`
	// Commit is empty if the build did not record it.
	Commit string `json:"commit"`
	// Go is the version of Go that built it.
	Go string `json:"go"`
	// Platform is the system and the processor.
	Platform string `json:"platform"`
}

func (request) Run(context.Context, *query.Session) (*query.Answer, error) {
	build := Current()
	found := result{Version: build.Version, Commit: build.Commit, Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
	return new(query.Answer).With(found), nil
}

func (r result) Document() sdk.Object { return query.Encode(r) }

func (r result) Report() []sdk.Section {
	return []sdk.Section{report.Sentence(report.Plain("spectool " + r.Version + " (" + r.details() + ")"))}
}

func (r result) Picture() sdk.Picture {
	return sdk.Picture{Nodes: []sdk.PictureNode{{ID: "spectool " + r.Version, Kind: sdk.KindFile, Title: r.details()}}}
}

func (r result) details() string {
	if r.Commit == "" {
		return r.Go + ", " + r.Platform
	}
	return fmt.Sprintf("commit %.12s, %s, %s", r.Commit, r.Go, r.Platform)
}
