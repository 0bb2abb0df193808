package codegraph

import (
	"path"
	"slices"
	"strings"
)

// These bound the work for one target in a map of absurd paths.
const (
	deepestSearch   = 32
	longestSearched = 512
)

// resolver finds the listed file that a raw target clearly means. code-graph
// itself resolves only relative paths, and only by adding an extension.
type resolver struct {
	paths  []string
	isFile func(string) bool
	// tails maps each ending of a path to the one file that has it, or to "".
	tails map[string]string
}

// resolve returns a listed file, or "". rooted says that the generator has
// already joined relative targets to the importer's folder.
func (r *resolver) resolve(importer, target string, rooted bool) string {
	if len(importer) > longestSearched {
		return r.first(target)
	}
	folder := path.Dir(importer)
	extension := strings.ToLower(path.Ext(importer))
	var found string
	switch {
	case slices.Contains([]string{".c", ".cc", ".cpp", ".h", ".hpp", ".m", ".mm"}, extension):
		found = r.header(folder, target)
	case extension == ".dart":
		found = r.dart(folder, target)
	case r.isFile(target):
		return target
	case extension == ".py":
		found = r.python(folder, target)
	case slices.Contains([]string{".java", ".kt", ".scala"}, extension) && strings.Contains(target, "."):
		stem := strings.ReplaceAll(target, ".", "/")
		found = r.byTail(stem+".java", stem+".kt", stem+".scala")
	case slices.Contains(scriptExtensions[:], extension):
		found = r.script(folder, target, rooted)
	case extension == ".rb":
		found = r.first(path.Join(folder, target)+".rb", path.Join("lib", target)+".rb")
	case strings.Contains(target, "."):
		found = r.first(path.Join(folder, target))
	}
	if found == importer && found != target {
		return ""
	}
	return found
}

func (r *resolver) first(candidates ...string) string {
	for _, candidate := range candidates {
		if r.isFile(candidate) {
			return candidate
		}
	}
	return ""
}

func (r *resolver) indexedTails() map[string]string {
	if r.tails != nil {
		return r.tails
	}
	r.tails = make(map[string]string, len(r.paths))
	for _, file := range r.paths {
		start := len(file)
		for depth := 0; start > 0 && depth < deepestSearch; depth++ {
			start = strings.LastIndexByte(file[:start], '/')
			tail := file[start+1:]
			if _, taken := r.tails[tail]; taken {
				r.tails[tail] = ""
			} else {
				r.tails[tail] = file
			}
		}
	}
	return r.tails
}

// byTail returns the only file whose path ends in one of the tails.
func (r *resolver) byTail(tails ...string) string {
	for _, tail := range tails {
		if file, known := r.indexedTails()[tail]; known {
			return file
		}
	}
	return ""
}

// nearest tries the folder, then each folder above it.
func nearest(folder string, find func(folder string) string) string {
	for range deepestSearch {
		if found := find(folder); found != "" || folder == "." || folder == "/" {
			return found
		}
		folder = path.Dir(folder)
	}
	return ""
}

func (r *resolver) header(folder, target string) string {
	if found := r.first(path.Join(folder, target), target); found != "" {
		return found
	}
	// A bare name such as time.h is as likely the system's.
	if !strings.Contains(target, "/") {
		return r.byTail("include/" + target)
	}
	return r.byTail(target)
}

func (r *resolver) dart(folder, target string) string {
	uri, isPackage := strings.CutPrefix(target, "package:")
	if !isPackage {
		return r.first(path.Join(folder, target), target)
	}
	name, file, _ := strings.Cut(uri, "/")
	if found := r.byTail(name + "/lib/" + file); found != "" || name == "flutter" || file == name+".dart" {
		return found
	}
	return nearest(folder, func(above string) string { return r.first(path.Join(above, "lib", file)) })
}

var scriptExtensions = [...]string{".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".vue", ".svelte"}

// nodeModules are the built-in modules whose names projects also give to folders.
const nodeModules = " assert buffer cluster console constants crypto dns domain events fs http https module net os path process " +
	"readline stream test timers tls url util vm zlib "

func (r *resolver) script(folder, target string, rooted bool) string {
	first, rest, nested := strings.Cut(target, "/")
	switch {
	case first == "." && rest == "" && rooted:
		return r.scriptAt(".")
	case first == ".", first == "..":
		return r.scriptAt(path.Join(folder, target))
	case nested && (first == "@" || first == "~"):
		return r.aliased(folder, rest)
	case nested, strings.Contains(target, "."):
		return r.scriptAt(path.Clean(target))
	case strings.Contains(nodeModules, " "+target+" "):
		return ""
	default:
		// Had "./auth0" been meant, the generator would have added the extension.
		return r.withScriptExtension(target + "/index")
	}
}

// aliased finds "@/stem" below the importer's folder or one above it, or their src.
func (r *resolver) aliased(folder, stem string) string {
	return nearest(folder, func(above string) string {
		if found := r.scriptAt(path.Join(above, "src", stem)); found != "" {
			return found
		}
		return r.scriptAt(path.Join(above, stem))
	})
}

func (r *resolver) scriptAt(stem string) string {
	if r.isFile(stem) {
		return stem
	}
	if found := r.withScriptExtension(stem); found != "" {
		return found
	}
	if extension := path.Ext(stem); slices.Contains(scriptExtensions[:], extension) {
		return r.withScriptExtension(strings.TrimSuffix(stem, extension))
	}
	return r.withScriptExtension(path.Join(stem, "index"))
}

func (r *resolver) withScriptExtension(stem string) string {
	for _, extension := range scriptExtensions {
		if r.isFile(stem + extension) {
			return stem + extension
		}
	}
	return ""
}

func (r *resolver) python(folder, target string) string {
	joined, module := path.Split(target)
	name := strings.TrimLeft(module, ".")
	stem := strings.ReplaceAll(name, ".", "/")
	if dots := len(module) - len(name); dots > 0 {
		// The generator writes "from ..b import f" in a/pkg as "a/pkg/..b".
		return r.module(path.Join(folder, strings.Repeat("../", dots-1)), stem)
	}
	if joined != "" || r.isFile(path.Join(target, "__init__.py")) {
		return r.module(".", path.Clean(target))
	}
	found := nearest(folder, func(above string) string {
		if r.isFile(path.Join(above, "__init__.py")) {
			return ""
		}
		if found := r.module(above, stem); found != "" {
			return found
		}
		return r.module(path.Join(above, "src"), stem)
	})
	_, inner, nested := strings.Cut(stem, "/")
	if found != "" || !nested {
		return found
	}
	if found = r.byTail(stem+".py", stem+"/__init__.py"); found == "" && r.isFile("__init__.py") && strings.Contains(inner, "/") {
		// The map's root is itself a package, whose name the map does not give.
		return r.module(".", inner)
	}
	return found
}

func (r *resolver) module(folder, stem string) string {
	return r.first(path.Join(folder, stem, "__init__.py"), path.Join(folder, stem)+".py")
}
