package main

import (
	"context"
	"encoding/gob"
	"errors"
	"os"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/plugins"
)

// sampler is a question that records the signals of one point. It runs in this process, since no command prints them.
type sampler struct {
	point   *point
	samples footprint.Samples
	// found is false if the point's spec does not exist yet.
	found bool
}

func (s *sampler) Params() []query.Param { return nil }

func (s *sampler) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	graph, index, err := footprint.Load(ctx, session, query.Need{})
	if err != nil {
		return nil, err
	}
	if s.point.Text != "" {
		s.samples = index.TextSamples(s.point.Text, s.point.Right)
		s.found = true
	} else if specs := graph.Find(s.point.Ref); len(specs) == 1 && index.Attribution.Work(specs[0]) != nil {
		s.samples = index.SpecSamples(specs[0], s.point.Right)
		s.found = isNamed(graph.ID(specs[0]), s.point.Ref)
	}
	return &query.Answer{}, nil
}

func (c *checkout) sample(ctx context.Context, one *point) (result, error) {
	registry := plugins.Open(plugins.Config{})
	defer registry.Close()
	asked := &sampler{point: one}
	asker := engine.Engine{Plugins: registry, Questions: []*query.Question{{Name: "sample", New: func() query.Request { return asked }}}}
	project, err := asker.Open(ctx, engine.Selection{Folders: []string{c.project}})
	if err == nil {
		_, err = project.Ask(ctx, engine.Call{Question: "sample"})
	}
	if err == nil && !asked.found {
		err = errNoSpec
	}
	return result{point: one, samples: asked.samples}, err
}

func writeSamples(path string, results []result) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	samples := list.Map(results, func(one result) footprint.Samples { return one.samples })
	return errors.Join(gob.NewEncoder(file).Encode(samples), file.Close())
}
