package main

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/git/gittest"
)

func TestPointsAndTheirCheckouts(t *testing.T) {
	made := gittest.New(t)
	made.Commit("Start", "a.go", "b.go", "c.go")
	before := made.Commit("task-1: only the spec", "tasks/1.md")
	made.Commit("TASK-01: begin", "a.go", "new.go", "README.md")
	made.Commit("task-2: only new files", "newer.go")
	last := made.Commit("Finish task-1", "b.go", "new.go")
	repository, err := git.Open(t.Context(), made.Root)
	if err != nil {
		t.Fatal(err)
	}
	points, err := specPoints(t.Context(), repository, naming{pattern: regexp.MustCompile(`(?i)task-(\d+)`)}, 90)
	if err != nil || len(points) != 1 || points[0].Before != before || fmt.Sprint(points[0].Right) != "[a.go b.go]" {
		t.Fatalf("%+v, %v", points, err)
	}

	copied, err := newCheckout(t.Context(), repository, "", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer copied.remove()
	if err := copied.moveTo(t.Context(), before); err != nil {
		t.Fatal(err)
	}
	reachable, err := exec.CommandContext(t.Context(), "git", "-C", copied.root, "rev-list", "--all", "--reflog").Output()
	if err != nil || !strings.Contains(string(reachable), before) || strings.Contains(string(reachable), last) {
		t.Errorf("within reach: %s, %v", reachable, err)
	}
}

func TestReport(t *testing.T) {
	listed := func(ids ...string) (files []footprint.File) {
		for _, id := range ids {
			files = append(files, footprint.File{ID: id, Score: 0.5})
		}
		return files
	}
	got := specReport([]result{
		{point: &point{Right: []string{"a.go", "a_test.go"}}, files: listed("a.go", "x.go"), place: 3, editsOnlyIt: true, placeForCommit: 1},
		{point: &point{Right: []string{"a.go"}}, files: listed("a.go"), place: 4},
		{point: &point{Right: []string{"c.go"}}},
	})
	want := `Specs replayed: 3
Right files in the first ten of show: 50.0%
The same, of source files alone: 66.7%
The same, of tests alone: 0.0%
Right spec in the first three of likely: 33.3% (1 of 3)
Right spec first, for a whole commit that edits it: 100.0% (1 of 1)
Nearby pairs that shared a file: 33.3% (1 of 3)
The same, in the third rated safest: 0.0% (0 of 1)
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestIsNamed(t *testing.T) {
	for pair, want := range map[string]bool{
		"BACK-12 12": true, "012-search 12": true, "fn-7-sort fn-7": true, "BACK-12.1 12": false, "fn-70-sort fn-7": false, "BACK-112 12": false,
	} {
		if id, ref, _ := strings.Cut(pair, " "); isNamed(id, ref) != want {
			t.Errorf("%s: want %t", pair, want)
		}
	}
}
