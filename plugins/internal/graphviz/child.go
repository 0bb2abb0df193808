package graphviz

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/goccy/go-graphviz/cgraph"
	"github.com/goccy/go-graphviz/gvc"

	"github.com/spectool/spectool/plugins/internal/graphviz/cache"
)

// layOut runs Graphviz in another run of this program. A layout cannot be
// interrupted, and one that fails leaves the library's single instance unusable.
func layOut(ctx context.Context, source []byte, format Format) ([]byte, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var complaint strings.Builder
	child := exec.CommandContext(ctx, program, string(format))
	child.Env = cache.ChildEnvironment()
	child.Stdin = bytes.NewReader(source)
	child.Stderr = &complaint
	drawing, err := child.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		cause, _, _ := strings.Cut(complaint.String(), "\n")
		return nil, fmt.Errorf("the layout failed (%w: %s); narrow the graph, or use the format html", err, cause)
	}
	return drawing, nil
}

// The child does its work here, so that a test's executable can be one too.
func init() {
	cache.Release()
	if !cache.IsChild() {
		return
	}
	if len(os.Args) > 1 {
		if err := convert(os.Stdin, os.Stdout, Format(os.Args[1])); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
	os.Exit(0)
}

func convert(in io.Reader, out io.Writer, format Format) error {
	ctx := context.Background()
	source, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	engine, err := gvc.NewWithPlugins(ctx)
	if err != nil {
		return err
	}
	graph, err := cgraph.ParseBytes(source)
	if err != nil {
		return err
	}
	var drawing bytes.Buffer
	complaints := errors.Join(engine.Layout(ctx, graph, "dot"), engine.RenderData(ctx, graph, string(format), &drawing))
	// The library reports mere warnings as errors, so the output decides.
	if end := map[Format]string{SVG: "</svg>", JSON: "}"}[format]; !bytes.HasSuffix(bytes.TrimSpace(drawing.Bytes()), []byte(end)) {
		return errors.Join(complaints, errors.New("the output is incomplete"))
	}
	_, err = drawing.WriteTo(out)
	return err
}
