// Package scaffold writes a new plugin: a Go module, or a script.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/spectool/spectool/plugins/internal/discovery"
)

const sdkModule = "github.com/spectool/spectool"

//go:embed templates
var templates embed.FS

// Write creates the plugin in dir and returns the paths of its files. It writes
// nothing if any of them exists.
func Write(kind, name, dir, checkout string) ([]string, error) {
	if kind != discovery.KindSource && kind != discovery.KindRenderer && kind != discovery.Script {
		return nil, fmt.Errorf("a plugin is a source, a script or a renderer, not %q", kind)
	}
	// The go command takes no module path that ends in a hyphen, and a flag no value that starts with one.
	if !discovery.ValidName(name) || strings.Trim(name, "-") != name {
		return nil, fmt.Errorf("the name %q is not lower-case letters and digits, with hyphens between them", name)
	}
	executable := "spectool-" + kind + "-" + name
	if dir == "" {
		dir = executable
	}
	files := map[string]string{}
	err := error(nil)
	if kind != discovery.Script {
		if files, err = moduleFiles(executable, checkout); err != nil {
			return nil, err
		}
		files[".gitignore"] = "/" + executable + "\n/" + executable + ".exe\n"
	} else if runtime.GOOS == "windows" {
		files[executable+".cmd"] = `@python "%~dp0` + executable + "\" %*\r\n"
	}
	folder := "templates/" + kind
	err = fs.WalkDir(templates, folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := templates.ReadFile(path)
		fill := strings.NewReplacer("PLUGIN_NAME", name)
		files[fill.Replace(strings.TrimSuffix(path[len(folder)+1:], ".template"))] = fill.Replace(string(text))
		return err
	})
	if err != nil {
		return nil, err
	}
	return create(dir, files)
}

func create(dir string, files map[string]string) ([]string, error) {
	names := slices.Sorted(maps.Keys(files))
	var paths []string
	for _, name := range names {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if _, err := os.Lstat(path); err == nil {
			return nil, fmt.Errorf("%s exists, so nothing was written; choose an empty folder", path)
		}
		paths = append(paths, path)
	}
	for index, path := range paths {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return paths[:index], err
		}
		mode := fs.FileMode(0o644)
		if strings.HasPrefix(files[names[index]], "#!") {
			mode = 0o755
		}
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return paths[:index], err
		}
		_, err = file.WriteString(files[names[index]])
		if err = errors.Join(err, file.Close()); err != nil {
			return paths[:index+1], err
		}
	}
	return paths, nil
}

// moduleFiles returns a go.mod and a go.sum with the checkout's own versions, so
// that the plugin builds from the modules that spectool was built from.
func moduleFiles(modulePath, checkout string) (map[string]string, error) {
	checkout, ours, err := findCheckout(checkout)
	if err != nil {
		return nil, err
	}
	sums, err := os.ReadFile(filepath.Join(checkout, "go.sum"))
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "module %s\n\ngo %s\n\nrequire %s v0.0.0\n\n", modulePath, ours.Go.Version, sdkModule)
	fmt.Fprintf(&text, "replace %s => %s\n\nrequire (\n", sdkModule, modfile.AutoQuote(filepath.ToSlash(checkout)))
	for _, requirement := range ours.Require {
		fmt.Fprintf(&text, "\t%s %s // indirect\n", requirement.Mod.Path, requirement.Mod.Version)
	}
	return map[string]string{"go.mod": text.String() + ")\n", "go.sum": string(sums)}, nil
}

// findCheckout looks in the named folder, or else upward from the working folder.
func findCheckout(named string) (string, *modfile.File, error) {
	folder, err := filepath.Abs(named)
	for err == nil {
		// A folder without the file parses as no module.
		data, _ := os.ReadFile(filepath.Join(folder, "go.mod"))
		file, invalid := modfile.ParseLax("go.mod", data, nil)
		switch {
		case invalid == nil && file.Module != nil && file.Module.Mod.Path == sdkModule && file.Go != nil:
			return folder, file, nil
		case named != "":
			err = fmt.Errorf("--sdk %s is not the root of a spectool clone: it has no go.mod for %s", named, sdkModule)
		case filepath.Dir(folder) == folder:
			err = errors.New("a plugin builds against a clone of spectool, and the working folder is not inside one: " +
				"name the clone's root with --sdk")
		}
		folder = filepath.Dir(folder)
	}
	return "", nil, err
}
