package footprint

import (
	"context"
	"path"
	"strings"

	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/internal/textindex"
	"github.com/spectool/spectool/sdk/parallel"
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
type queries struct {
	title, text textindex.Query
	// whole has every word of the text, and not only the most telling.
	whole textindex.Query
}

// documents is the text of a project's work, commits and source files.
type documents struct {
	work, commits, paths, symbols, contents *textindex.Documents
}

// addDocuments is told whether the project is to serve many requests, for which it pays to index every word once.
func (p *project) addDocuments(isKept bool) {
	const maxKeptFiles = 10_000 // The index of so many takes about 50 MB.
	isKept = isKept && p.sourceCount <= maxKeptFiles
	p.documents = documents{
		work:     textindex.NewDocuments(len(p.work), isKept, func(at int) []textindex.Field { return p.work[at].text }),
		commits:  textindex.NewDocuments(len(p.commits), isKept, p.commitFields),
		paths:    textindex.NewDocuments(p.sourceCount, isKept, func(f int) []textindex.Field { return pathFields(p.files[f].path) }),
		symbols:  textindex.NewDocuments(p.sourceCount, isKept, p.symbolFields),
		contents: textindex.NewDocuments(p.sourceCount, isKept, p.contentFields),
	}
}

func (p *project) commitFields(at int) []textindex.Field {
	const maxBody = 400
	body := p.commits[at].Body
	return []textindex.Field{{Text: p.commits[at].Subject, Weight: titleWeight}, {Text: body[:min(len(body), maxBody)], Weight: 1}}
}

func (p *project) symbolFields(f int) []textindex.Field {
	var names strings.Builder
	for _, symbol := range p.files[f].node.Symbols {
		names.WriteString(symbol.Name)
		names.WriteByte(' ')
	}
	return []textindex.Field{{Text: names.String(), Weight: 1}}
}

func (p *project) contentFields(f int) []textindex.Field {
	return []textindex.Field{{Text: p.tree.Text(p.files[f].path), Weight: 1}}
}

// corpus is a project's text, indexed for the words of some requests. Making one may read every source file.
type corpus struct {
	queries map[*request]queries
	// work and commits have a document for each of the project's. The others have one for each source file.
	work, commits, paths, symbols, contents *textindex.Index
	// priors has the signals of each source file that are the same for every request.
	priors [][firstOwnSignal]float32
}

func (p *project) newCorpus(requests ...*request) *corpus {
	whole := make([]textindex.Query, len(requests))
	_ = parallel.Each(context.Background(), len(requests), func(_ *struct{}, i int) { whole[i] = textindex.NewQuery(requests[i].text...) })
	c := &corpus{queries: map[*request]queries{}, work: p.documents.work.Index(whole...)}
	var all []textindex.Query
	for i, r := range requests {
		// The words that most specs have, such as those of a template, say little of any one.
		found := queries{
			title: textindex.NewQuery(textindex.Field{Text: r.title, Weight: 1}).Top(r.maxTerms(), c.work.IDF),
			text:  whole[i].Top(r.maxTerms(), c.work.IDF),
			whole: whole[i],
		}
		c.queries[r] = found
		all = append(all, found.title, found.text)
	}
	c.commits = p.documents.commits.Index(all...)
	c.paths = p.documents.paths.Index(all...)
	c.symbols = p.documents.symbols.Index(all...)
	c.contents = p.documents.contents.Index(all...)
	c.priors = p.priors(c.contents)
	return c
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
