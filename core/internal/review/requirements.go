package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/names"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
)

// Requirement is a requirement of a spec, with the tests and then the tasks that cite it.
type Requirement struct {
	ID string `json:"id"`
	// Text is its wording.
	Text string `json:"text"`
	// CitedBy are the tests and then the tasks that cite it.
	CitedBy []string `json:"cited_by"`

	// Tests is how many of CitedBy are tests.
	Tests int `json:"-"`
}

// Citers is who cites requirements in a project.
type Citers uint8

// The citers. Where tests cite requirements, tasks may too.
const (
	Nobody Citers = iota
	Tasks
	Tests
)

var (
	// labelPattern matches an id such as FR-003 or R4, and any bare numbers that go on from it, as in "FR-003/004" or "R1..4".
	labelPattern = lazy.Regexp(`(?i)(?:\b|_|test)(N?FR|REQ|(?-i:R))[-_]?(\d+[a-z]?)` +
		`((?: ?(?:/|\.\.|–) ?(?:N?FR-?|R)?\d+[a-z]?)*)(?:\b|_|(?-i:[A-Z]))`)
	// outlinePattern matches numbers such as 2.1, which cite a requirement only after a word that says so.
	outlinePattern = lazy.Regexp(`(?i)\b(?:requirements?|reqs?|validates|criteri(?:on|a)|ac)\W{1,4}(\d+\.\d+(?:(?:\W{1,3}|,? and )\d+\.\d+)*)`)
	numberPattern  = lazy.Regexp(`(/|\.\.|–|-)? ?(?i:N?FR-?|R)?(\d+(?:\.\d+)?[a-z]?)`)
	labelledID     = lazy.Regexp(`^([A-Za-z]+)-?0*(\d+[a-z]?)$`)
	outlinePrefix  = lazy.Regexp(`(?i)^r(?:eq-?)?(\d+\.\d+)$`)
	firstNumber    = lazy.Regexp(`\d+`)
	nonWord        = lazy.Regexp(`[^\pL\d]+`)
)

// key makes "FR-003" and "fr3" one id.
func key(id string) string {
	return strings.ToLower(labelledID().ReplaceAllString(id, "$1$2"))
}

// IndexOf finds a requirement by its id as a user types it, or returns -1. "R2.1" and "req-2.1" mean 2.1,
// which alone may be a task's id. A name may have hyphens for its spaces.
func IndexOf(requirements []sdk.Requirement, typed string) int {
	loose := func(id string) string {
		return nonWord().ReplaceAllString(key(outlinePrefix().ReplaceAllString(id, "$1")), " ")
	}
	return slices.IndexFunc(requirements, func(one sdk.Requirement) bool { return loose(one.ID) == loose(typed) })
}

func isNamed(requirement sdk.Requirement) bool {
	return !labelledID().MatchString(requirement.ID) && strings.Trim(requirement.ID, "0123456789.") != ""
}

// cited returns the indexes of the requirements that a text cites.
func cited(requirements []sdk.Requirement, text string) (indexes []int) {
	places := map[string]int{}
	words := ""
	for i, requirement := range requirements {
		places[key(requirement.ID)] = i
		if isNamed(requirement) {
			if words == "" {
				words = " " + nonWord().ReplaceAllString(strings.ToLower(text), " ") + " "
			}
			// A name of one word is too likely to stand there by chance.
			name := strings.TrimSpace(nonWord().ReplaceAllString(strings.ToLower(requirement.ID), " "))
			if strings.Contains(name, " ") && strings.Contains(words, " "+name+" ") || strings.Contains(words, " requirement "+name+" ") {
				indexes = append(indexes, i)
			}
		}
	}
	addList := func(prefix, numbers string) {
		previous := -1
		for _, number := range numberPattern().FindAllStringSubmatch(numbers, -1) {
			at, known := places[key(prefix+number[2])]
			if !known {
				continue
			}
			if isRange := number[1] != "" && number[1] != "/"; isRange && previous >= 0 {
				for between := previous + 1; between < at; between++ {
					indexes = append(indexes, between)
				}
			}
			indexes = append(indexes, at)
			previous = at
		}
	}
	// The patterns are slow, so they see only what could match.
	if slices.ContainsFunc(requirements, func(one sdk.Requirement) bool { return labelledID().MatchString(one.ID) }) {
		for _, match := range labelPattern().FindAllStringSubmatch(linesWithDigits(text), -1) {
			addList(match[1], match[2]+match[3])
		}
	}
	if slices.ContainsFunc(requirements, func(one sdk.Requirement) bool { return strings.Contains(one.ID, ".") }) {
		for _, match := range outlinePattern().FindAllStringSubmatch(text, -1) {
			addList("", match[1])
		}
	}
	slices.Sort(indexes)
	return slices.Compact(indexes)
}

func linesWithDigits(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if strings.ContainsAny(line, "0123456789") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// Citations returns a spec's requirements with what cites each. Every spec numbers its own from 1, so of a
// test only those lines count that ownLines returns, or else the whole of one that names this spec and no other.
func Citations(graph *core.Graph, spec *attribution.Work, text, ownLines func(path string) string) (rows []Requirement, citers Citers) {
	requirements := spec.Node.Requirements
	if len(requirements) == 0 {
		return nil, Nobody
	}
	rows = list.Map(requirements, func(one sdk.Requirement) Requirement { return Requirement{ID: one.ID, Text: one.Text} })
	for _, v := range spec.Project.Vertices {
		node := graph.Node(v)
		if !node.Test && !node.HoldsTests {
			continue
		}
		citing := text(node.ID)
		if !isNamed(requirements[0]) {
			if citers != Tests && citesAny(requirements[0], citing) {
				citers = Tests
			}
			citing = linesFor(spec, citing, ownLines(node.ID))
		}
		indexes := cited(requirements, citing)
		for _, i := range indexes {
			rows[i].CitedBy = append(rows[i].CitedBy, graph.ID(v))
			rows[i].Tests++
		}
		// An older test may hold a requirement's name by chance, which shows no habit of citing.
		if len(indexes) > 0 && (!isNamed(requirements[0]) || len(cited(requirements, ownLines(node.ID))) > 0) {
			citers = Tests
		}
	}
	for _, task := range list.Filter(spec.Parts, func(part *attribution.Work) bool { return part != spec }) {
		indexes := cited(requirements, view.Text(task.Node))
		for i, requirement := range requirements {
			isListed := slices.ContainsFunc(task.Node.Satisfies, func(id string) bool { return key(id) == key(requirement.ID) })
			if isListed || slices.Contains(indexes, i) {
				rows[i].CitedBy = append(rows[i].CitedBy, graph.ID(task.Vertex))
				citers = max(citers, Tasks)
			}
		}
	}
	return rows, citers
}

// citesAny reports whether a test cites an id like a requirement's, for whatever spec.
// One as short as R4 may be anything, and does not count.
func citesAny(like sdk.Requirement, text string) bool {
	label, _, hasLabel := strings.Cut(like.ID, "-")
	if hasLabel {
		return strings.Contains(text, label+"-0")
	}
	return !labelledID().MatchString(like.ID) && strings.Contains(text, "Requirement") && outlinePattern().MatchString(text)
}

// linesFor returns the lines of a test that speak of a spec: its own lines, those that name it, or all if it names no other.
func linesFor(spec *attribution.Work, text, own string) string {
	// Any name of a spec holds its number, or else its whole id.
	id := names.LastSegment(spec.Node.ID)
	if !strings.Contains(text, cmp.Or(firstNumber().FindString(id), id)) {
		return own
	}
	var naming strings.Builder
	namesOther := false
	for line := range strings.Lines(text) {
		if !strings.ContainsAny(line, "-0123456789") {
			continue
		}
		named := spec.Project.Named(line)
		if slices.ContainsFunc(named, func(w *attribution.Work) bool { return w.Spec == spec }) {
			naming.WriteString(line)
		} else {
			namesOther = namesOther || len(named) > 0
		}
	}
	if naming.Len() > 0 && !namesOther {
		return text
	}
	return naming.String() + "\n" + own
}

func (r *Review) addRequirements(c *codebase, spec *attribution.Work) {
	r.Requirements, r.Citers = Citations(c.Graph, spec, c.Text, func(test string) string {
		if patch := c.Patches[test]; patch != nil {
			return git.Join(patch.Added)
		}
		return ""
	})
	for _, row := range r.Requirements {
		if r.Citers == Tests && row.Tests == 0 || r.Citers == Tasks && len(row.CitedBy) == 0 {
			r.Uncovered = append(r.Uncovered, row.ID)
		}
	}
}
