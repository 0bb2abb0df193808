package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Registry finds plugins. Package engine documents its methods.
type Registry interface {
	Builtin() []sdk.Source
	Sources(ctx context.Context) []sdk.Source
	Renderers(ctx context.Context) []sdk.Renderer
	Source(ctx context.Context, name string) (sdk.Source, error)
	Renderer(ctx context.Context, name string) (sdk.Renderer, error)
	Unavailable(ctx context.Context) []sdk.Unavailable
	Exclude(project string)
}

// Catalog is a program's own sources and renderers, ahead of a registry's.
type Catalog struct {
	OwnSources   []sdk.Source
	OwnRenderers []sdk.Renderer
	// Registry may be nil.
	Registry Registry
}

// inProcess returns the sources that can be asked without starting a program.
func (c Catalog) inProcess() []sdk.Source {
	if c.Registry == nil {
		return c.OwnSources
	}
	return c.ownThen(c.Registry.Builtin())
}

// Sources returns the working sources in order of precedence.
func (c Catalog) Sources(ctx context.Context) []sdk.Source {
	if c.Registry == nil {
		return c.OwnSources
	}
	return c.ownThen(c.Registry.Sources(ctx))
}

func (c Catalog) ownThen(others []sdk.Source) []sdk.Source {
	others = slices.DeleteFunc(slices.Clone(others), func(other sdk.Source) bool { return indexOf(c.OwnSources, nameOf(other)) >= 0 })
	return slices.Concat(c.OwnSources, others)
}

// Renderers returns the working renderers.
func (c Catalog) Renderers(ctx context.Context) []sdk.Renderer {
	if c.Registry == nil {
		return c.OwnRenderers
	}
	return slices.Concat(c.OwnRenderers, c.Registry.Renderers(ctx))
}

func (c Catalog) source(ctx context.Context, name string) (sdk.Source, error) {
	if at := indexOf(c.OwnSources, name); at >= 0 {
		return c.OwnSources[at], nil
	}
	if c.Registry == nil {
		return nil, query.Errorf(query.Usage, "unknown source %q", name)
	}
	source, err := c.Registry.Source(ctx, name)
	return source, pluginError(err)
}

// Renderer returns the renderer of a name.
func (c Catalog) Renderer(ctx context.Context, name string) (sdk.Renderer, error) {
	if at := slices.IndexFunc(c.OwnRenderers, func(own sdk.Renderer) bool { return own.Describe().Name == name }); at >= 0 {
		return c.OwnRenderers[at], nil
	}
	if c.Registry == nil {
		return nil, query.Errorf(query.Usage, "unknown renderer %q", name)
	}
	renderer, err := c.Registry.Renderer(ctx, name)
	return renderer, pluginError(err)
}

func (c Catalog) unavailable(ctx context.Context) []sdk.Unavailable {
	if c.Registry == nil {
		return nil
	}
	return slices.DeleteFunc(c.Registry.Unavailable(ctx), func(absent sdk.Unavailable) bool { return indexOf(c.OwnSources, absent.Name) >= 0 })
}

func (c Catalog) exclude(project string) {
	if c.Registry != nil {
		c.Registry.Exclude(project)
	}
}

func nameOf(source sdk.Source) string { return source.Describe().Name }

func indexOf(sources []sdk.Source, name string) int {
	return slices.IndexFunc(sources, func(source sdk.Source) bool { return nameOf(source) == name })
}

func pluginError(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, sdk.ErrUnknownPlugin):
		return query.Errorf(query.Usage, "%v", err)
	default:
		return query.Errorf(query.SourceFailed, "%v", err)
	}
}

// CheckOption says why a plugin does not take an option, or returns nil.
func CheckOption(plugin string, declared []sdk.Option, name, value string) error {
	names := []string{"none"}
	for i, option := range declared {
		if option.Name != name {
			names = append(names[:i], option.Name)
			continue
		}
		if len(option.Choices) > 0 && !slices.Contains(option.Choices, value) {
			return fmt.Errorf("the option %s of %s is one of %s, not %q", name, plugin, strings.Join(option.Choices, ", "), value)
		}
		return nil
	}
	return fmt.Errorf("%s has no option %q; it has: %s", plugin, name, strings.Join(names, ", "))
}
