// Package plugins finds sources and renderers, built in or external, and hosts
// the external ones.
package plugins

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spectool/spectool/plugins/internal/discovery"
	"github.com/spectool/spectool/plugins/internal/host"
	"github.com/spectool/spectool/sdk"
)

// ErrUnknown is wrapped by the error for a name that no plugin has.
var ErrUnknown = sdk.ErrUnknownPlugin

// Config says how to find and run external plugins.
type Config struct {
	// Projects are absolute folders whose executables are never run.
	Projects []string
	Limits   sdk.Limits
}

// Plugin is an installed source or renderer, working or not.
type Plugin struct {
	Name string
	// Kind is "source" or "renderer".
	Kind        string
	Version     string
	Description string
	Builtin     bool
	// Script says that the source is a spectool-script-NAME.
	Script bool
	// Path is where an external plugin was found.
	Path    string
	Options []sdk.Option
	Markers []string
	// Problem says why the plugin is not used. It is a sentence that names the plugin.
	Problem string
	// Shadowed says that the problem is another plugin of the same name.
	Shadowed bool
}

// Registry holds the plugins of one run. It is safe for concurrent use.
//
// An external plugin is started once to describe itself, which is cached for
// later runs, and otherwise only by a call. It then stays warm until
// [Registry.Close], and is restarted after a crash.
type Registry struct {
	sources   []sdk.Source
	renderers []sdk.Renderer

	fence discovery.Fence
	cache discovery.Cache
	pool  *host.Pool
	// changed is for the next Refresh to report.
	changed atomic.Bool

	mutex    sync.Mutex
	searched bool
	found    []discovery.Executable
	// externals are those of found that lie in no project. The slice is replaced, never changed.
	externals []*external
}

// Open returns a registry. It starts nothing and searches nowhere yet.
func Open(config Config) *Registry {
	registry := &Registry{sources: BuiltinSources(), renderers: builtinRenderers()}
	registry.pool = host.NewPool(config.Limits, registry.fence.SearchPath)
	registry.fence.Markers = registry.knownMarkers()
	for _, project := range config.Projects {
		registry.fence.Add(project)
	}
	return registry
}

// knownMarkers returns what makes a folder a project, as far as that is known without asking any plugin.
func (r *Registry) knownMarkers() []string {
	markers := []string{"spectool.yaml"}
	for _, source := range r.sources {
		markers = append(markers, source.Describe().Markers...)
	}
	for _, companion := range companions() {
		markers = append(markers, companion.Markers...)
	}
	return markers
}

// Close ends every plugin's process. Calls in flight, and later ones, fail.
func (r *Registry) Close() { r.pool.Close() }

// Builtin returns the sources that run in process. It searches nowhere.
func (r *Registry) Builtin() []sdk.Source { return slices.Clone(r.sources) }

// Sources returns the working sources, built-ins first.
func (r *Registry) Sources(ctx context.Context) []sdk.Source {
	sources := slices.Clone(r.sources)
	for _, working := range r.working(ctx, discovery.KindSource) {
		sources = append(sources, host.Source{Plugin: working})
	}
	return sources
}

// Renderers returns the working renderers, built-ins first.
func (r *Registry) Renderers(ctx context.Context) []sdk.Renderer {
	renderers := slices.Clone(r.renderers)
	for _, working := range r.working(ctx, discovery.KindRenderer) {
		renderers = append(renderers, host.Renderer{Plugin: working})
	}
	return renderers
}

// Source returns the source of this name. The error wraps [ErrUnknown], or says
// why the plugin is broken; a plugin that failed before is tried afresh.
func (r *Registry) Source(ctx context.Context, name string) (sdk.Source, error) {
	for _, source := range r.sources {
		if source.Describe().Name == name {
			return source, nil
		}
	}
	named, err := r.named(ctx, discovery.KindSource, name)
	if err != nil {
		return nil, err
	}
	return host.Source{Plugin: named}, nil
}

// Renderer is to renderers what [Registry.Source] is to sources.
func (r *Registry) Renderer(ctx context.Context, name string) (sdk.Renderer, error) {
	for _, renderer := range r.renderers {
		if renderer.Describe().Name == name {
			return renderer, nil
		}
	}
	named, err := r.named(ctx, discovery.KindRenderer, name)
	if err != nil {
		return nil, err
	}
	return host.Renderer{Plugin: named}, nil
}

// List returns every plugin, or those of some kinds, working or not: the
// built-ins, and then the others in order of precedence.
func (r *Registry) List(ctx context.Context, kinds ...string) []Plugin {
	list := slices.DeleteFunc(r.builtins(), func(plugin Plugin) bool { return !isAmong(plugin.Kind, kinds) })
	for _, external := range r.described(ctx, kinds...) {
		list = append(list, external.listed())
	}
	return list
}

// BarredFolders returns the folders whose plugins were found, but lie inside a project.
func (r *Registry) BarredFolders() (folders []string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, executable := range r.found {
		if r.fence.Bars(executable) {
			folders = append(folders, filepath.Dir(executable.Path))
		}
	}
	return slices.Compact(folders)
}

// Refresh looks again for added, replaced and removed executables, at the cost
// of a stat for each folder and plugin. It reports whether the plugins have
// changed, for any reason, since it was last called or they were first sought.
func (r *Registry) Refresh(context.Context) (changed bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.search()
	return r.changed.Swap(false)
}

// Exclude adds a project to [Config.Projects]: from now on nothing inside it, or
// inside a repository or project around it, is listed or run. A project that is the
// home folder, or holds it, spares the user's config folder and the folder of the
// running program.
func (r *Registry) Exclude(project string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.fence.Add(project) && r.searched {
		r.assignNames()
	}
}

func (r *Registry) builtins() []Plugin {
	var list []Plugin
	for _, source := range r.sources {
		list = append(list, sourceListing(source.Describe()))
	}
	for _, renderer := range r.renderers {
		list = append(list, rendererListing(renderer.Describe()))
	}
	for index := range list {
		list[index].Builtin = true
	}
	return list
}

// isAmong reports whether kinds holds kind. An empty list stands for all kinds.
func isAmong(kind string, kinds []string) bool {
	return len(kinds) == 0 || slices.Contains(kinds, kind)
}

func (r *Registry) working(ctx context.Context, kind string) []*host.Plugin {
	var working []*host.Plugin
	for _, external := range r.described(ctx, kind) {
		if hosted, _ := external.state(); hosted != nil {
			working = append(working, hosted)
		}
	}
	return working
}

func (r *Registry) named(ctx context.Context, kind, name string) (*host.Plugin, error) {
	r.learnProjectsAround(ctx, kind, name)
	var unusable string
	for _, external := range r.current() {
		if external.executable.Kind != kind || external.executable.Name != name {
			continue
		}
		if external.obstacle != "" {
			unusable = external.obstacle
			continue
		}
		if !r.recall(external) || external.failed() {
			r.describe(ctx, external, true)
			r.cache.Save()
		}
		hosted, problem := external.state()
		if hosted != nil {
			return hosted, nil
		} else if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, errors.New(problem)
	}
	if unusable != "" {
		return nil, errors.New(unusable)
	}
	return nil, r.unknown(kind, name)
}

// unknown returns the error for a name that no plugin has. It starts none to list the choices.
func (r *Registry) unknown(kind, name string) error {
	var choices []string
	for _, builtin := range r.builtins() {
		if builtin.Kind == kind {
			choices = append(choices, builtin.Name)
		}
	}
	for _, external := range r.current() {
		if external.executable.Kind == kind && external.obstacle == "" && (!r.recall(external) || !external.failed()) {
			choices = append(choices, external.executable.Name)
		}
	}
	hint := ""
	if path := r.barred(kind, name); path != "" {
		hint = fmt.Sprintf(" (%s %v)", path, errInProject)
	}
	return fmt.Errorf("%w %s %q%s: choose from %s", ErrUnknown, kind, name, hint, strings.Join(choices, ", "))
}

func sourceListing(info sdk.SourceInfo) Plugin {
	return Plugin{
		Name: info.Name, Kind: discovery.KindSource, Version: info.Version, Description: info.Description,
		Options: info.Options, Markers: info.Markers,
	}
}

func rendererListing(info sdk.RendererInfo) Plugin {
	return Plugin{Name: info.Name, Kind: discovery.KindRenderer, Version: info.Version, Description: info.Description, Options: info.Options}
}

func externalListing(executable discovery.Executable, description discovery.Description) Plugin {
	listing := sourceListing(description.Source)
	if executable.Kind == discovery.KindRenderer {
		listing = rendererListing(description.Renderer)
	}
	listing.Name = executable.Name
	listing.Path = executable.Path
	listing.Script = executable.IsScript
	return listing
}
