package discovery

import (
	"os"
	"path/filepath"
	"slices"
	"time"
)

// settleTime outlasts the coarsest clock of a file system. A folder modified
// more recently could change again and keep its stamp.
const settleTime = 2 * time.Second

type searchFolder struct {
	path                 string
	personal, onlyInPath bool
}

// searchFolders is in order of precedence.
func searchFolders() []searchFolder {
	var folders []searchFolder
	onlyInPath := false
	add := func(path string, personal bool) {
		if !filepath.IsAbs(path) {
			return
		}
		path = filepath.Clean(path)
		if index := slices.IndexFunc(folders, func(known searchFolder) bool { return known.path == path }); index >= 0 {
			folders[index].personal = folders[index].personal || personal
		} else {
			folders = append(folders, searchFolder{path, personal, onlyInPath})
		}
	}
	for _, entry := range filepath.SplitList(os.Getenv("SPECTOOL_PLUGIN_PATH")) {
		if path, err := filepath.Abs(entry); err == nil && entry != "" {
			add(path, false)
		}
	}
	if config, err := os.UserConfigDir(); err == nil {
		add(filepath.Join(config, "spectool", "plugins"), true)
	}
	if self, err := os.Executable(); err == nil {
		add(filepath.Dir(self), true)
	}
	onlyInPath = true
	for _, entry := range filepath.SplitList(os.Getenv("PATH")) {
		add(entry, false)
	}
	return folders
}

// Search returns the files with a plugin's name, in order of precedence.
func Search(cache *Cache) []Executable {
	var found []Executable
	for _, folder := range searchFolders() {
		files := pluginFiles(cache, folder.path)
		if len(files) == 0 {
			continue
		}
		resolved := resolve(folder.path)
		for _, file := range files {
			if executable, ok := inspect(folder.path, resolved, file); ok {
				executable.personal = folder.personal
				executable.onlyInPath = folder.onlyInPath
				found = append(found, executable)
			}
		}
	}
	return found
}

// pluginFiles costs one stat for a folder that has not changed.
func pluginFiles(cache *Cache, path string) []string {
	stamp, err := stampOf(path)
	if err != nil {
		return nil
	}
	if known, ok := cache.listing(path); ok && known.Stamp == stamp {
		return known.Files
	}
	settled := time.Since(time.Unix(0, stamp.Modified)).Abs() > settleTime
	// The final dot makes opening fail for a pipe, where it would block.
	folder, err := os.Open(path + string(filepath.Separator) + ".")
	if err != nil {
		return nil
	}
	defer func() { _ = folder.Close() }()
	names, err := folder.Readdirnames(-1)
	var files []string
	for _, name := range names {
		if _, _, ok := parseFileName(name); ok {
			files = append(files, name)
		}
	}
	slices.Sort(files)
	if err == nil && settled {
		cache.setListing(path, listing{Stamp: stamp, Files: files}, len(names))
	}
	return files
}
