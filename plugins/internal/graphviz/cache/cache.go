// Package cache decides where go-graphviz keeps its compiled code.
//
// go-graphviz compiles Graphviz in its own init, which takes about a second. It keeps
// the result in the temporary folder, where on a shared machine anyone could have put
// it, and it panics if that is damaged or cannot be written. So this package's init
// points the temporary folder at a cache of the user's own that is known to work, or
// else at no cache. It runs first because Go starts packages in the order of their
// paths, and go-graphviz must wait for wazero, whose path is later than ours. For that
// to hold, it imports only packages that wazero needs too.
package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// folderVariable gives a child process the folder that its parent chose.
	folderVariable = "SPECTOOL_GRAPHVIZ_FOLDER"
	buildingPrefix = "building-"
)

var (
	folder   string
	previous = map[string]*string{"TMPDIR": nil, "TMP": nil}
)

func init() {
	if folder = os.Getenv(folderVariable); folder == "" {
		folder = choose()
	}
	for name := range previous {
		if value, isSet := os.LookupEnv(name); isSet {
			previous[name] = &value
		}
		_ = os.Setenv(name, folder)
	}
}

// Release gives the process its temporary folder back, once go-graphviz has started.
func Release() {
	for name, value := range previous {
		if value == nil {
			_ = os.Unsetenv(name)
		} else {
			_ = os.Setenv(name, *value)
		}
	}
}

// IsChild reports whether this process was started with [ChildEnvironment].
func IsChild() bool { return os.Getenv(folderVariable) != "" }

// ChildEnvironment is for another run of this program that shares its cache.
func ChildEnvironment() []string { return environment(folder) }

func environment(folder string) []string { return append(os.Environ(), folderVariable+"="+folder) }

// choose returns a cache that works. Each is named by the digest of its files, so
// damage shows, and is complete before it gets that name, so runs at once do not clash.
func choose() string {
	const none = os.DevNull
	home, err := os.UserCacheDir()
	if home = filepath.Join(home, "spectool", "graphviz"); err != nil || os.MkdirAll(home, 0o700) != nil {
		return none
	}
	entries, _ := os.ReadDir(home)
	for _, entry := range entries {
		path := filepath.Join(home, entry.Name())
		if entry.Name() == digest(path) && starts(path) {
			return path
		}
		if info, err := entry.Info(); err == nil && (!strings.HasPrefix(entry.Name(), buildingPrefix) || time.Since(info.ModTime()) > time.Hour) {
			_ = os.RemoveAll(path)
		}
	}
	building, err := os.MkdirTemp(home, buildingPrefix)
	if err != nil {
		return none
	}
	defer func() { _ = os.RemoveAll(building) }()
	if !starts(building) {
		return none
	}
	name := digest(building)
	path := filepath.Join(home, name)
	if name == "" || os.Rename(building, path) != nil && digest(path) != name {
		return none
	}
	return path
}

// starts runs this program with a cache, which fills one that is empty. The child has nothing to draw, so it ends at once.
func starts(cache string) bool {
	program, err := os.Executable()
	if err != nil {
		return false
	}
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return false
	}
	defer func() { _ = null.Close() }()
	child, err := os.StartProcess(program, []string{program}, &os.ProcAttr{Env: environment(cache), Files: []*os.File{null, null, null}})
	if err != nil {
		return false
	}
	state, err := child.Wait()
	return err == nil && state.Success()
}

// digest returns "" for a folder that has no file or cannot be read.
func digest(folder string) string {
	sum := sha256.New()
	count := 0
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		sum.Write([]byte(path[len(folder):]))
		sum.Write(content)
		count++
		return err
	})
	if err != nil || count == 0 {
		return ""
	}
	return hex.EncodeToString(sum.Sum(nil)[:16])
}
