package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/goccy/go-graphviz/cgraph"
	"github.com/goccy/go-graphviz/gvc"
)

const pixelsPerInch = 72

var (
	// graphvizLock guards the library's one WebAssembly instance.
	graphvizLock sync.Mutex
	// sharedEngine lasts as long as the process, since the library fails to make
	// another after a few have been closed.
	sharedEngine = sync.OnceValues(func() (*gvc.Context, error) { return gvc.NewWithPlugins(context.Background()) })
)

// placement is where Graphviz put the nodes and edges of one graph.
type placement struct {
	centers map[string]point
	// curves holds, by tail and head, the control points of each edge between them.
	curves map[[2]string][][]point
}

// place runs dot on each graph. A running layout cannot be interrupted, so on
// cancellation it is left to end by itself.
func place(ctx context.Context, graphs []string) ([]placement, error) {
	var placements []placement
	ended := make(chan error, 1)
	go func() {
		graphvizLock.Lock()
		defer graphvizLock.Unlock()
		var err error
		placements, err = placeAll(ctx, graphs)
		ended <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-ended:
		return placements, err
	}
}

func placeAll(ctx context.Context, graphs []string) (placements []placement, err error) {
	engine, err := sharedEngine()
	if err != nil {
		return nil, err
	}
	// Small parts often have the same shape.
	known := map[string]placement{}
	for _, source := range graphs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if _, ok := known[source]; !ok {
			if known[source], err = placeOne(ctx, engine, source); err != nil {
				cause, _, _ := strings.Cut(err.Error(), "\n")
				return nil, fmt.Errorf("the layout failed (%s); narrow the graph, or leave out --group-by", cause)
			}
		}
		placements = append(placements, known[source])
	}
	return placements, nil
}

func placeOne(ctx context.Context, engine *gvc.Context, source string) (placement, error) {
	graph, err := cgraph.ParseBytes([]byte(source))
	if err != nil {
		return placement{}, err
	}
	var plain bytes.Buffer
	complaints := errors.Join(
		engine.Layout(ctx, graph, "dot"), engine.RenderData(ctx, graph, "plain", &plain),
		engine.FreeLayout(ctx, graph), graph.Close())
	// The library reports mere warnings as errors, even those about an earlier
	// graph, so the output decides.
	placed, err := readPlain(plain.String())
	if err != nil {
		return placement{}, errors.Join(complaints, err)
	}
	return placed, nil
}

// readPlain reads Graphviz's "plain" format, in which the names that we give
// need no quotes: "node NAME X Y …" and "edge TAIL HEAD COUNT X Y X Y …".
func readPlain(text string) (placement, error) {
	found := placement{centers: map[string]point{}, curves: map[[2]string][][]point{}}
	for line := range strings.Lines(text) {
		switch fields := strings.Fields(line); {
		case len(fields) >= 4 && fields[0] == "node":
			center, err := readPoints(fields[2:], 1)
			if err != nil {
				return placement{}, err
			}
			found.centers[fields[1]] = center[0]
		case len(fields) >= 4 && fields[0] == "edge":
			count, countErr := strconv.Atoi(fields[3])
			curve, err := readPoints(fields[4:], count)
			if err := errors.Join(countErr, err); err != nil {
				return placement{}, err
			}
			ends := [2]string{fields[1], fields[2]}
			found.curves[ends] = append(found.curves[ends], curve)
		}
	}
	if len(found.centers) == 0 || !strings.HasSuffix(text, "stop\n") {
		return placement{}, errors.New("the output is incomplete")
	}
	return found, nil
}

func readPoints(numbers []string, count int) ([]point, error) {
	if count < 1 || count > len(numbers)/2 {
		return nil, errors.New("a list of points is cut short")
	}
	points := make([]point, count)
	for i := range points {
		x, xErr := strconv.ParseFloat(numbers[2*i], 64)
		y, yErr := strconv.ParseFloat(numbers[2*i+1], 64)
		if err := errors.Join(xErr, yErr); err != nil {
			return nil, err
		}
		points[i] = point{x, -y}.times(pixelsPerInch)
	}
	return points, nil
}
