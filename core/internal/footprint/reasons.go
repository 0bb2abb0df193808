package footprint

import (
	"fmt"
	"path"
	"strings"
	"unicode"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/sdk"
)

func (e *estimate) describe(f fileID) File {
	return File{ID: e.qualifier + e.files[f].path, Basis: e.basis(f), Score: rounded(float64(e.score(f))), Reason: e.reason(f)}
}

// reason says why a file is in the footprint. The file is "it".
func (e *estimate) reason(f fileID) string {
	switch e.basis(f) {
	case Declared:
		return "listed" + e.where(e.work.mention(f).place)
	case Committed:
		return "changed by " + cite(e.commits[e.work.change(f).witness].Commit)
	case Named:
		return e.mentionReason(f)
	}
	which, gain := e.strongestSignal(f)
	if gain == 0 {
		return fmt.Sprintf("changed by %d of the last %d commits", len(e.files[f].commits), len(e.commits))
	}
	witness := e.witnesses[f][which]
	switch which {
	case signalFolder:
		return "in " + e.work.folders[witness].name + ", which is named" + e.where(e.work.folders[witness].place)
	case signalTitleInPath, signalTextInPath, signalPathInText:
		return fmt.Sprintf("its path shares the word %q with the spec", e.words.entries[witness].spelling)
	case signalTextInSymbols:
		return fmt.Sprintf("its symbols share words with the spec, such as %q", e.words.entries[witness].spelling)
	case signalTextInCommits:
		return fmt.Sprintf("its commits share words with the spec, such as %q", e.words.entries[witness].spelling)
	case signalTextInFile, signalTitleInFile:
		return fmt.Sprintf("its text shares words with the spec, such as %q", e.words.entries[witness].spelling)
	case signalLikeSpecsName:
		return "named by " + e.graph.ID(core.Vertex(witness)) + ", which reads alike"
	case signalLikeCommits:
		return "changed by a similar commit, " + cite(e.commits[witness].Commit)
	case signalLikeSpecs:
		return "changed for " + e.graph.ID(core.Vertex(witness)) + ", which reads alike"
	case signalRelatedWork:
		return "changed for " + e.graph.ID(core.Vertex(witness)) + ", which is related"
	case signalCreatedWith:
		return "changed together with the spec by " + cite(e.commits[witness].Commit)
	case signalChangesWith:
		return "has changed together with " + e.files[witness].path
	case signalInCommitsWith:
		return "changed together with other likely files by " + cite(e.commits[witness].Commit)
	case signalImports:
		return "imports or is imported by " + e.files[witness].path
	case signalTwin:
		return "named like " + e.files[witness].path
	case signalSameFolder:
		return "beside " + e.files[witness].path
	}
	return e.mentionReason(f)
}

func (e *estimate) mentionReason(f fileID) string {
	switch one := e.work.mention(f); {
	case one == nil:
		return "its words are like the spec's"
	case one.strongest == bySymbol, one.strongest == bySharedSymbol:
		return "declares " + one.name + ", which is named" + e.where(one.place)
	case one.strongest == bySharedName:
		return "may be the " + one.name + " that is named" + e.where(one.place)
	case one.name != e.files[f].path:
		return "named as " + one.name + e.where(one.place)
	default:
		return "named" + e.where(one.place)
	}
}

// EditReason says that a file with a spec's text changed. It names the file unless the file is named for the spec.
func EditReason(spec *sdk.Node, file string) string {
	if strings.Contains(strings.ToLower(file), strings.ToLower(spec.ID)) {
		return "its text is edited"
	}
	return "its text in " + file + " is edited"
}

// others counts the further changed files that have the same basis as one.
func (e *estimate) others(files []fileID, one fileID) string {
	count := 0
	for _, f := range files {
		if f != one && e.basis(f) == e.basis(one) {
			count++
		}
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf(" (and %d more %s)", count, e.basis(one))
}

func (e *estimate) where(at place) string {
	switch {
	case at.file == "" || at.line == 0 && at.file == e.work.node.File:
		return " in the spec"
	case at.line == 0:
		return " in " + path.Base(at.file)
	case at.file == e.work.node.File:
		return fmt.Sprintf(" on line %d", at.line)
	}
	return fmt.Sprintf(" on line %d of %s", at.line, path.Base(at.file))
}

// cite gives a commit's short id and the start of its subject.
func cite(c *git.Commit) string {
	const shortID, maxRunes = 8, 50
	subject := []rune(strings.Map(func(char rune) rune {
		if !unicode.IsGraphic(char) {
			return ' '
		}
		return char
	}, c.Subject))
	if len(subject) > maxRunes {
		subject = append([]rune(strings.TrimSpace(string(subject[:maxRunes-1]))), '…')
	}
	return c.ID[:min(len(c.ID), shortID)] + ` "` + string(subject) + `"`
}
