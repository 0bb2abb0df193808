package sdktest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/contract"
)

// CheckRenderer runs the conformance checks on a renderer. An error means that
// the checks could not run.
func CheckRenderer(ctx context.Context, renderer sdk.Renderer) ([]Check, error) {
	suite := &rendererSuite{renderer: renderer}
	return runSteps(ctx, []step{
		{name: "description", run: suite.description, vital: true},
		{name: "ordinary result", run: suite.ordinary, vital: true},
		{name: "determinism", run: suite.determinism, vital: true},
		{name: "empty result", run: suite.accepts(emptyResult)},
		{name: "deep result", run: suite.accepts(deepResult)},
		{name: "awkward text", run: suite.awkwardText},
		{name: "options", run: suite.options},
		{name: "failing output", run: suite.failingOutput},
		{name: "cancellation", run: func(ctx context.Context) error { return interrupted(ctx, suite.rendersAsBefore) }},
	})
}

type rendererSuite struct {
	renderer sdk.Renderer
	info     sdk.RendererInfo
	// expected is the output for the ordinary result.
	expected []byte
}

// request keeps only the views that the renderer asked for, as spectool does.
func (s *rendererSuite) request(result *sdk.Result) *sdk.RenderRequest {
	if uses := s.info.Uses; uses != 0 {
		if !uses.Any(sdk.ViewDocument) {
			result.Document = nil
		}
		if !uses.Any(sdk.ViewReport) {
			result.Report = nil
		}
		if !uses.Any(sdk.ViewPicture) {
			result.Picture = sdk.Picture{}
		}
	}
	if !s.info.Uses.Any(sdk.ViewDetails) {
		for index := range result.Picture.Nodes {
			result.Picture.Nodes[index].Details = nil
		}
	}
	return &sdk.RenderRequest{Result: result}
}

func (s *rendererSuite) renderTo(ctx context.Context, request *sdk.RenderRequest, out io.Writer) error {
	reply, err := guarded(func() (*sdk.RenderReply, error) { return s.renderer.Render(ctx, request, out) })
	if err != nil {
		return err
	}
	return contract.RenderReply(reply)
}

func (s *rendererSuite) render(ctx context.Context, request *sdk.RenderRequest) ([]byte, error) {
	var out bytes.Buffer
	if err := s.renderTo(ctx, request, &out); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func (s *rendererSuite) description(context.Context) (err error) {
	if s.info, err = guarded(func() (sdk.RendererInfo, error) { return s.renderer.Describe(), nil }); err != nil {
		return err
	}
	return errors.Join(contract.RendererInfo(s.info), checkDescription(s.info.Description))
}

func (s *rendererSuite) ordinary(ctx context.Context) (err error) {
	request := s.request(ordinaryResult())
	if s.expected, err = s.render(ctx, request); err != nil {
		return err
	}
	if len(s.expected) == 0 {
		return errors.New("it wrote nothing; does Uses name the views that it reads?")
	}
	if !reflect.DeepEqual(request, s.request(ordinaryResult())) {
		return errors.New("it changed the result, which other renderers may share")
	}
	return nil
}

func (s *rendererSuite) determinism(ctx context.Context) error {
	return concurrently(func() error { return s.rendersAsBefore(ctx) })
}

func (s *rendererSuite) rendersAsBefore(ctx context.Context) error {
	output, err := s.render(ctx, s.request(ordinaryResult()))
	if err == nil && !bytes.Equal(output, s.expected) {
		return contract.Faultf("the same request gave different bytes")
	}
	return err
}

func (s *rendererSuite) accepts(build func() *sdk.Result) func(context.Context) error {
	return func(ctx context.Context) error { return s.renderTo(ctx, s.request(build()), io.Discard) }
}

func (s *rendererSuite) awkwardText(ctx context.Context) error {
	for _, color := range []bool{false, true} {
		request := s.request(awkwardResult())
		request.Color = color
		output, err := s.render(ctx, request)
		if err != nil {
			return err
		}
		if bytes.Contains(output, []byte(clearScreen)) {
			return errors.New("an escape sequence in the result reached the output, where a terminal would obey it")
		}
	}
	return nil
}

func (s *rendererSuite) options(ctx context.Context) error {
	for _, option := range s.info.Options {
		for _, choice := range option.Choices {
			request := s.request(ordinaryResult())
			request.Options = map[string]string{option.Name: choice}
			if err := s.renderTo(ctx, request, io.Discard); err != nil {
				return fmt.Errorf("with %s=%s: %w", option.Name, choice, err)
			}
		}
	}
	for _, width := range []int{1, 80} {
		request := s.request(ordinaryResult())
		request.Width = width
		if err := s.renderTo(ctx, request, io.Discard); err != nil {
			return fmt.Errorf("with a width of %d: %w", width, err)
		}
	}
	return nil
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func (s *rendererSuite) failingOutput(ctx context.Context) error {
	switch err := s.renderTo(ctx, s.request(ordinaryResult()), closedPipe{}); {
	case err == nil:
		return errors.New("it reported success although nothing could be written")
	case isFault(err):
		return err
	default:
		return nil
	}
}
