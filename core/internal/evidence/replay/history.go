package main

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/sdk/textfile"
)

// branch holds the rewritten history.
const branch = "refs/heads/replay"

// scratch is the folder of a temporary clone.
type scratch string

func (s scratch) git(input string, arguments ...string) (string, error) {
	command := exec.Command("git", arguments...)
	command.Dir = string(s)
	command.Stdin = strings.NewReader(input)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w", arguments[0], err)
	}
	return string(output), nil
}

func absolute(folder string) string {
	if full, err := filepath.Abs(folder); err == nil {
		return full
	}
	return folder
}

type commit struct {
	id, tree, time, message string
	parents                 []string
	// added are the files that it adds to its first parent's.
	added   []string
	hasCode bool
	// movesList says that it deletes a task list, so that one which it adds may only be archived.
	movesList bool
}

// landing is a spec that reached the main line together with its code.
type landing struct {
	// landed is the spec's folder, and planned is where it would have been before it was archived.
	landed, planned string
	// history is the main line, oldest first: a base, the commits before, the landing and the commits after.
	history []commit
}

var (
	archivePattern = regexp.MustCompile(`/archive/\d{4}-\d\d-\d\d-`)
	tickPattern    = regexp.MustCompile(`(?m)^(\s*[-*] )\[[xX]\]`)
	// statusPattern matches a line by which a spec says how far it is.
	statusPattern = regexp.MustCompile(`(?im)^\W*status\W*:.*$`)
)

// mainLine returns HEAD's first parents, oldest first.
func (s scratch) mainLine() ([]commit, error) {
	log, err := s.git("", "log", "--first-parent", "--diff-merges=first-parent", "--reverse", "--name-status", "--no-renames",
		"--format=%x00%H %T %ct %P%x01%B%x01")
	var commits []commit
	for _, record := range strings.Split(log, "\x00")[1:] {
		parts := strings.Split(record, "\x01")
		header := strings.Fields(parts[0])
		next := commit{id: header[0], tree: header[1], time: header[2], parents: header[3:], message: parts[1]}
		for line := range strings.Lines(parts[2]) {
			status, file, _ := strings.Cut(strings.TrimSpace(line), "\t")
			next.hasCode = next.hasCode || sourcefile.IsCode(file)
			next.movesList = next.movesList || status == "D" && path.Base(file) == "tasks.md"
			if status == "A" {
				next.added = append(next.added, file)
			}
		}
		commits = append(commits, next)
	}
	return commits, err
}

// landings returns the last few, newest first.
func (s scratch) landings(count int) (found []landing, err error) {
	commits, err := s.mainLine()
	for at := len(commits) - commitsAfter - 1; at > commitsBefore && len(found) < count; at-- {
		lists := slices.DeleteFunc(slices.Clone(commits[at].added), func(file string) bool { return path.Base(file) != "tasks.md" })
		if len(lists) != 1 || !commits[at].hasCode || commits[at].movesList {
			continue
		}
		text, err := s.git("", "show", commits[at].id+":"+lists[0])
		if err != nil {
			return nil, err
		}
		// A list counts as whole if only its last few steps, such as the review, are open.
		if boxes := textfile.Boxes([]byte(text)); boxes.Done >= 3 && 10*boxes.Done >= 9*boxes.Total {
			folder := path.Dir(lists[0])
			found = append(found, landing{folder, archivePattern.ReplaceAllString(folder, "/"), commits[at-commitsBefore-1 : at+commitsAfter+1]})
		}
	}
	return found, err
}

// rewrite makes the branch: the base, a commit that adds the unticked spec, and the rest of the history with that spec in place.
func (s scratch) rewrite(one landing) error {
	spec, err := s.untickedSpec(one)
	if err != nil {
		return err
	}
	base := one.history[0]
	var script strings.Builder
	fmt.Fprintf(&script, "reset %s\nfrom %s\n", branch, base.id)
	for _, next := range slices.Concat([]commit{{tree: base.tree, time: base.time, message: "Add a spec"}}, one.history[1:]) {
		fmt.Fprintf(&script, "commit %s\ncommitter replay <> %s +0000\ndata %d\n%s\n", branch, next.time, len(next.message), next.message)
		for _, merged := range next.parents[min(1, len(next.parents)):] {
			fmt.Fprintf(&script, "merge %s\n", merged)
		}
		fmt.Fprintf(&script, "M 040000 %s \"\"\nD %s\nD %s\n", next.tree, one.landed, one.planned)
		archived, err := s.git("", "ls-tree", "--name-only", next.tree, path.Dir(one.planned)+"/archive/")
		if err != nil {
			return err
		}
		for folder := range strings.FieldsSeq(archived) {
			if archivePattern.ReplaceAllString(folder, "/") == one.planned {
				fmt.Fprintf(&script, "D %s\n", folder)
			}
		}
		script.WriteString(spec)
	}
	_, err = s.git(script.String(), "fast-import", "--quiet", "--force")
	return err
}

// untickedSpec returns the commands of git fast-import that write the spec's Markdown.
func (s scratch) untickedSpec(one landing) (string, error) {
	landed := one.history[commitsBefore+1]
	var script strings.Builder
	for _, file := range landed.added {
		inner, isInside := strings.CutPrefix(file, one.landed+"/")
		if !isInside || path.Ext(file) != ".md" {
			continue
		}
		text, err := s.git("", "show", landed.id+":"+file)
		if err != nil {
			return "", err
		}
		text = statusPattern.ReplaceAllString(tickPattern.ReplaceAllString(text, "$1[ ]"), "")
		fmt.Fprintf(&script, "M 100644 inline %s/%s\ndata %d\n%s\n", one.planned, inner, len(text), text)
	}
	return script.String(), nil
}
