package conductor

import (
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

const (
	registry = "conductor/tracks.md"
	login    = "login_20260105"
	planFile = "conductor/tracks/" + login + "/plan.md"
)

var sample = fixture.Sample{Source: New(), Files: map[string]string{
	registry: `# Project Tracks
- [ ] **Track: Teams**
  *Link: [./tracks/teams/](./tracks/teams/)*
---
## [~] Track: Log in
Link: [login](./tracks/login_20260105/)
---
- [x] **Track: Audit** [folder](./tracks/audit/)
- [ ] **Track: Some day**
`,
	planFile: `# Implementation Plan
## Phase 1: Model [checkpoint: 0abc123]
- [x] Task: Write the schema 1a2b3c4
    - [ ] A step that nobody ticked
- [ ] Task: Conductor - User Manual Verification 'Model'
## Phase 2: Form
- [~] **Task:** Add the fields
- [ ] Task: Add the button
`,
	"conductor/tracks/teams/spec.md":    "# Specification: Teams\n\nDepends on: " + login + "\n",
	"conductor/tracks/audit/plan.md":    "- [ ] Task: Left unticked\n",
	"conductor/archive/search/plan.md":  "# Plan: Search\n- [ ] Task: Left unticked\n",
	"conductor/tracks/unlisted/plan.md": "- [x] Task: One\n",
}}

func TestConforms(t *testing.T) { sample.Conforms(t) }
func FuzzFiles(f *testing.F)    { sample.Fuzz(f) }

func TestUnreadableIsNotAbsent(t *testing.T) {
	sample.ReportsEach(t, toolFolder, registry, "conductor/tracks", "conductor/tracks/teams", planFile)
}

func TestTracks(t *testing.T) {
	reply := sample.Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec),
		"audit done", login+" active", "teams open", "unlisted done", "search archived", "some_day open")
	fixture.Equal(t, append(fixture.Links(reply, sdk.DependsOn, ""), fixture.Problems(reply)...), "teams "+login)
	track := fixture.Node(t, reply, login)
	fixture.Equal(t, []string{track.Title, string(track.Created), track.Attributes[0].Name, fixture.Node(t, reply, "search").Title},
		"Log in", "2026-01-05", "current", "Search")
	fixture.Same(t, fixture.Node(t, reply, "some_day").Hold, "it is in the list of tracks, but has no folder")
}

func TestTasks(t *testing.T) {
	reply := sample.Load(t)
	var got []string
	for _, number := range []string{"1.1", "1.2", "2.1", "2.2"} {
		task := fixture.Node(t, reply, login+"/"+number)
		got = append(got, task.Status+": "+task.Title)
	}
	fixture.Equal(t, got, "done: Write the schema", "open: Conductor - User Manual Verification 'Model'",
		"in-progress: Add the fields", "open: Add the button")
	fixture.Equal(t, fixture.Links(reply, sdk.Follows, login+"/"), "1.2 1.1", "2.1 1.2", "2.2 2.1")
	fixture.Same(t, fixture.Node(t, reply, login+"/1.2").Outcome, "its phase has the checkpoint 0abc123")
}

func TestANamedFolder(t *testing.T) {
	reply := fixture.Sample{Source: New()}.With("plan/tracks/a/plan.md", "- [ ] Task: One\n").Option("specs-dir", "plan").Load(t)
	fixture.Equal(t, fixture.IDs(reply), "a", "a/1.1")
}
