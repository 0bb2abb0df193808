package code_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

// repository makes a repository of the files, with nothing added, and returns a way to run git there.
func repository(t *testing.T, files map[string]string, initOptions ...string) (root string, git func(args ...string) string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil && os.Getenv("SPECTOOL_TEST_ALL") == "" {
		t.Skip("git is not installed")
	}
	root = fixture.Project(t, files)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(root, "user.gitconfig"))
	t.Setenv("XDG_CONFIG_HOME", filepath.Join(root, "settings"))
	git = func(args ...string) string {
		t.Helper()
		args = append([]string{"-C", root, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)
		printed, err := exec.CommandContext(t.Context(), "git", args...).CombinedOutput()
		if err != nil {
			t.Fatalf("git %q: %v\n%s", args, err, printed)
		}
		return string(printed)
	}
	git(append([]string{"init", "-q"}, initOptions...)...)
	return root, git
}

func scan(t *testing.T, root string) *sdk.LoadReply {
	t.Helper()
	return load(t, &sdk.LoadRequest{Root: root, Want: sdk.ContentCode})
}

func TestRulesAboveTheProjectApply(t *testing.T) {
	root, git := repository(t, map[string]string{
		".gitignore": "generated/\n/app/old.js\n/top.js\nscratch/\n", "settings/git/ignore": "mine.js\n",
		"app/main.js": "", "app/top.js": "", "app/old.js": "", "app/mine.js": "", "app/local.js": "", "app/generated/client.js": "",
		"scratch/try.js": "",
	})
	if err := os.WriteFile(filepath.Join(root, ".git/info/exclude"), []byte("local.js\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	got := fixture.IDs(scan(t, filepath.Join(root, "app")))
	fixture.Equal(t, got, "main.js", "top.js")
	fixture.Equal(t, got, strings.Fields(git("-C", "app", "ls-files", "--others", "--exclude-standard"))...)
	// Whoever asks about an ignored folder means its files.
	fixture.Equal(t, fixture.IDs(scan(t, filepath.Join(root, "scratch"))), "try.js")
}

func TestTrackedFilesAreNeverIgnored(t *testing.T) {
	for name, form := range map[string]struct{ init, update []string }{
		"version 2": {}, "version 4": {update: []string{"--index-version", "4"}}, "split": {update: []string{"--split-index"}},
		"extended flags": {update: []string{"--skip-worktree", "kept.gen.js"}}, "SHA-256": {init: []string{"--object-format=sha256"}},
	} {
		t.Run(name, func(t *testing.T) {
			root, git := repository(t, map[string]string{
				".gitignore": "*.gen.js\nlib/\n", "kept.gen.js": "", "other.gen.js": "", "lib/deep/kept.js": "", "lib/deep/other.js": "",
			}, form.init...)
			git("add", "-f", "kept.gen.js", "lib/deep/kept.js")
			git(append([]string{"update-index"}, form.update...)...)
			fixture.Equal(t, fixture.IDs(scan(t, root)), "kept.gen.js", "lib/deep/kept.js")
		})
	}
}

func TestADamagedIndexIsReported(t *testing.T) {
	root, _ := repository(t, map[string]string{".gitignore": "a.js", "a.js": "", "b.js": ""})
	if err := os.WriteFile(filepath.Join(root, ".git/index"), []byte("DIRC"), 0o644); err != nil {
		t.Fatal(err)
	}
	fixture.Equal(t, strings.Split(listing(scan(t, root)), "\n"), "b.js", `warning unreadable-git-index :0 "" unread`, "")
}

func TestWorktreesAndInnerRepositories(t *testing.T) {
	root, git := repository(t, map[string]string{".gitignore": "*.gen.js", "main.js": "", "inner/own.gen.js": ""})
	git("add", ".gitignore", "main.js")
	git("commit", "-qm", "Start")
	git("worktree", "add", "-q", "trees/second")
	git("init", "-q", "inner")
	fixture.Equal(t, fixture.IDs(scan(t, root)), "inner/own.gen.js", "main.js")
	fixture.Equal(t, fixture.IDs(scan(t, filepath.Join(root, "trees/second"))), "main.js")
}

func TestASubmoduleThatIsNotCheckedOutIsUnread(t *testing.T) {
	root := fixture.Project(t, map[string]string{
		".gitmodules": "[submodule \"a\"]\n\tpath = app/absent\n[submodule \"b\"]\n\tpath = app/present\n", "app/present/a.js": "",
	})
	if err := os.Mkdir(filepath.Join(root, "app/absent"), 0o755); err != nil {
		t.Fatal(err)
	}
	for folder, want := range map[string]string{".": "app/absent", "app": "absent"} {
		problems := scan(t, filepath.Join(root, folder)).Diagnostics
		if !slices.ContainsFunc(problems, func(problem sdk.Diagnostic) bool { return problem.Unread && problem.File == want }) ||
			len(problems) != 1 {
			t.Errorf("from %s: %+v", folder, problems)
		}
	}
}

func TestExcludesOfAnIncludedConfigApply(t *testing.T) {
	root, git := repository(t, map[string]string{
		"mine.ignore": "gen/\n", "more.config": "[core]\n\texcludesFile = mine.ignore\n", "gen/a.js": "", "main.js": "",
	}, "--initial-branch=work")
	git("config", "includeIf.onbranch:work.path", "../more.config")
	fixture.Equal(t, fixture.IDs(scan(t, root)), "main.js")
}

func TestGitRunsNothingOfTheProject(t *testing.T) {
	root, git := repository(t, map[string]string{".gitignore": "*.js", "a.js": ""})
	git("add", "-f", "a.js")
	git("config", "core.fsmonitor", "echo > ran.txt; false")
	fixture.Equal(t, fixture.IDs(scan(t, root)), "a.js")
	if _, err := os.Stat(filepath.Join(root, "ran.txt")); err == nil {
		t.Error("the file monitor was run")
	}
}

func TestIgnoreRulesApplyWithoutGit(t *testing.T) {
	root, git := repository(t, map[string]string{".gitignore": "a.js", "a.js": "", "b.js": ""})
	git("add", "b.js")
	t.Setenv("PATH", "")
	fixture.Equal(t, strings.Split(listing(scan(t, root)), "\n"), "b.js", `note unreadable-git-index :0 ""`, "")
}
