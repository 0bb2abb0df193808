//go:build unix

package discovery

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/spectool/spectool/sdk"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newHome returns an empty home folder, with nothing to search.
func newHome(t *testing.T) string {
	t.Helper()
	home := resolve(t.TempDir())
	t.Setenv("HOME", home)
	for _, name := range []string{"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "SPECTOOL_PLUGIN_PATH", "PATH"} {
		t.Setenv(name, "")
	}
	return home
}

func touch(t *testing.T, folder string, files ...string) string {
	t.Helper()
	must(t, os.MkdirAll(folder, 0o755))
	for _, file := range files {
		must(t, os.WriteFile(filepath.Join(folder, file), nil, 0o755))
	}
	return folder
}

func configFolder(t *testing.T) string {
	t.Helper()
	config, err := os.UserConfigDir()
	must(t, err)
	return filepath.Join(config, "spectool", "plugins")
}

func expectNames(t *testing.T, found []Executable, want ...string) {
	t.Helper()
	var names []string
	for _, executable := range found {
		names = append(names, executable.Name)
	}
	if !slices.Equal(names, want) {
		t.Errorf("found %q, want %q", names, want)
	}
}

func TestSearchOrderAndNames(t *testing.T) {
	home := newHome(t)
	t.Chdir(touch(t, home+"/work", "spectool-source-relative"))
	must(t, syscall.Mkfifo(home+"/pipe", 0o600))
	touch(t, home+"/bin/spectool-source-folder")
	touch(t, home+"/bin", "spectool-renderer-a", "spectool", "spectool-source-", "spectool-source-B",
		"spectool-source-a.bak", "spectool-other-a")
	touch(t, configFolder(t), "spectool-source-m")
	t.Setenv("SPECTOOL_PLUGIN_PATH", ":"+touch(t, home+"/extra", "spectool-source-z", "spectool-source-y-2"))
	t.Setenv("PATH", strings.Join([]string{".", "", "../work", home + "/pipe", home + "/absent", home + "/bin", home + "/bin/"}, ":"))
	expectNames(t, Search(&Cache{}), "y-2", "z", "m", "a")
}

func TestListingsAreCachedAndNeverStale(t *testing.T) {
	bin := touch(t, newHome(t)+"/bin", "spectool-source-a")
	for index := range largeFolder {
		touch(t, bin, strconv.Itoa(index))
	}
	t.Setenv("PATH", bin)
	search := func() []Executable {
		var cache Cache
		defer cache.Save()
		return Search(&cache)
	}
	search()
	if _, cached := new(Cache).listing(bin); cached {
		t.Error("cached a folder that could still change within its clock's tick")
	}
	past := time.Now().Add(-time.Hour)
	must(t, os.Chtimes(bin, past, past))
	search()
	if _, cached := new(Cache).listing(bin); !cached {
		t.Error("a large, settled folder was not cached")
	}
	expectNames(t, search(), "a")
	touch(t, bin, "spectool-source-b")
	expectNames(t, search(), "a", "b")
}

func TestRecords(t *testing.T) {
	bin := touch(t, newHome(t), "spectool-source-a", "spectool-source-b")
	t.Setenv("PATH", bin)
	path, err := cachePath()
	must(t, err)
	touch(t, filepath.Dir(path))
	must(t, os.WriteFile(path, []byte(`{"Plugins": [rubbish`), 0o600))

	// Two runs at once each keep what the other saved.
	var runs [2]Cache
	found := Search(&runs[0])
	for index := range runs {
		runs[index].SetRecord(found[index], Record{Description: Description{Source: sdk.SourceInfo{Name: found[index].Name}}})
	}
	runs[0].Save()
	runs[1].Save()
	for _, executable := range found {
		if record, known := new(Cache).Record(executable); !known || record.Description.Source.Name != executable.Name {
			t.Errorf("record of %s = %+v, %v", executable.Name, record, known)
		}
	}
	must(t, os.WriteFile(found[0].Path, []byte("new"), 0o755))
	if _, known := new(Cache).Record(Search(&Cache{})[0]); known {
		t.Error("the record of a replaced file was used")
	}

	failure := Record{Problem: "hung", RetryAt: time.Now().Unix() + 60, Seconds: 5}
	if failure.Due(5) || !failure.Due(6) || !(Record{Problem: "hung", Seconds: 5}).Due(5) {
		t.Error("a failure must stand until its time is up or the limit is raised")
	}
}

func TestFence(t *testing.T) {
	home := newHome(t)
	project := home + "/project"
	touch(t, project+"/bin", "spectool-source-inside")
	touch(t, home+"/project-two", "spectool-source-sibling")
	touch(t, home+"/outside", "spectool-source-via-project")
	touch(t, configFolder(t), "spectool-source-personal")
	must(t, os.Symlink(project+"/bin/spectool-source-inside", configFolder(t)+"/spectool-source-linked"))
	must(t, os.Symlink(project, home+"/alias"))
	must(t, os.Symlink(home+"/outside", project+"/tools"))
	t.Setenv("PATH", strings.Join([]string{project + "/bin", home + "/alias/bin", project + "/tools", ".", home + "/project-two"}, ":"))

	for _, folder := range []string{project, home, "/"} {
		var fence Fence
		if !fence.Add(folder) || fence.Add(folder+"/") {
			t.Error("Add must report a project as new just once")
		}
		allowed := slices.DeleteFunc(Search(&Cache{}), fence.Bars)
		if folder != project {
			expectNames(t, allowed, "linked", "personal")
			continue
		}
		expectNames(t, allowed, "personal", "sibling")
		if got := fence.SearchPath(); got != home+"/project-two" {
			t.Errorf("a plugin's PATH = %q", got)
		}
	}
	var fence Fence
	fence.Add(home + "/alias")
	expectNames(t, slices.DeleteFunc(Search(&Cache{}), fence.Bars), "personal", "sibling")
}

func TestFenceFindsTheProjectAroundAFolder(t *testing.T) {
	for marker, want := range map[string][]string{
		"":                      {"chosen", "in-path", "outside"},
		".git":                  {"outside"},
		"specs/001-a/Readme.md": {"outside"},
		"learned.txt":           {"outside"},
	} {
		home := newHome(t)
		project := home + "/work/project"
		touch(t, home, ".git")
		if touch(t, project+"/specs/001-a"); marker != "" {
			touch(t, project, marker)
		}
		t.Setenv("SPECTOOL_PLUGIN_PATH", touch(t, project+"/tools", "spectool-source-chosen"))
		t.Setenv("PATH", touch(t, project+"/bin", "spectool-script-in-path")+":"+touch(t, home+"/work/bin", "spectool-source-outside"))
		allowed := func(working string) []Executable {
			fence := Fence{Markers: []string{"specs/[0-9]*/README.md"}}
			fence.Add(working)
			fence.Learn([]string{"learned.txt"})
			return slices.DeleteFunc(Search(&Cache{}), fence.Bars)
		}
		expectNames(t, allowed(project+"/app/deep"), want...)

		// From elsewhere, only a project with specs is known for one, and only PATH can name it by accident.
		if want = []string{"chosen", "in-path", "outside"}; strings.HasPrefix(marker, "specs") {
			want = []string{"chosen", "outside"}
		}
		expectNames(t, allowed(home+"/elsewhere"), want...)
	}
}
