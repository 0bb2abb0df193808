package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
)

// model is a linear model, fitted by maximum likelihood. A row's odds are e to its score, divided
// by the sum of those of all rows of its sample to the power of competition.
type model struct {
	kind    string
	names   []string
	weights []float64
	// competition is 1 for a choice of one row, where the odds are the probabilities of a softmax.
	// Otherwise each row is a logistic regression.
	competition float64
}

// example is a sample and how much it counts.
type example struct {
	sample footprint.Sample
	weight float64
}

func isRight(row footprint.Row) bool { return row.IsRight }

func countRight(sample footprint.Sample) int { return len(list.Filter(sample, isRight)) }

// fileExamples lets each request count the same, however many files it changed, and the free texts together a quarter as much as the specs.
// Most of those are commit messages, which name the cause of a fault more exactly than a request does.
func fileExamples(all []footprint.Samples) []example {
	isText := func(one footprint.Samples) bool { return len(one.Specs) == 0 }
	texts := len(list.Filter(all, isText))
	var examples []example
	for _, one := range all {
		weight := 1 / float64(max(1, countRight(one.Files)+countRight(one.Tests)))
		if isText(one) && texts < len(all) {
			weight *= float64(len(all)-texts) / float64(texts) / 4
		}
		examples = append(examples, example{one.Files, weight}, example{one.Tests, weight})
	}
	return examples
}

// specExamples also gives each change with its spec left out, to stand for the changes that have none.
func specExamples(all []footprint.Samples) []example {
	const shareWithoutSpec = 0.15
	var examples []example
	for _, one := range all {
		if countRight(one.Specs) == 1 {
			none := slices.DeleteFunc(slices.Clone(one.Specs), isRight)
			none[0].IsRight = true
			examples = append(examples, example{one.Specs, 1}, example{none, shareWithoutSpec})
		}
	}
	return examples
}

// odds returns those of each row, and each row's share of their sum.
func (m *model) odds(sample footprint.Sample) (odds, shares []float64) {
	var total float64
	for _, row := range sample {
		var score float64
		for i, value := range row.Values {
			score += float64(value) * m.weights[i]
		}
		odds = append(odds, math.Exp(score))
		total += float64(row.Count) * math.Exp(score)
	}
	divisor := math.Pow(total, m.competition)
	for i, row := range sample {
		shares = append(shares, float64(row.Count)*odds[i]/total)
		odds[i] /= divisor
	}
	return odds, shares
}

// fit runs the Gauss-Newton method. An L2 penalty shares the weight among signals that say the same.
func (m *model) fit(examples []example) {
	const steps = 12
	m.weights = make([]float64, len(m.names))
	for range steps {
		gradient := make([]float64, len(m.names))
		hessian := list.Map(m.names, func(string) []float64 { return make([]float64, len(m.names)) })
		for i, name := range m.names {
			hessian[i][i] = penaltyOf(name)
			gradient[i] = penaltyOf(name) * m.weights[i]
		}
		for _, one := range examples {
			m.addDerivatives(one, gradient, hessian)
		}
		m.step(gradient, hessian)
	}
}

// addDerivatives adds those of an example's loss. It fills only the lower half of the hessian.
func (m *model) addDerivatives(one example, gradient []float64, hessian [][]float64) {
	odds, shares := m.odds(one.sample)
	means := make([]float64, len(m.names))
	for at, row := range one.sample {
		for i, value := range row.Values {
			means[i] += shares[at] * float64(value)
		}
	}
	slopes := make([]float64, len(m.names)) // of a row's log-odds, by each weight
	for at, row := range one.sample {
		probability := odds[at]
		curvature := probability
		if m.competition < 1 {
			probability = odds[at] / (1 + odds[at])
			curvature = probability * (1 - probability)
		}
		weight := one.weight * float64(row.Count)
		for i, value := range row.Values {
			slopes[i] = float64(value) - m.competition*means[i]
			gradient[i] += weight * (probability - float64(list.OneIf(row.IsRight))) * slopes[i]
			factor := weight * curvature * slopes[i]
			for j, slope := range slopes[:i+1] {
				hessian[i][j] += factor * slope
			}
		}
	}
}

// step moves to the least of the quadratic approximation by coordinate descent, which can keep each weight within its bounds.
func (m *model) step(gradient []float64, hessian [][]float64) {
	const sweeps = 1000
	const longestStep = 2 // The approximation is poor further away.
	start := slices.Clone(m.weights)
	for range sweeps {
		for i, name := range m.names {
			next := m.weights[i] - gradient[i]/hessian[i][i]
			next = bound(name, min(max(next, start[i]-longestStep), start[i]+longestStep))
			for j := range gradient {
				gradient[j] += hessian[max(i, j)][min(i, j)] * (next - m.weights[i])
			}
			m.weights[i] = next
		}
	}
}

// scored is a row and its odds.
type scored struct {
	isRight bool
	odds    float64
}

// rank scores each sample apart, and returns all their rows best first.
func (m *model) rank(samples ...footprint.Sample) []scored {
	var rows []scored
	for _, sample := range samples {
		odds, _ := m.odds(sample)
		for i, row := range sample {
			rows = append(rows, scored{row.IsRight, odds[i]})
		}
	}
	slices.SortStableFunc(rows, func(a, b scored) int { return cmp.Compare(b.odds, a.odds) })
	return rows
}

// recall is the mean percentage of a ranking's right rows, or of first if it has more, that are among the first.
func recall(rankings [][]scored, first int) float64 {
	hits := func(rows []scored) int { return len(list.Filter(rows, func(row scored) bool { return row.isRight })) }
	var sum, cases float64
	for _, rows := range rankings {
		if hits(rows) > 0 {
			sum += float64(hits(list.First(rows, first))) / float64(min(hits(rows), first))
			cases++
		}
	}
	return 100 * sum / max(cases, 1)
}
