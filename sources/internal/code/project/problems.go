package project

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/ignore"
)

// The codes of what a walk could not read.
const (
	// CodeUnreadableManifest is a warning: a `tsconfig.json`, `package.json`, `go.mod`, `Cargo.toml` or the like was needed and could
	// not be used.
	CodeUnreadableManifest sdk.Code = "unreadable-manifest"
	// CodeUnfollowedLink is a warning: a link leads to code outside the project, or is named like a folder or a source file and leads
	// nowhere.
	CodeUnfollowedLink sdk.Code = "unfollowed-link"
	// CodeMissingSubmodule is a warning: a submodule is not checked out.
	CodeMissingSubmodule sdk.Code = "missing-submodule"
	// CodeUnreadableIndex is a warning: tracked files that match an ignore pattern could not be told from others. It is only a note if
	// git is not installed, or the index lies outside `mcp --root`.
	CodeUnreadableIndex sdk.Code = "unreadable-git-index"
	// CodeUnusedOption is a warning: an item of an option matches nothing. For `exclude` it is a note.
	CodeUnusedOption sdk.Code = "unused-option"
)

// OrExclude ends a fix with the way to say that a path does not matter.
const OrExclude = ", or list it under sources.code.exclude in spectool.yaml"

// addLink lets imports follow a link that stays in the project, whose files are
// scanned under their own names. It reports any other link that may hide code.
func (p *Project) addLink(folder *Folder, link string) {
	name := path.Base(link)
	root, _ := filepath.EvalSymlinks(p.Root)
	resolved, err := filepath.EvalSymlinks(path.Join(p.Root, link))
	if inside, _ := filepath.Rel(root, resolved); err == nil && filepath.IsLocal(inside) {
		p.links[link] = filepath.ToSlash(inside)
		return
	}
	if folder.OnDemand || folder.isOnDemand(name) || isOutputName(name) && folder.startsProject() {
		return
	}
	problem := sdk.Diagnostic{Severity: sdk.SeverityWarning, Code: CodeUnfollowedLink, File: link, Unread: true}
	if budget := 256; err == nil && (p.isSource(name) || p.mayHoldSource(link, &budget)) {
		problem.Message = "the link leads out of the project, so its code is not scanned"
		problem.Fix = "scan a folder that holds both ends"
	} else if err != nil && (p.isSource(name) || path.Ext(name) == "") {
		problem.Message = "the link leads nowhere, so any code behind it is not scanned"
		problem.Fix = "repair or remove the link"
	} else {
		return
	}
	problem.Fix += OrExclude
	p.Diagnostics = append(p.Diagnostics, problem)
}

// mayHoldSource looks through as many folders as the budget allows.
func (p *Project) mayHoldSource(folder string, budget *int) bool {
	if info, err := p.Reader.Stat(folder); err == nil && !info.IsDir() || err != nil && path.Ext(folder) != "" {
		return false
	}
	entries, err := p.Reader.Dir(folder)
	if *budget--; err != nil || *budget < 0 {
		return true
	}
	return !(&Folder{Path: folder, entries: entries}).isMadeByTool() && slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return p.isSource(entry.Name()) || entry.IsDir() && !isInstalled(entry.Name()) && p.mayHoldSource(folder+"/"+entry.Name(), budget)
	})
}

// checkSubmodules reports those that would be scanned if they were checked out.
func (p *Project) checkSubmodules(folder *Folder) {
	top := folder.Path
	if !folder.Has(".gitmodules") {
		if folder.Parent != nil {
			return
		}
		if top = p.Above(".gitmodules"); top == "" {
			return
		}
	}
	text, _ := p.Reader.Bytes(path.Join(top, ".gitmodules"), sdk.LimitSourceFileBytes, nil)
	for line := range strings.Lines(string(textfile.Decode(text))) {
		key, value, _ := strings.Cut(line, "=")
		module := p.folders[p.Join(top, strings.Trim(value, " \t\n\""))]
		if strings.TrimSpace(key) == "path" && module != nil && len(module.entries) == 0 {
			p.Diagnostics = append(p.Diagnostics, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: CodeMissingSubmodule, File: module.Path, Subject: ".gitmodules", Unread: true,
				Message: "the submodule is not checked out, so its code is not scanned", Fix: "run git submodule update --init" + OrExclude,
			})
		}
	}
}

// Manifest reads a file that says how imports resolve, and gives it to parse.
// A failure of either becomes a warning.
func (p *Project) Manifest(file string, parse func(text []byte) error) {
	text, err := p.Reader.Text(file, sdk.LimitSourceFileBytes)
	if err == nil {
		if err = parse(text); err != nil && textfile.Conflict(text) != nil {
			err = textfile.Conflict(text)
		}
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		problem := textfile.Problem(file, err)
		problem.Severity = sdk.SeverityWarning
		problem.Code = CodeUnreadableManifest
		problem.Unread = true
		problem.Message += "; imports that rely on it may not resolve"
		p.Diagnostics = append(p.Diagnostics, problem)
	}
}

// UnreadTestConfig reports a setting of a test runner that could not be worked out.
func (p *Project) UnreadTestConfig(file string, line int, cause string) {
	if p.WantsReach {
		p.Diagnostics = append(p.Diagnostics, sdk.Diagnostic{
			Severity: sdk.SeverityNote, Code: sdk.CodeUnreadTestConfig, File: file, Line: line,
			Message: "the tests that this config runs, or what they load, are not known: " + cause,
			Fix:     "write the setting as plain strings, or run every test",
		})
	}
}

// Problems returns all that the walk and the scanners have found.
func (p *Project) Problems() []sdk.Diagnostic {
	for _, glob := range p.Options.Exclude {
		if !glob.Matched() { // it may be meant for what only some checkouts have
			p.UnusedOption(sdk.SeverityNote, OptionExclude, glob.Pattern)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Options.Aliases)) {
		for _, target := range p.Options.Aliases[name] {
			if target != "." && !p.Exists(target) && !p.Exists(target+".ts") && !p.Exists(target+".js") {
				p.UnusedOption(sdk.SeverityWarning, OptionAliases, target)
			}
		}
	}
	for _, root := range p.Options.Roots {
		if p.Folder(root) == nil {
			p.UnusedOption(sdk.SeverityWarning, OptionRoots, root)
		}
	}
	if failure := p.indexFailure.Load(); failure != nil {
		// It is only a note if git is not installed, or the index lies outside the folders that may be read.
		severity := sdk.SeverityNote
		if errors.Is(*failure, ignore.ErrGitFailed) || errors.Is(*failure, fs.ErrPermission) {
			severity = sdk.SeverityWarning
		}
		p.Diagnostics = append(p.Diagnostics, sdk.Diagnostic{
			Severity: severity, Code: CodeUnreadableIndex, Unread: severity == sdk.SeverityWarning,
			Message: "tracked files that match an ignore pattern are not scanned, as git's index was not read: " +
				textfile.Problem("", *failure).Message,
		})
	}
	problems := append(p.Diagnostics, p.Reader.Warnings()...) //nolint:gocritic // the project is finished with
	for index := range problems {
		if problem := &problems[index]; IsOutside(problem.File) {
			problem.Message = problem.File + ": " + problem.Message
			problem.Subject = problem.File
			problem.File = ""
			problem.Line = 0
		}
	}
	return problems
}

// UnusedOption reports an item of an option that names nothing in the project.
func (p *Project) UnusedOption(severity sdk.Severity, option, item string) {
	p.Diagnostics = append(p.Diagnostics, sdk.Diagnostic{
		Severity: severity, Code: CodeUnusedOption, Subject: option + ":" + item,
		Message: fmt.Sprintf("the option %s has %q, which matches nothing", option, item),
		Fix:     "write it from the project's root; in a glob, **/ stands for any folders",
	})
}
