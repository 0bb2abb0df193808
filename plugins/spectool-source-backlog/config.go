package main

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
	"github.com/spectool/spectool/sdk/textfile"
)

// defaultPrefix was once the only prefix, so references still use it after a
// project has chosen another.
const defaultPrefix = "task"

const optionFolder = "specs-dir"

// config is what a project's settings say about reading its tasks.
type config struct {
	folder string
	prefix string
	// statuses are in the order of the board.
	statuses []string
	// initial is the status of a new task.
	initial string
	// priorities start with the most urgent.
	priorities []string
	// folderLine is where the settings name the folder.
	folderLine int
}

// configFiles lists where the settings may be, in order of precedence.
func configFiles() []string {
	return []string{"backlog.config.yml", "backlog/config.yml", "backlog/config.yaml", ".backlog/config.yml", ".backlog/config.yaml"}
}

func readConfig(reader *textfile.Reader, request *sdk.LoadRequest) (config, []sdk.Diagnostic) {
	files := configFiles()
	var named string
	if request.IsSet(optionFolder) {
		named = request.Options[optionFolder]
		if relative, err := filepath.Rel(request.Root, named); err == nil {
			named = relative
		}
		named = path.Clean(filepath.ToSlash(named))
		files = append([]string{path.Join(named, "config.yml"), path.Join(named, "config.yaml")}, files...)
	}
	var settings config
	var problems []sdk.Diagnostic
	for _, file := range files {
		text, err := reader.Text(file, sdk.LimitFrontmatterBytes)
		if textfile.Absent(err) {
			continue
		}
		if err == nil {
			settings, err = parseConfig(text, request.Limits)
		}
		if err != nil {
			problems = append(problems, textfile.Problem(file, err))
		}
		if folder := path.Dir(file); folder != "." {
			settings.folder = folder
		} else if _, err := reader.Stat(cmp.Or(settings.folder, ".")); textfile.Absent(err) {
			problems = append(problems, sdk.Diagnostic{
				Severity: sdk.SeverityWarning,
				Code:     sdk.CodeInvalidField,
				File:     file,
				Line:     settings.folderLine,
				Subject:  settings.folder,
				Message:  "the folder of the tasks, " + settings.folder + ", does not exist",
				Fix:      "correct backlog_directory, or create the folder",
			})
		}
		break
	}
	if settings.folder = cmp.Or(named, settings.folder); settings.folder == "" {
		settings.folder = "backlog"
		if info, err := reader.Stat(settings.folder); textfile.Absent(err) || err == nil && !info.IsDir() {
			settings.folder = ".backlog"
		}
	}
	if len(settings.statuses) == 0 {
		settings.statuses = []string{"To Do", "In Progress", "Done"}
	}
	if len(settings.priorities) == 0 {
		settings.priorities = []string{"Critical", "High", "Medium", "Low"}
	}
	settings.prefix = cmp.Or(settings.prefix, defaultPrefix)
	return settings, problems
}

func parseConfig(text []byte, limits sdk.Limits) (config, error) {
	if err := textfile.Conflict(text); err != nil {
		return config{}, err
	}
	var document frontmatter.Document
	if err := document.ParseYAML(neededSettings(text), limits); err != nil {
		return config{}, err
	}
	settings := config{
		prefix:  strings.TrimSuffix(document.Get("task_prefix").Text(), "-"),
		initial: document.Get("default_status").Text(),
	}
	settings.statuses = document.Get("statuses").Texts()
	settings.priorities = document.Get("priorities").Texts()
	for _, field := range []frontmatter.Field{document.Get("backlogDirectory"), document.Get("backlog_directory")} {
		if field.Text() == "" {
			continue
		}
		folder := path.Clean(strings.ReplaceAll(field.Text(), `\`, "/"))
		if !filepath.IsLocal(folder) {
			return settings, &textfile.SyntaxError{
				Line:  field.Line,
				Cause: fmt.Sprintf("%s %q is outside the project", field.Key, field.Text()),
			}
		}
		settings.folder = folder
		settings.folderLine = field.Line
	}
	return settings, nil
}

// neededSettings blanks the settings that do not matter here, since Backlog.md
// writes some of those without escaping them.
func neededSettings(text []byte) []byte {
	needed := []string{"statuses", "default_status", "priorities", "task_prefix", "backlog_directory", "backlogdirectory"}
	var block []byte
	keep := false
	indent := -1
	for line := range bytes.Lines(text) {
		content := bytes.TrimSpace(line)
		depth := len(line) - len(bytes.TrimLeft(line, " \t"))
		key, _, isKey := bytes.Cut(content, []byte(":"))
		if isKey && (indent < 0 || depth <= indent) && content[0] != '-' && content[0] != '#' {
			keep = slices.Contains(needed, strings.ToLower(string(bytes.Trim(key, `"' `))))
			indent = depth
		}
		if keep && string(content) != "---" && string(content) != "..." {
			block = append(block, bytes.TrimRight(line, "\n")...)
		}
		block = append(block, '\n')
	}
	return block
}

// state reads a status by its place on the board.
func (c config) state(status string) (state sdk.State, known bool) {
	place := func(status string) int {
		return slices.IndexFunc(c.statuses, func(listed string) bool { return sameStatus(listed, status) })
	}
	column := place(status)
	switch {
	case column < 0:
		return sdk.StateOpen, status == "" || isDraft(status)
	case column > place(c.finished()) && isCancelled(status):
		return sdk.StateArchived, true
	case column == place(c.finished()):
		return sdk.StateDone, true
	case column <= max(place(c.initial), 0),
		isHeld(status),
		isDraft(status),
		isAnyOf(status, "backlog", "to do", "ready", "planned", "next"):
		return sdk.StateOpen, true
	default:
		return sdk.StateActive, true
	}
}

// finished returns the status of finished tasks: the last that does not put a task aside, as "Cancelled" does.
func (c config) finished() string {
	for _, status := range slices.Backward(c.statuses) {
		if !isCancelled(status) && !isHeld(status) {
			return status
		}
	}
	return "Done"
}

func isCancelled(status string) bool {
	return isAnyOf(status, "cancelled", "canceled", "won't do", "wont do", "won't fix", "wontfix", "rejected", "dropped", "archived")
}

// urgency is 0 for a priority that the project does not list.
func (c config) urgency(priority string) int {
	words := strings.Join(strings.Fields(priority), " ")
	return 1 + slices.IndexFunc(c.priorities, func(listed string) bool { return strings.EqualFold(listed, words) })
}

func isDraft(status string) bool { return strings.EqualFold(status, "draft") }

func isHeld(status string) bool { return isAnyOf(status, "blocked", "deferred", "on hold") }

func isAnyOf(status string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return sameStatus(name, status) })
}

// sameStatus ignores letter case and what parts the words.
func sameStatus(a, b string) bool {
	joined := func(char rune) rune {
		if char == ' ' || char == '-' || char == '_' || char == '\u00a0' {
			return -1
		}
		return char
	}
	return strings.EqualFold(strings.Map(joined, a), strings.Map(joined, b))
}
