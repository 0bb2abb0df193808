package ops

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// A release sets these with the linker's -X flag.
var releaseVersion, releaseCommit string

// Build identifies this executable.
type Build struct{ Version, Commit string }

// ThisBuild prefers what a release stamped to what the Go tool recorded.
func ThisBuild() Build {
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

// Version says which build this is.
func Version() *Answer {
	build, platform := ThisBuild(), runtime.GOOS+"/"+runtime.GOARCH
	details := runtime.Version() + ", " + platform
	if build.Commit != "" {
		details = "commit " + build.Commit[:min(len(build.Commit), 12)] + ", " + details
	}
	return &Answer{
		Question: "version",
		Document: func() sdk.Object {
			return sdk.Object{
				field("version", sdk.String(build.Version)), field("commit", sdk.String(build.Commit)),
				field("go", sdk.String(runtime.Version())), field("platform", sdk.String(platform)),
			}
		},
		Report: func() []sdk.Section {
			return []sdk.Section{sentence(plain("spectool " + build.Version + " (" + details + ")"))}
		},
		Picture: func() sdk.Picture {
			return sdk.Picture{Nodes: []sdk.PictureNode{{ID: "spectool " + build.Version, Kind: sdk.KindFile, Title: details}}}
		},
	}
}
