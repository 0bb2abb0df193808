package footprint

import (
	"slices"

	"github.com/spectool/spectool/core"
)

// Competition is the power, from 0 to 1, of the sum of all files' odds by which those of each are divided.
// At 1 the probabilities would sum to less than 1, and at 0 the files would be independent.
const Competition = 0.4

// Sample is one ranking whose right answers are known, for the fitter in package replay.
type Sample []Row

// Row is a file or a spec of a sample.
type Row struct {
	// Values has a number for each weight of the model.
	Values  []float32
	IsRight bool
	// Count is how many like it the row stands for.
	Count float32
}

// Samples are the rankings that one request gives. Each may be empty.
type Samples struct{ Files, Tests, Specs Sample }

// SpecSamples takes the files that a spec went on to change.
func (x *Index) SpecSamples(v core.Vertex, changed []string) Samples {
	p, r := x.request(v)
	samples := p.estimateClosely(r).samples(changed)
	noSpec := clues{clueNoSpec: 1}
	samples.Specs = Sample{{Values: noSpec[:], Count: 1}}
	for _, one := range p.candidates(Change{Files: changed}) {
		samples.Specs = append(samples.Specs, Row{Values: one.clues[:], IsRight: one.Work == r.work.Spec.Vertex, Count: 1})
	}
	return samples
}

// TextSamples takes a request to the only project, and the files that were changed for it.
func (x *Index) TextSamples(text string, changed []string) Samples {
	p := x.projects[x.Attribution.Projects()[0]]().forText()
	return p.estimateClosely(newReader(p).readText(text)).samples(changed)
}

// samples keeps the right files, the likeliest others, and one in so many of the rest.
func (e *estimate) samples(changed []string) Samples {
	const likeliest = 60
	const oneIn = 20
	var kinds [kindCount]Sample
	for kind := range kinds {
		for rank, f := range e.best(0, func(f fileID) bool { return e.kind(f) == kind }) {
			row := Row{Values: e.signals[f][:], IsRight: slices.Contains(changed, e.files[f].path), Count: 1}
			if !row.IsRight && rank >= likeliest {
				if rank%oneIn != 0 {
					continue
				}
				row.Count = oneIn
			}
			kinds[kind] = append(kinds[kind], row)
		}
	}
	return Samples{Files: kinds[0], Tests: kinds[1]}
}
