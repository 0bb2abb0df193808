// Package affected finds the files and specs that a change touches.
package affected

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Question is affected.
var Question = &query.Question{
	Name: "affected", Summary: "Show the files and specs that a change touches",
	Examples: []string{"affected src/cart/cart.ts", "affected --since origin/main --format markdown"},
	ReadOnly: true,
	Tool: query.Tool{
		Doc:    "From changed files to the files that import them, at any depth, and the specs that mention any. Give files, since, or both.",
		When:   "before or after editing code, for the files and specs that the change touches.",
		Narrow: "fewer files, or a nearer since", Core: true,
	},
	Codes:  []sdk.Code{codeNoCommonCommit},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

type request struct {
	files []string
	since string
}

func (r *request) Params() []query.Param {
	return []query.Param{
		{Name: "files", Arg: "FILE", Names: query.File, Verbatim: true, Value: query.Strings(&r.files), Doc: "changed files or folders"},
		{Name: "since", Value: query.String(&r.since), Doc: "take every file changed since `GITREF`, uncommitted ones too"},
	}
}

// impact is what affected found.
type impact struct {
	graph   *core.Graph
	changed []string
	starts  []core.Vertex
	files   []core.Visit
	specs   []touchedSpec
}

// touchedSpec is a spec with its nearest mention of an affected file.
type touchedSpec struct {
	mention core.Arc
	file    string
	// origin is the changed file that file leads to, at depth imports.
	origin string
	depth  int
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	changes, warnings, err := r.changes(ctx, session)
	if err != nil {
		return nil, err
	}
	need := query.Need{Content: sdk.ContentSpecs | sdk.ContentCode | sdk.ContentMentions, Deleted: map[string][]string{}}
	for _, one := range changes {
		if one.isGone {
			need.Deleted[one.project.Name] = append(need.Deleted[one.project.Name], one.path)
		}
	}
	graph, err := session.Load(ctx, need)
	if err != nil {
		return nil, err
	}
	found := &impact{graph: graph}
	for _, one := range changes {
		if err := found.addChange(one, len(session.Projects) > 1); err != nil {
			return nil, err
		}
	}
	found.trace()
	specs := list.Map(found.specs, func(spec touchedSpec) core.Vertex { return spec.mention.From })
	inAnswer := view.NewSet(graph, found.starts, view.Vertices(found.files), specs)
	answer := session.NewAnswer(graph, func(finding core.Finding) bool {
		return inAnswer[finding.Vertex] && !graph.Node(finding.Vertex).Kind.IsWork()
	})
	answer.Diagnostics = slices.Concat(warnings, answer.Diagnostics)
	answer.Document, answer.Report, answer.Picture = found.document, found.report, found.picture
	return answer, nil
}

// addChange refuses a named file that neither exists nor is referred to, since
// an empty answer would hide the mistake.
func (i *impact) addChange(one change, qualified bool) error {
	prefix := ""
	if qualified {
		prefix = one.project.Name + ":"
	}
	id := prefix + one.path
	v, known := i.graph.ByID(id)
	if one.typed != "" && one.isGone && (!known || len(i.graph.In(v)) == 0 && i.graph.Origin(v).Freshness != sdk.Stored) {
		near := slices.DeleteFunc(i.graph.NearMisses(one.typed), func(other core.Vertex) bool { return known && other == v })
		err := query.Errorf(query.FileNotFound, "File not found: %s", one.typed)
		if len(near) > 0 {
			return err.Try("Did you mean:" + lookup.IDLines(i.graph, near))
		}
		return err
	}
	i.changed = append(i.changed, id)
	if known && !i.graph.Node(v).Kind.IsWork() {
		i.starts = append(i.starts, v)
	}
	if !one.isFolder {
		return nil
	}
	below := strings.TrimPrefix(one.path+"/", "./")
	for v := range i.graph.Len() {
		if kind := i.graph.Node(v).Kind; (kind == sdk.KindFile || kind == sdk.KindFolder) && strings.HasPrefix(i.graph.ID(v), prefix+below) {
			i.starts = append(i.starts, v)
		}
	}
	return nil
}

func (i *impact) trace() {
	i.changed = slices.Compact(slices.Sorted(slices.Values(i.changed)))
	i.files = i.graph.Walk(i.starts, core.Downstream, func(arc core.Arc) bool {
		return core.Dependencies(arc) && i.graph.Node(arc.From).Kind == sdk.KindFile
	})
	// Files come nearest first, so each spec and each folder is settled by its first.
	settled := view.NewSet(i.graph)
	touch := func(target core.Vertex, spec touchedSpec) {
		if settled[target] {
			return
		}
		settled[target] = true
		for _, arc := range i.graph.In(target) {
			if view.IsMention(arc) && !settled[arc.From] {
				spec.mention, settled[arc.From] = arc, true
				i.specs = append(i.specs, spec)
			}
		}
	}
	touchFolders := func(spec touchedSpec) {
		for _, folder := range view.FoldersAbove(i.graph, spec.file) {
			touch(folder, spec)
		}
	}
	origins := map[core.Vertex]string{}
	for _, v := range i.starts {
		origins[v] = i.graph.ID(v)
		touch(v, touchedSpec{file: origins[v]})
	}
	for _, id := range slices.Concat(i.changed, view.IDs(i.graph, i.starts)) {
		touchFolders(touchedSpec{file: id})
	}
	for _, visit := range i.files {
		origins[visit.Vertex] = origins[visit.Via.To]
		spec := touchedSpec{file: i.graph.ID(visit.Vertex), origin: origins[visit.Vertex], depth: visit.Depth}
		touch(visit.Vertex, spec)
		touchFolders(spec)
	}
	slices.SortFunc(i.specs, func(a, b touchedSpec) int { return slices.Compare(i.rank(a), i.rank(b)) })
}

// rank puts unfinished specs first, then the most direct mentions.
func (i *impact) rank(spec touchedSpec) []int {
	finished, byFolder := i.graph.Node(spec.mention.From).State.Finished(), i.graph.ID(spec.mention.To) != spec.file
	return []int{list.OneIf(finished), spec.depth, list.OneIf(byFolder), int(spec.mention.From)}
}

func (i *impact) reason(spec touchedSpec) string {
	reason := "mentions " + spec.file
	if mentioned := i.graph.ID(spec.mention.To); mentioned != spec.file {
		reason = "mentions " + mentioned + "/, which holds " + spec.file
	}
	switch spec.depth {
	case 0:
		return reason
	case 1:
		return reason + ", which imports " + spec.origin
	default:
		return reason + ", which indirectly imports " + spec.origin
	}
}
