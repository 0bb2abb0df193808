package rpg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/jsonwalk"
)

// graph is graph.json as written, less the edges of containment.
type graph struct {
	entities []sdk.Node
	edges    []writtenEdge
	// hasBackslashes says that ids may hold a Windows path, as before version 2.2.
	hasBackslashes bool

	cursor jsonwalk.Cursor
}

type writtenEdge struct {
	source, target string
	kind           sdk.EdgeKind
	line           int
}

func parseGraph(ctx context.Context, text []byte, limits sdk.Limits) (*graph, error) {
	g := &graph{}
	g.cursor.Reset(text, limits)
	var (
		version               string
		hasEntities, hasEdges bool
		err                   error
	)
	for key := range g.cursor.Members() {
		kind := g.cursor.Kind()
		switch field := string(key); {
		case field == "version":
			version = strings.TrimSpace(g.cursor.Text())
		case field == "entities" && kind == '{':
			hasEntities = true
			err = g.readEntities(ctx, limits)
		case field == "edges" && kind == '[':
			hasEdges = true
			err = g.readEdges(ctx)
		}
		if err != nil {
			return nil, err
		}
	}
	// Another version may have any shape, so it is the first thing to report.
	major, rest, _ := strings.Cut(version, ".")
	if version != "" && major != "2" {
		return nil, fmt.Errorf("the graph has version %q, and only 2.x can be read", version)
	}
	if err := g.cursor.End(); err != nil {
		return nil, err
	}
	if version == "" || !hasEntities || !hasEdges {
		return nil, errors.New(`not an rpg-encoder graph: it needs a "version", an object "entities" and a list "edges"`)
	}
	minor, _, _ := strings.Cut(rest, ".")
	g.hasBackslashes = minor == "" || minor == "0" || minor == "1"
	return g, nil
}

func (g *graph) readEntities(ctx context.Context, limits sdk.Limits) error {
	maxNodes := limits.Of(sdk.LimitNodes)
	for id := range g.cursor.Members() {
		if len(g.entities) >= maxNodes {
			return limits.Exceeded(sdk.LimitNodes)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if len(id) == 0 {
			g.cursor.Fail("an entity has an empty id")
		}
		g.entities = append(g.entities, g.readEntity(string(id)))
	}
	return nil
}

func (g *graph) readEntity(id string) sdk.Node {
	entity := sdk.Node{ID: id, Kind: sdk.KindSymbol}
	for key := range g.cursor.Members() {
		switch string(key) {
		case "name":
			entity.Title = g.cursor.Text()
		case "file":
			entity.File = g.cursor.Text()
		case "line_start":
			// Some tools write every number with a point.
			if line, err := strconv.ParseFloat(g.cursor.Text(), 64); err == nil && line >= 1 && line <= math.MaxInt32 {
				entity.Line = int(line)
			}
		case "hierarchy_path":
			entity.Area = g.cursor.Text()
		case "kind":
			entity.Attributes = []sdk.Attribute{{Name: "entity_kind", Value: g.cursor.Text()}}
		}
	}
	entity.Title = cmp.Or(entity.Title, id)
	return entity
}

func (g *graph) readEdges(ctx context.Context) error {
	for range g.cursor.Elements() {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		edge := writtenEdge{line: g.cursor.Line()}
		for key := range g.cursor.Members() {
			switch string(key) {
			case "source":
				edge.source = g.cursor.Text()
			case "target":
				edge.target = g.cursor.Text()
			case "kind":
				edge.kind = sdk.EdgeKind(strings.ToLower(strings.TrimSpace(g.cursor.Text())))
			}
		}
		if edge.source == "" && edge.target == "" {
			g.cursor.Fail(`an edge has no "source" and no "target"`)
		}
		if edge.kind != kindContains {
			g.edges = append(g.edges, edge)
		}
	}
	return nil
}
