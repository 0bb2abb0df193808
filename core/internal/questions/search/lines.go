package search

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/parallel"
)

// Occurrence is a file that has a text letter for letter.
type Occurrence struct {
	File string `json:"file"`
	// Lines are the numbers of the lines that have it.
	Lines []int `json:"lines"`
	// Text is the first of those lines, or the part of it around the match.
	Text string `json:"text"`

	kind fileKind
}

// fileKind is the order in which files are listed.
type fileKind uint8

const (
	productCode fileKind = iota
	testCode
	otherText
)

// secretFile matches the files whose lines are not shown, even if someone has committed them.
var secretFile = lazy.Regexp(`(?i)(?:^|/)(?:\.env(?:\.[\w.-]+)?|[^/]+\.(?:env|pem|key|tfvars|tfstate)|` +
	`\.(?:envrc|npmrc|netrc|pypirc|htpasswd|git-credentials)|credentials|id_(?:rsa|ecdsa|ed25519))$`)

// sampleFile matches those of them that only show which settings there are.
var sampleFile = lazy.Regexp(`(?i)[.-](?:example|sample|template)$`)

// literalOf returns the text to find letter for letter: a query of one word, or one in quotes. For any other it is "".
func literalOf(query string) string {
	const shortest = 3
	query = strings.TrimSpace(query)
	if inner := strings.Trim(query, "\"`"); len(inner) == len(query)-2 && query[0] == query[len(query)-1] && !strings.Contains(inner, "\n") {
		query = inner
	} else if len(strings.Fields(query)) > 1 {
		return ""
	}
	if len(strings.TrimSpace(query)) < shortest {
		return ""
	}
	return query
}

const onlyScannedNote = "Only the code and the specs were searched, since git tracks no other files here."

// addOccurrences reads the code, and the other text files that git tracks. The text of specs is searched apart.
func (r *Result) addOccurrences(ctx context.Context, history *attribution.Index) {
	trees := footprint.Trees(&r.session.Layout)
	for _, project := range r.session.Projects {
		work := history.Project(project.Name)
		if work == nil {
			continue
		}
		kinds := trackedText(ctx, r.session, project, work)
		if len(kinds) == 0 && !r.onlyScanned {
			r.onlyScanned = true
			r.Notes = append(r.Notes, onlyScannedNote)
		}
		for _, v := range work.Vertices {
			if node := r.graph.Node(v); node.Kind == sdk.KindFile && (len(node.Symbols) > 0 || sourcefile.IsCode(node.ID)) {
				kinds[node.ID] = kindOfCode(node.Test || node.Generated)
			}
		}
		files := slices.Collect(maps.Keys(kinds))
		found := make([]Occurrence, len(files))
		_ = parallel.Each(ctx, len(files), func(_ *struct{}, i int) {
			if tree := trees[project.Name]; tree.HasFile(files[i]) {
				found[i] = occurrenceIn(tree.Text(files[i]), r.literal)
				found[i].File = path.Join(project.Folder, files[i])
				found[i].kind = kinds[files[i]]
			}
		})
		r.Occurrences = append(r.Occurrences, list.Filter(found, func(one Occurrence) bool { return len(one.Lines) > 0 })...)
	}
	slices.SortFunc(r.Occurrences, func(a, b Occurrence) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(len(b.Lines), len(a.Lines)), cmp.Compare(a.File, b.File))
	})
}

// trackedText is empty without git. An untracked file is left out, since it may hold a secret that nobody has ignored yet.
func trackedText(ctx context.Context, session *query.Session, project query.Project, work *attribution.Project) map[string]fileKind {
	kinds := map[string]fileKind{}
	repository, err := git.Open(ctx, project.Root, session.Confine...)
	if err != nil || repository.Head == "" {
		return kinds
	}
	entries, _ := repository.Tree(ctx, repository.Head) // The answer's notes tell of a history that git cannot read.
	for _, entry := range entries {
		switch file := entry.Path; {
		case sourcefile.IsCode(file):
			kinds[file] = kindOfCode(sourcefile.LooksLikeTest(file))
		case secretFile().MatchString(file) && !sampleFile().MatchString(file):
		case sourcefile.MayBeText(file) && work.Owners(file) == nil:
			kinds[file] = otherText
		}
	}
	return kinds
}

func kindOfCode(isTest bool) fileKind {
	if isTest {
		return testCode
	}
	return productCode
}

func occurrenceIn(text, literal string) (found Occurrence) {
	if !strings.Contains(text, literal) || strings.Contains(text, "\x00") {
		return found
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if at := strings.Index(line, literal); at >= 0 {
			if found.Lines == nil {
				found.Text = excerpt(line, at)
			}
			found.Lines = append(found.Lines, number)
		}
	}
	return found
}
