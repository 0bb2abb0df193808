package documents

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/specdir"
)

// findFiles reports a pattern that matches nothing as unread, so that a slip in it cannot pass a gate.
func findFiles(reader *specdir.Reader, reply *sdk.LoadReply) (files []string) {
	fail := func(message string) {
		reply.Diagnostics = append(reply.Diagnostics, sdk.Diagnostic{
			Severity: sdk.SeverityError, Code: codeNoDocuments, Subject: "documents", Message: message, Unread: true,
			Fix: `set the option "files" of documents to a pattern below the project's root, such as "docs/decisions/*.md"`,
		})
	}
	var excluded []string
	found := false
	for _, written := range patterns(reader.Request) {
		pattern, excludes := strings.CutPrefix(written, "!")
		pattern = path.Clean(strings.ReplaceAll(pattern, `\`, "/"))
		found = found || !excludes
		switch {
		case !doublestar.ValidatePattern(pattern) || path.IsAbs(pattern) || strings.HasPrefix(pattern+"/", "../"):
			fail(strconv.Quote(written) + " is not a pattern of files within the project")
		case !specdir.IsPattern(pattern):
			fail("the braces of " + strconv.Quote(written) + " give too many choices")
		case excludes:
			excluded = append(excluded, pattern, pattern+"/**")
		default:
			if info, err := reader.Files.Stat(pattern); err == nil && info.IsDir() {
				pattern = path.Join(pattern, "**/*.md")
			}
			matches := reader.Glob(".", pattern)
			files = append(files, matches...)
			if len(matches) == 0 {
				fail("no file matches " + strconv.Quote(written))
			}
			if folder, _ := doublestar.SplitPattern(pattern); folder != "." && !slices.Contains(reply.Folders, folder) {
				reply.Folders = append(reply.Folders, folder)
			}
		}
	}
	if !found {
		fail("documents has not been told which files to read")
	}
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(file string) bool {
		return slices.ContainsFunc(excluded, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, file) })
	})
}

// patterns joins again what a list's commas split within braces, as in "*.{md,rst}".
func patterns(request *sdk.LoadRequest) (joined []string) {
	for _, item := range request.List(optionFiles) {
		if last := len(joined) - 1; last >= 0 && strings.Count(joined[last], "{") > strings.Count(joined[last], "}") {
			joined[last] += "," + item
		} else {
			joined = append(joined, item)
		}
	}
	return joined
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// fileNames names each file by itself. Where several have one name, as README.md
// may, it takes their folders' names, and failing that their paths.
func fileNames(files []string) []string {
	names := make([]string, len(files))
	for _, name := range []func(file string) string{
		stem,
		func(file string) string { return path.Base(path.Dir(file)) },
		func(file string) string { return file },
	} {
		counts := make(map[string]int, len(files))
		for i, file := range files {
			counts[cmp.Or(names[i], norm.NFC.String(name(file)))]++
		}
		for i, file := range files {
			if candidate := norm.NFC.String(name(file)); names[i] == "" && counts[candidate] == 1 && candidate != "." {
				names[i] = candidate
			}
		}
	}
	for i, file := range files {
		names[i] = cmp.Or(names[i], file)
	}
	return names
}
