package main

import (
	"math"
	"testing"

	"github.com/spectool/spectool/core/internal/footprint"
)

func TestFitFindsTheOddsOfAChoice(t *testing.T) {
	choice := func(isSecondRight bool) footprint.Sample {
		return footprint.Sample{
			{Values: []float32{1, 0}, IsRight: !isSecondRight, Count: 1},
			{Values: []float32{0, 1}, IsRight: isSecondRight, Count: 1},
		}
	}
	m := &model{names: []string{"clueNoSpec", "clueWords"}, competition: 1}
	m.fit([]example{{choice(true), 300}, {choice(false), 100}})
	if odds := math.Exp(m.weights[1] - m.weights[0]); math.Abs(odds-3) > 0.05 {
		t.Errorf("the odds are %f, want 3", odds)
	}
}

func TestFitFindsTheShareOfFilesThatChange(t *testing.T) {
	sample := footprint.Sample{{Values: []float32{1}, IsRight: true, Count: 1}, {Values: []float32{1}, Count: 9}}
	m := &model{names: []string{"signalBias"}, competition: footprint.Competition}
	m.fit([]example{{sample, 100}})
	if odds, _ := m.odds(sample); math.Abs(odds[0]-1.0/9) > 0.001 {
		t.Errorf("the odds are %f, want 1 to 9", odds[0])
	}
}

func TestEveryWeightHasAName(t *testing.T) {
	*folder = ".."
	signals, err := readModel("signals.go", "signal", 0)
	if err != nil || signals.names[0] != "signalBias" || signals.names[len(signals.names)-1] != "signalNamesake" {
		t.Errorf("got %v, %v", signals.names, err)
	}
}
