package discovery

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"time"
)

const (
	// cacheFile changes its number whenever Record, or what it holds, gains a field.
	cacheFile = "plugins-2.json"
	// largeFolder is the number of entries from which listing a folder costs
	// more than reading its record.
	largeFolder = 100
)

// Record is the outcome of asking an executable to describe itself.
type Record struct {
	Stamp       Stamp
	Description Description `json:",omitzero"`
	// Problem says why there is no description. It stands until RetryAt, in
	// seconds since 1970, unless the plugin is allowed more than Seconds to answer.
	Problem string `json:",omitzero"`
	RetryAt int64  `json:",omitzero"`
	Seconds int    `json:",omitzero"`
}

// Due reports whether a plugin that failed deserves another try.
func (r Record) Due(seconds int) bool {
	return r.Problem != "" && (time.Now().Unix() >= r.RetryAt || seconds > r.Seconds)
}

type listing struct {
	Stamp Stamp
	Files []string `json:",omitzero"`
}

type cacheContents struct {
	Folders map[string]listing
	Plugins map[string]Record
}

// Cache remembers listings and descriptions in the user's cache folder. If that
// cannot be used, it remembers them for this run. The zero value is ready, and is
// safe for concurrent use.
type Cache struct {
	mutex sync.Mutex
	known cacheContents
	// unsaved is laid over the file as it then is, which other runs write too.
	unsaved cacheContents
}

func cachePath() (string, error) {
	folder, err := os.UserCacheDir()
	return filepath.Join(folder, "spectool", cacheFile), err
}

func emptyContents() cacheContents {
	return cacheContents{Folders: map[string]listing{}, Plugins: map[string]Record{}}
}

func readContents() cacheContents {
	path, err := cachePath()
	if err != nil {
		return emptyContents()
	}
	var contents cacheContents
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, &contents) != nil || contents.Folders == nil || contents.Plugins == nil {
		return emptyContents()
	}
	return contents
}

// lock reads the file on first use.
func (c *Cache) lock() (unlock func()) {
	c.mutex.Lock()
	if c.known.Plugins == nil {
		c.known = readContents()
		c.unsaved = emptyContents()
	}
	return c.mutex.Unlock
}

func (c *Cache) listing(folder string) (listing, bool) {
	defer c.lock()()
	known, ok := c.known.Folders[folder]
	return known, ok
}

func (c *Cache) setListing(folder string, found listing, entries int) {
	defer c.lock()()
	c.known.Folders[folder] = found
	if entries >= largeFolder {
		c.unsaved.Folders[folder] = found
	}
}

// Record returns what is known of the executable as it is now.
func (c *Cache) Record(executable Executable) (Record, bool) {
	defer c.lock()()
	record, ok := c.known.Plugins[executable.Path]
	return record, ok && record.Stamp == executable.Stamp
}

// SetRecord reports whether it changed the description or the problem.
func (c *Cache) SetRecord(executable Executable, record Record) (changed bool) {
	defer c.lock()()
	record.Stamp = executable.Stamp
	old := c.known.Plugins[executable.Path]
	if !reflect.DeepEqual(old, record) {
		c.known.Plugins[executable.Path] = record
		c.unsaved.Plugins[executable.Path] = record
	}
	return old.Problem != record.Problem || !reflect.DeepEqual(old.Description, record.Description)
}

// Save writes what is new, if anything is, and drops the records of files that
// are gone. A cache that cannot be written costs only time, so nothing is reported.
func (c *Cache) Save() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.unsaved.Folders)+len(c.unsaved.Plugins) == 0 {
		return
	}
	contents := readContents()
	merge(contents.Folders, c.unsaved.Folders)
	merge(contents.Plugins, c.unsaved.Plugins)
	_ = writeContents(contents)
}

func merge[Entry any](stored, unsaved map[string]Entry) {
	maps.Copy(stored, unsaved)
	clear(unsaved)
	maps.DeleteFunc(stored, func(path string, _ Entry) bool {
		_, err := os.Stat(path)
		return err != nil
	})
}

func writeContents(contents cacheContents) error {
	path, err := cachePath()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), cacheFile)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	if err := errors.Join(json.NewEncoder(file).Encode(contents), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
