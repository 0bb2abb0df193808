package footprint

import (
	"fmt"
	"path"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/sdk"
)

func (e *estimate) describe(f fileID) File {
	return File{
		ID: e.qualifier + e.files[f].path, Basis: e.basis(f), Score: rounded(float64(e.score(f))), Reason: e.reason(f),
		Symbols: append([]Symbol{}, e.symbols[f]...),
	}
}

// reason says why a file is in the footprint. The file is "it".
func (e *estimate) reason(f fileID) string {
	switch e.basis(f) {
	case Declared:
		return "listed" + e.where(e.request.mention(f).place)
	case Committed:
		return "changed by " + attribution.Cite(e.request.change(f).commit.Commit)
	case Named:
		return e.mentionReason(f)
	}
	which, _ := e.strongestSignal(f)
	cause := e.causes[f][which]
	switch which {
	case signalTitleInPath, signalTextInPath, signalPathInText:
		return fmt.Sprintf("its path shares the word %q with %s", e.word(which, cause), e.noun())
	case signalTitleInSymbols, signalTextInSymbols:
		return fmt.Sprintf("its symbols share words with %s, such as %q", e.noun(), e.word(which, cause))
	case signalTitleInFile, signalTextInFile, signalTitleInDeclaration, signalTextInDeclaration:
		return fmt.Sprintf("its text shares words with %s, such as %q", e.noun(), e.word(which, cause))
	case signalPairs, signalPhrases:
		return "its text shares phrases with " + e.noun()
	case signalSimilarCommits:
		return "changed by a similar commit, " + attribution.Cite(e.commits[cause].Commit.Commit)
	case signalSimilarSpecs:
		return "changed for " + e.graph.ID(core.Vertex(cause)) + ", which reads alike"
	case signalRelatedWork:
		return "changed for " + e.graph.ID(core.Vertex(cause)) + ", which is related"
	case signalChangesWith:
		return "has changed together with " + e.files[cause].path
	case signalInCommitsWith:
		return "changed together with other likely files by " + attribution.Cite(e.commits[cause].Commit.Commit)
	case signalImports:
		return "imports or is imported by " + e.files[cause].path
	case signalNamesake:
		return "named like " + e.files[cause].path
	}
	return e.mentionReason(f)
}

// word returns a term of the query that a signal was made with.
func (e *estimate) word(which signal, term int32) string {
	switch which {
	case signalTitleInPath, signalTitleInSymbols, signalTitleInFile, signalTitleInDeclaration:
		return e.title[term].Word
	}
	return e.text[term].Word
}

func (e *estimate) noun() string {
	if e.request.work == nil {
		return "the request"
	}
	return "the spec"
}

func (e *estimate) mentionReason(f fileID) string {
	switch one := e.request.mention(f); {
	case one.strongest == bySymbol, one.strongest == bySharedSymbol:
		return "declares " + one.name + ", which is named" + e.where(one.place)
	case one.strongest == bySharedName:
		return "may be the " + one.name + " that is named" + e.where(one.place)
	case one.depth == 1:
		return "the innermost of the project's files in the stack trace"
	case one.depth > 1:
		return "in the stack trace" + e.where(one.place)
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

func (e *estimate) where(at place) string {
	switch w := e.request.work; {
	case w == nil && at.line == 1:
		return " in the request"
	case w == nil:
		return fmt.Sprintf(" on line %d", at.line)
	case at.file == "" || at.line == 0 && at.file == w.Node.File:
		return " in the spec"
	case at.line == 0:
		return " in " + path.Base(at.file)
	case at.file == w.Node.File:
		return fmt.Sprintf(" on line %d", at.line)
	}
	return fmt.Sprintf(" on line %d of %s", at.line, path.Base(at.file))
}
