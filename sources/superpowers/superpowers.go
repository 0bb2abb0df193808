// Package superpowers reads the plans that the superpowers skills write: one Markdown
// file for each, with a heading for each task and a box for each step.
package superpowers

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/specdir"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

const (
	usualFolder = "docs/superpowers/plans"
	// olderFolder is where earlier releases wrote. Other documents lie there too.
	olderFolder = "docs/plans"
)

// New returns the source.
func New() sdk.Source { return source{} }

type source struct{}

func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "superpowers",
		Description: "superpowers plans and their tasks",
		Provides:    specdir.Content,
		Markers:     []string{usualFolder, usualFolder + "/20??-??-??-*.md", olderFolder + "/20??-??-??-*.md"},
		Roots:       []string{usualFolder},
		Options:     []sdk.Option{specdir.FolderOption("the folder of plans", usualFolder), tasklist.OrderOption()},
		PlansTasks:  true,
		Codes:       tasklist.Codes(),
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	return specdir.Load(ctx, request, func(reader *specdir.Reader, reply *sdk.LoadReply) error {
		home, isNamed := reader.Home(usualFolder)
		files := reader.Glob(home, "**/*.md")
		reply.Folders = []string{home}
		if !isNamed {
			older := slices.DeleteFunc(reader.Glob(olderFolder, "**/*.md"), func(file string) bool { return !namesTheSkills(reader, file) })
			if files = append(files, older...); len(older) > 0 {
				reply.Folders = append(reply.Folders, olderFolder)
			}
		}
		ids := make([]string, len(files))
		taken := map[string]bool{}
		for i, file := range files {
			if ids[i] = strings.TrimSuffix(path.Base(file), ".md"); taken[ids[i]] || ids[i] == "" {
				ids[i] = file
			}
			taken[ids[i]] = true
		}
		names := specdir.ByID(func(id string) bool { return taken[id] }, "plan", "2026-01-05-accounts")
		return tasklist.ReadAll(ctx, reader, reply, len(files), func(spec *tasklist.Spec, index int) {
			readPlan(spec, ids[index], files[index], names)
		})
	})
}

// namesTheSkills reports whether a file opens with the line that tells an agent which skill carries out the plan.
func namesTheSkills(reader *specdir.Reader, file string) bool {
	head, _, _ := reader.Files.Head(file, make([]byte, 2<<10)) // Nothing shows that a file which cannot be read is a plan.
	return skillLine().Match(head)
}
