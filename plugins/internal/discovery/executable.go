// Package discovery finds external plugins by their file names, and remembers
// what they said of themselves. It never runs one.
package discovery

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// The kinds of plugin.
const (
	KindSource   = "source"
	KindRenderer = "renderer"
)

// Script stands for the kind in the file name of a source that speaks JSON, and not gRPC.
const Script = "script"

const prefix = "spectool-"

// Executable is a file with a plugin's name.
type Executable struct {
	Kind, Name string
	IsScript   bool
	// Path is where it was found. Target is the same file, free of links.
	Path, Target string
	Stamp        Stamp
	// Problem says why the file cannot be run at all.
	Problem string

	// folder is the folder of Path, free of links.
	folder string
	// personal marks the user's config folder and the folder of spectool itself.
	personal bool
	// onlyInPath marks a folder that nothing but PATH names.
	onlyInPath bool
}

// Title names the plugin in a message.
func (e Executable) Title() string { return fmt.Sprintf("%s plugin %q", e.Kind, e.Name) }

// FileName is the name that the file of a plugin like this one has, if it is called name.
func (e Executable) FileName(name string) string {
	if e.IsScript {
		return prefix + Script + "-" + name
	}
	return prefix + e.Kind + "-" + name
}

// Description is what a plugin says of itself. Only the part for its kind is set.
type Description struct {
	Source   sdk.SourceInfo   `json:",omitzero"`
	Renderer sdk.RendererInfo `json:",omitzero"`
}

// Stamp changes whenever a file, or the list of a folder, does.
type Stamp struct {
	Size int64
	// Modified and Changed are in nanoseconds. Installers can set the first, but not the second.
	Modified, Changed int64
	Inode             uint64
}

// ValidName reports whether a plugin may have this name.
func ValidName(name string) bool {
	return name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

func parseFileName(file string) (kind, name string, ok bool) {
	if runtime.GOOS == "windows" {
		file = strings.ToLower(file)
		extension := filepath.Ext(file)
		if extension != ".exe" && extension != ".cmd" && extension != ".bat" {
			return "", "", false
		}
		file = strings.TrimSuffix(file, extension)
	}
	rest, ok := strings.CutPrefix(file, prefix)
	kind, name, _ = strings.Cut(rest, "-")
	return kind, name, ok && (kind == KindSource || kind == KindRenderer || kind == Script) && ValidName(name)
}

// At returns the plugin at a path that the user gave.
func At(path string) (Executable, error) {
	absolute, err := filepath.Abs(path)
	if err == nil {
		_, err = os.Lstat(absolute)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return Executable{}, fmt.Errorf("%s does not exist", path)
	} else if err != nil {
		return Executable{}, err
	}
	folder := filepath.Dir(absolute)
	executable, ok := inspect(folder, resolve(folder), filepath.Base(absolute))
	if !ok {
		rule := "with a NAME of lower-case letters, digits and hyphens"
		if runtime.GOOS == "windows" {
			rule += ", and then .exe, .cmd or .bat"
		}
		return Executable{}, fmt.Errorf("%s is not a file named spectool-source-NAME, spectool-script-NAME or spectool-renderer-NAME, %s",
			path, rule)
	}
	return executable, nil
}

func inspect(folder, resolvedFolder, file string) (_ Executable, ok bool) {
	executable := Executable{Path: filepath.Join(folder, file), Target: filepath.Join(resolvedFolder, file), folder: resolvedFolder}
	if executable.Kind, executable.Name, ok = parseFileName(file); !ok {
		return executable, false
	}
	if executable.Kind == Script {
		executable.Kind = KindSource
		executable.IsScript = true
	}
	info, err := os.Lstat(executable.Target)
	if err != nil {
		return executable, false
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		executable.Target = resolve(executable.Target)
		if info, err = os.Stat(executable.Target); err != nil {
			executable.Problem = executable.Title() + " is a link that leads nowhere"
			return executable, true
		}
	}
	if runtime.GOOS != "windows" && info.Mode()&0o111 == 0 {
		executable.Problem = executable.Title() + " is not executable (chmod +x makes it so)"
	}
	executable.Stamp, err = stampOf(executable.Target)
	return executable, err == nil && info.Mode().IsRegular()
}

// resolve returns a path free of links, or failing that the path itself.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return filepath.Clean(path)
}
