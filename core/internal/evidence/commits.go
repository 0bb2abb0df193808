package evidence

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/textindex"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/safetext"
)

// commitMatch is a commit that changed code after a spec was written, and may have been made for it.
type commitMatch struct {
	*attribution.Commit
	// link is 0 if the commit only reads like the spec.
	link attribution.LinkKind
	// tasks are those of the spec's tasks that it names.
	tasks []*attribution.Work
	// files are those of its files that may be the work: the code, and any other that the spec's steps name.
	files []string
	// similarity is about 1 if its subject has every word of the spec's name or title.
	similarity float64
}

// A subject reads somewhat like a spec from minSimilarity, and closely from closeSimilarity.
const (
	minSimilarity   = 0.4
	closeSimilarity = 0.7
)

// isNamed reports whether the commit, or the branch that it came from, names the work.
func (m commitMatch) isNamed() bool { return m.link >= attribution.Merged }

func (m commitMatch) isForTask(task *attribution.Work) bool { return slices.Contains(m.tasks, task) }

func (m commitMatch) strength() float64 {
	return m.similarity + float64(list.OneIf(m.isNamed())) + 0.2*float64(list.OneIf(m.link > 0))
}

// matchCommits finds each claim's commits.
func (a *audit) matchCommits(claims []*claim) {
	var queries []textindex.Query
	for _, c := range claims {
		name := strings.TrimLeft(path.Base(c.Node.ID), "0123456789-")
		queries = append(queries, wordsQuery(name), wordsQuery(c.Node.Title))
	}
	subjects := textindex.New(queries, len(a.commits), func(i int) []textindex.Field {
		return []textindex.Field{{Text: a.commits[i].Subject, Weight: 1}}
	})
	for n, c := range claims {
		byName := subjects.Search(queries[2*n])
		byTitle := subjects.Search(queries[2*n+1])
		for i := c.written; i < len(a.commits); i++ {
			commit := a.commits[i]
			match := commitMatch{Commit: commit}
			match.similarity = max(similarity(queries[2*n], byName[i], commit), similarity(queries[2*n+1], byTitle[i], commit))
			if !match.tieTo(c.Work, i-c.written) || !match.findFiles(c) {
				continue
			}
			if strings.HasPrefix(strings.ToLower(match.Subject), "revert") {
				c.commits = nil
				c.isReverted = true
			} else {
				c.commits = append(c.commits, match)
			}
		}
		slices.SortStableFunc(c.commits, func(a, b commitMatch) int { return cmp.Compare(b.strength(), a.strength()) })
		c.markOwn()
	}
}

func (c *claim) markOwn() {
	own := list.Filter(c.commits, func(one commitMatch) bool { return one.link > 0 || c.isForWhole(one) })
	for _, m := range c.mentions {
		m.isOwn = m.sample != "" && slices.ContainsFunc(own, func(one commitMatch) bool {
			return slices.Contains(one.Code, m.sample) || slices.Contains(one.Others, m.sample)
		})
	}
}

// similarity scales a subject's score to about 1 for a full match. One shared word among several is no match.
func similarity(query textindex.Query, match textindex.Match, commit *attribution.Commit) float64 {
	// fullMatch is the score of a subject of the usual length that has each word once.
	const fullMatch = 0.45
	if match.Score < fullMatch/4 {
		return 0
	}
	stems := textindex.Stems(commit.Subject)
	shared := list.Filter(query, func(term textindex.Term) bool { return slices.Contains(stems, term.Stem) })
	if len(shared) < min(len(query), 2) {
		return 0
	}
	return min(float64(match.Score)/fullMatch, 1)
}

// emptyWords are in the titles of all kinds of work.
var emptyWords = strings.Fields("add implement create new make feature spec specification task support")

// wordsQuery is empty for an id such as "TASK-12", which says nothing of the work.
func wordsQuery(text string) textindex.Query {
	words := list.Filter(strings.FieldsFunc(text, func(char rune) bool { return char == ' ' || char == '-' || char == '_' }),
		func(word string) bool { return !strings.ContainsAny(word, "0123456789") })
	words = slices.DeleteFunc(words, func(word string) bool { return list.ContainsFold(emptyWords, strings.TrimSuffix(word, ":")) })
	if len(words) == 1 && strings.ContainsAny(text, "0123456789") {
		return nil
	}
	return textindex.NewQuery(textindex.Field{Text: strings.Join(words, " "), Weight: 1})
}

// tieTo sets the link, and reports whether the commit bears on the spec. distance counts the commits since that was written.
func (m *commitMatch) tieTo(spec *attribution.Work, distance int) bool {
	// Among many commits, some read somewhat like any spec by chance.
	const near = 40
	isForOthers := false
	for _, link := range m.Links {
		if link.Work.Spec == spec {
			m.link = link.Kind
			if link.Work != spec && m.isNamed() {
				m.tasks = append(m.tasks, link.Work)
			}
		} else if link.Kind >= attribution.Merged {
			isForOthers = true
		}
	}
	// Attribution passes over a very large commit, and one whose subject names only the spec's umbrella.
	if m.link == 0 && slices.Equal(m.Created, []*attribution.Work{spec}) && (!isForOthers || spec.Node.Progress.Done > 0) {
		m.link = attribution.Planned
	}
	return m.link > 0 || m.similarity >= closeSimilarity || !isForOthers && m.similarity >= minSimilarity && distance < near
}

// findFiles reports whether the commit changes more than plans and notes.
func (m *commitMatch) findFiles(c *claim) bool {
	named := list.Filter(m.Others, func(file string) bool {
		return slices.ContainsFunc(c.inSteps, func(one *mention) bool { return one.IsPath && one.file == file })
	})
	m.files = slices.Concat(m.Code, named)
	// A commit that writes a plan may edit documents to announce it. Styles, queries and settings are work.
	return len(m.files) > 0 && (len(m.Created) == 0 || slices.ContainsFunc(m.files, isSearched))
}

// prescribedPattern matches a command with which a step says how to commit it. A short subject could be anyone's.
var prescribedPattern = lazy.Regexp(`git commit[^\n]*? -a?m ["']([^"'\n]{20,})`)

// matchPrescribed finds the commit of each step that gives its subject word for word. A squashed commit lists those in its body.
func (a *audit) matchPrescribed(claims []*claim) {
	bySubject := sync.OnceValue(func() map[string]*attribution.Commit {
		commits := map[string]*attribution.Commit{}
		for _, commit := range a.commits {
			commits[commit.Subject] = commit
			for line := range strings.Lines(commit.Body) {
				if subject, isListed := strings.CutPrefix(line, "* "); isListed {
					commits[strings.TrimSpace(subject)] = commit
				}
			}
		}
		return commits
	})
	for _, c := range claims {
		for _, one := range c.steps {
			if match := prescribedPattern().FindStringSubmatch(one.text); match != nil {
				one.prescribed = bySubject()[strings.TrimSpace(match[1])]
			}
		}
	}
}

func commitEvidence(kind Kind, commit *attribution.Commit) Evidence {
	const maxSubject = 120
	text := commit.Time.Format(time.DateOnly) + " " + safetext.Truncate(commit.Subject, maxSubject)
	return Evidence{Kind: kind, Text: text, Commit: git.Short(commit.ID)}
}
