package footprint

import (
	"path"
	"strings"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/internal/textindex"
)

// maxTerms bounds the words that are looked for, so that a long text costs little more than a short one. A spec
// repeats what matters, but a report may say it once, after a long log.
func (r *request) maxTerms() int {
	if r.work == nil {
		return 1000
	}
	return 120
}

// queries are the words of one request.
type queries struct{ title, text textindex.Query }

// corpus is a project's text, indexed for the words of some requests. Making one reads every source file.
type corpus struct {
	queries map[*request]queries
	// work and commits have a document for each of the project's. The others have one for each source file.
	work, commits, paths, symbols, contents *textindex.Index
	// priors has the signals of each source file that are the same for every request.
	priors [][firstOwnSignal]float32
}

func (p *project) newCorpus(requests ...*request) *corpus {
	whole := list.Map(requests, func(r *request) textindex.Query { return textindex.NewQuery(r.text...) })
	c := &corpus{queries: map[*request]queries{}, work: p.indexWork(whole...)}
	var all []textindex.Query
	for i, r := range requests {
		// The words that most specs have, such as those of a template, say little of any one.
		found := queries{
			title: textindex.NewQuery(textindex.Field{Text: r.title, Weight: 1}).Top(r.maxTerms(), c.work.IDF),
			text:  whole[i].Top(r.maxTerms(), c.work.IDF),
		}
		c.queries[r] = found
		all = append(all, found.title, found.text)
	}
	c.commits = textindex.New(all, len(p.commits), func(at int) []textindex.Field {
		const maxBody = 400
		body := p.commits[at].Body
		return []textindex.Field{{Text: p.commits[at].Subject, Weight: titleWeight}, {Text: body[:min(len(body), maxBody)], Weight: 1}}
	})
	c.paths = textindex.New(all, p.sourceCount, func(f int) []textindex.Field { return pathFields(p.files[f].path) })
	c.symbols = textindex.New(all, p.sourceCount, func(f int) []textindex.Field {
		var names strings.Builder
		for _, symbol := range p.files[f].node.Symbols {
			names.WriteString(symbol.Name)
			names.WriteByte(' ')
		}
		return []textindex.Field{{Text: names.String(), Weight: 1}}
	})
	c.contents = textindex.New(all, p.sourceCount, func(f int) []textindex.Field {
		return []textindex.Field{{Text: p.tree.Text(p.files[f].path), Weight: 1}}
	})
	c.priors = p.priors(c.contents)
	return c
}

func (p *project) indexWork(queries ...textindex.Query) *textindex.Index {
	return textindex.New(queries, len(p.work), func(at int) []textindex.Field { return p.work[at].text })
}

func pathFields(file string) []textindex.Field {
	return []textindex.Field{{Text: path.Dir(file), Weight: 0.25}, {Text: sourcefile.Stem(file), Weight: 1}}
}

func (p *project) priors(contents *textindex.Index) [][firstOwnSignal]float32 {
	priors := make([][firstOwnSignal]float32, p.sourceCount)
	for f := range priors {
		source := &p.files[f]
		priors[f][signalBias] = 1
		priors[f][signalTest] = oneIf(source.node.Test)
		priors[f][signalLength] = log1p(contents.Length(f)/100) / 4
	}
	return priors
}
