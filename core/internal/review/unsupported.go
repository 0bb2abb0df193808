package review

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/evidence"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/internal/tasktitle"
	"github.com/spectool/spectool/core/internal/textindex"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sdk/safetext"
)

// claim is work that the change marks as done, with the names that it gives.
type claim struct {
	id   string
	spec *attribution.Work
	// lead starts the reason, and says what was claimed.
	lead string
	// paths and identifiers are the names that the work gives.
	paths, identifiers []string
	// changesFiles says that the work is to change the files that it names, and not only to read them.
	changesFiles bool
}

// buildsPattern matches the start of a task that changes the files that it names.
var buildsPattern = lazy.Regexp(`(?i)^(?:[^\pL]|\[\w*\]|T\d+\w?\b)*` +
	`(?:add|implement|create|write|build|extend|update|modify|change|fix|wire|refactor|introduce|replace|rewrite|make|support)\b`)

// productName matches a name such as GitHub or macOS, which in plain prose need not be one in the code.
var productName = lazy.Regexp(`^(?:(?:[A-Z]+[a-z]*){1,2}|[a-z]+[A-Z]+)$`)

func newClaim(spec *attribution.Work, id, lead, text string) claim {
	found := claim{spec: spec, id: id, lead: lead, changesFiles: buildsPattern().MatchString(text)}
	for _, name := range evidence.Names(text) {
		switch {
		case name.IsPath:
			found.paths = append(found.paths, name.Text)
		case name.Quoted || !productName().MatchString(name.Text) || strings.Contains(text, name.Text+"("):
			found.identifiers = append(found.identifiers, name.Text)
		}
	}
	return found
}

// claimsOf returns each item that the change ticks, and the spec itself if the change finishes it.
func (c *codebase) claimsOf(spec *attribution.Work, p progress) (claims []claim) {
	const maxQuotedBytes = 60
	for _, item := range p.ticked {
		lead := "it is ticked"
		if item.Kind == Criterion {
			lead = `"` + safetext.Truncate(item.Title, maxQuotedBytes) + `" is ticked`
		}
		if !tasktitle.IsProcess(item.Title) {
			claims = append(claims, newClaim(spec, item.ID, lead, item.text))
		}
	}
	if p.finishes && !p.hadBegun {
		whole := newClaim(spec, c.Graph.ID(spec.Vertex), "it is marked "+spec.Node.Status, allText(spec))
		whole.changesFiles = true
		claims = append(claims, whole)
	}
	return claims
}

// unsupported checks the claims of all specs together, so that the code is read once.
func (c *codebase) unsupported(claims []claim) (findings []Finding) {
	var identifiers []string
	for _, one := range claims {
		identifiers = append(identifiers, one.identifiers...)
	}
	inChange := c.identifiersInChange(identifiers)
	claims = list.Filter(claims, func(one claim) bool {
		return !slices.ContainsFunc(one.identifiers, func(name string) bool { return inChange[name] })
	})
	if len(claims) == 0 {
		return nil
	}
	inCode := c.identifiersInCode(identifiers)
	var earlier map[string]bool
	for i, one := range claims {
		if i == 0 || one.spec != claims[i-1].spec {
			earlier = changedSinceWritten(one.spec)
		}
		if reason := c.lack(one, inCode, earlier); reason != "" {
			findings = append(findings, Finding{one.id, one.lead + ", but " + reason})
		}
	}
	return findings
}

// lack says what the code lacks of a claim, none of whose identifiers is in a changed file. It is "" if there is some sign of the work.
func (c *codebase) lack(one claim, inCode, changedEarlier map[string]bool) string {
	const maxNames = 3
	// A name with hyphens that is no flag, such as a make target, mostly stands outside the code.
	missing := list.Filter(one.identifiers, func(name string) bool { return !inCode[name] && strings.Index(name, "-") <= 0 })
	if len(missing) > 0 && len(missing) == len(one.identifiers) {
		return "no code has " + report.Some(missing, maxNames)
	}
	var absent, untouched []string
	for _, written := range one.paths {
		files := c.filesAt(written)
		if len(files) == 0 { // Planned folders are often wrong, so a changed file of the same name counts.
			files = list.Filter(c.product, func(file string) bool { return sourcefile.Subject(file) == sourcefile.Subject(written) })
		}
		switch {
		case slices.ContainsFunc(files, func(file string) bool { return slices.Contains(c.product, file) || changedEarlier[file] }):
			return ""
		case !sourcefile.IsCode(written):
		case len(files) == 0 && path.Dir(written) != "." || len(files) == 0 && one.changesFiles:
			absent = append(absent, written)
		case len(files) > 0:
			untouched = append(untouched, written)
		}
	}
	switch {
	case len(absent) > 0:
		return "there is no " + report.Some(absent, maxNames)
	case len(untouched) > 0 && one.changesFiles:
		return "nothing has changed in " + report.Some(untouched, maxNames)
	default:
		return ""
	}
}

// identifiersInChange finds the identifiers that a changed file has or had. In a changed line, a part of a longer name will do.
func (c *codebase) identifiersInChange(identifiers []string) map[string]bool {
	var lines strings.Builder
	for file, patch := range c.Patches {
		lines.WriteString(file + "\n" + patch.Text())
	}
	found := identifiersIn(identifiers, append(list.Map(c.product, c.Text), lines.String())...)
	for name := range setOf(identifiers) {
		found[name] = found[name] || textindex.IsCompound(name) && containsOutsideComments(lines.String(), name)
	}
	return found
}

func containsOutsideComments(text, name string) bool {
	if !strings.Contains(text, name) {
		return false
	}
	for line := range strings.Lines(text) {
		if before, _, has := strings.Cut(line, name); has && !strings.Contains(before, "//") && !strings.Contains(before, "# ") {
			return true
		}
	}
	return false
}

func (c *codebase) identifiersInCode(identifiers []string) map[string]bool {
	found := map[string]bool{}
	if len(identifiers) == 0 {
		return found
	}
	files := slices.Collect(maps.Keys(c.files))
	finder := evidence.NewFinder(identifiers)
	has := make([]atomic.Bool, len(identifiers))
	_ = parallel.Each(context.Background(), len(files), func(_ *struct{}, i int) {
		finder.Scan([]byte(c.Text(files[i])), func(identifier, _ int) { has[identifier].Store(true) })
	})
	for i, name := range identifiers { // A name such as cli-archive may be that of a folder.
		found[name] = has[i].Load() || len(c.byName[name]) > 0
	}
	return found
}

// changedSinceWritten returns the files that commits have changed since the one that wrote a spec.
func changedSinceWritten(spec *attribution.Work) map[string]bool {
	changed := map[string]bool{}
	commits := list.Map(spec.Links, func(link attribution.Link) *attribution.Commit { return link.Commit })
	if len(spec.Edits) > 0 {
		commits = spec.Project.Commits[:spec.Edits[len(spec.Edits)-1].Age]
	}
	for _, commit := range commits {
		for _, file := range slices.Concat(commit.Code, commit.Others) {
			changed[file] = true
		}
	}
	return changed
}

// allText joins the text of a spec and its tasks.
func allText(spec *attribution.Work) string {
	return strings.Join(list.Map(spec.Parts, func(part *attribution.Work) string { return view.Text(part.Node) }), "\n\n")
}
