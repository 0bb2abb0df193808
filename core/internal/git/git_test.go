package git

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spectool/spectool/core/internal/git/gittest"
)

func open(t *testing.T, folder ...string) *Repository {
	t.Helper()
	repository, err := Open(t.Context(), filepath.Join(folder...))
	if err != nil {
		t.Fatal(err)
	}
	return repository
}

func wantChanged(t *testing.T, repository *Repository, since string, want ...string) Changes {
	t.Helper()
	changes, err := repository.Changed(t.Context(), since)
	if err != nil || !slices.Equal(changes.Files, want) {
		t.Fatalf("since %s: got %q, %v; want %q", since, changes.Files, err, want)
	}
	return changes
}

func wantError(t *testing.T, err, kind error) {
	t.Helper()
	if _, isOurs := errors.AsType[*Error](err); !isOurs || !errors.Is(err, kind) {
		t.Fatalf("got %v, want %v", err, kind)
	}
}

func paths(entries []Entry) []string {
	var all []string
	for _, entry := range entries {
		all = append(all, entry.Path)
	}
	return all
}

func TestAbsentDiffersFromCouldNotLook(t *testing.T) {
	project := gittest.New(t)
	outside := filepath.Dir(project.Root)
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(outside))
	_, err := Open(t.Context(), outside)
	wantError(t, err, ErrNoRepository)

	if err := os.WriteFile(filepath.Join(outside, ".git"), []byte("gitdir: /no/such/folder\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	_, err = Open(t.Context(), outside)
	wantError(t, err, ErrFailed)

	t.Setenv("PATH", outside)
	_, err = Open(t.Context(), project.Root)
	wantError(t, err, ErrNotInstalled)
}

func TestCallersConfigIsKept(t *testing.T) {
	project := gittest.New(t)
	project.Commit("first", "a.go")
	project.Write("a.go", "edited")
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	_, err := Open(t.Context(), project.Root)
	wantError(t, err, ErrOwnership)

	t.Setenv("GIT_CONFIG_COUNT", "1")
	t.Setenv("GIT_CONFIG_KEY_0", "safe.directory")
	t.Setenv("GIT_CONFIG_VALUE_0", project.Root)
	wantChanged(t, open(t, project.Root), "HEAD", "a.go")
}

func TestHookInLinkedWorktree(t *testing.T) {
	project := gittest.New(t)
	other := gittest.New(t)
	project.Commit("first", "app/a.go", "app/b.go", "top.go")
	othersHead := other.Commit("first", "c.go")
	project.Git("worktree", "add", "--quiet", "linked")
	project.Write("linked/app/a.go", "edited")
	wantChanged(t, open(t, project.Root), "HEAD")

	linked := filepath.Join(project.Root, "linked")
	t.Setenv("GIT_DIR", filepath.Join(project.Root, ".git", "worktrees", "linked"))
	t.Setenv("GIT_INDEX_FILE", filepath.Join(project.Root, ".git", "worktrees", "linked", "index"))
	for _, folder := range []string{linked, filepath.Join(linked, "app")} {
		t.Chdir(folder)
		repository := open(t, linked, "app")
		if repository.Root != linked || repository.Prefix != "app/" {
			t.Errorf("from %s: root %q, prefix %q", folder, repository.Root, repository.Prefix)
		}
		wantChanged(t, repository, "HEAD", "a.go")
		if head := open(t, other.Root).Head; head != othersHead {
			t.Errorf("another repository is at %s, not at its own %s", head, othersHead)
		}
	}
}

func TestWorkTreeApartFromItsRepository(t *testing.T) {
	project := gittest.New(t)
	project.Commit("first", "app/a.go", "app/b.go")
	project.Write("app/b.go", "edited")
	t.Chdir(filepath.Dir(project.Root))
	if err := os.Rename(filepath.Join(project.Root, ".git"), "store"); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GIT_DIR", "store")
	t.Setenv("GIT_WORK_TREE", filepath.Base(project.Root))
	wantChanged(t, open(t, project.Root, "app"), "HEAD", "b.go")
}

func TestChangedSinceRefsAndRanges(t *testing.T) {
	t.Parallel()
	project := gittest.New(t)
	project.Write(".gitignore", "generated/\n")
	project.Commit("first", "app/kept.go", "app/moved.go", "app/deleted.go", "top.go")
	project.Git("checkout", "--quiet", "-b", "work")
	project.Git("mv", "app/moved.go", "app/né w.go")
	project.Commit("work", "top.go")
	project.Git("checkout", "--quiet", "main")
	project.Commit("main moves on", "app/main.go")
	project.Git("checkout", "--quiet", "work")
	project.Write("app/untracked.go", "")
	project.Write("app/generated/ignored.go", "")
	if err := os.Remove(filepath.Join(project.Root, "app/deleted.go")); err != nil {
		t.Fatal(err)
	}
	repository := open(t, project.Root, "app")
	wantChanged(t, repository, "main", "deleted.go", "moved.go", "né w.go", "untracked.go")
	for _, since := range []string{"main...work", "main..work", "main..."} {
		wantChanged(t, repository, since, "moved.go", "né w.go")
	}
	for _, since := range []string{"nope", "main...nope", "--output=x", "^main", "HEAD~9", "@{upstream}"} {
		_, err := repository.Changed(t.Context(), since)
		wantError(t, err, ErrUnknownRef)
	}
	files, err := repository.Files(t.Context())
	if want := []string{"kept.go", "né w.go", "untracked.go"}; err != nil || !slices.Equal(paths(files), want) {
		t.Errorf("files are %q, %v", paths(files), err)
	}
	for _, to := range []string{"work", ""} {
		if renames, err := repository.Renames(t.Context(), "main", to); err != nil || !slices.Equal(renames, []Rename{{"moved.go", "né w.go"}}) {
			t.Errorf("renames to %q are %q, %v", to, renames, err)
		}
	}
}

func TestSubmodules(t *testing.T) {
	t.Parallel()
	project := gittest.New(t)
	library := gittest.New(t)
	library.Commit("first", "a.go", "b.go")
	project.Commit("first", "main.go")
	project.Git("submodule", "--quiet", "add", library.Root, "lib")
	project.Commit("add the library")
	wantChanged(t, open(t, project.Root), "HEAD")
	wantChanged(t, open(t, project.Root), "HEAD~1", ".gitmodules", "lib/a.go", "lib/b.go")

	project.Write("lib/a.go", "edited")
	wantChanged(t, open(t, project.Root), "HEAD", "lib/a.go")
	wantChanged(t, open(t, project.Root, "lib"), "HEAD", "a.go")

	project.Git("-C", "lib", "commit", "--quiet", "--all", "--message", "edit")
	project.Commit("move the library on")
	wantChanged(t, open(t, project.Root), "HEAD~1..HEAD", "lib/a.go")

	without := open(t, project.Clone().Root)
	wantChanged(t, without, "HEAD")
	if changes := wantChanged(t, without, "HEAD~1", "lib"); !slices.Equal(changes.Unread, []string{"lib"}) {
		t.Errorf("unread is %q", changes.Unread)
	}
}

func TestShallowAndPartialClones(t *testing.T) {
	t.Parallel()
	project := gittest.New(t)
	ctx := t.Context()
	first := project.Commit("first", "a.go", "b.go")
	project.Commit("second", "a.go")

	shallow := open(t, project.Clone("--depth=1").Root)
	_, err := shallow.Changed(ctx, "HEAD~1")
	wantError(t, err, ErrHistoryMissing)
	_, err = shallow.Before(ctx, gittest.Start)
	wantError(t, err, ErrHistoryMissing)
	if log, err := shallow.Log(ctx, shallow.Head, 9); err != nil || len(log) != 1 || len(log[0].Files) != 0 {
		t.Errorf("the log is %v, %v", log, err)
	}

	blobless := open(t, project.Clone("--filter=blob:none").Root)
	wantChanged(t, blobless, "HEAD~1", "a.go")
	entries, _ := blobless.Tree(ctx, first)
	wantError(t, blobless.Blobs(ctx, entries, func(Entry, int64, io.Reader) error { return nil }), ErrHistoryMissing)

	treeless := open(t, project.Clone("--filter=tree:0").Root)
	_, err = treeless.Changed(ctx, "HEAD~1")
	wantError(t, err, ErrHistoryMissing)
	_, err = treeless.Tree(ctx, first)
	wantError(t, err, ErrHistoryMissing)
	_, err = treeless.Log(ctx, treeless.Head, 9)
	wantError(t, err, ErrHistoryMissing)
}

func TestNoCommits(t *testing.T) {
	t.Parallel()
	project := gittest.New(t)
	ctx := t.Context()
	project.Write("staged.go", "")
	project.Git("add", ".")
	project.Write("untracked.go", "")
	repository := open(t, project.Root)
	wantChanged(t, repository, "HEAD", "staged.go", "untracked.go")
	_, err := repository.Resolve(ctx, "main")
	wantError(t, err, ErrUnknownRef)
	_, err = repository.Before(ctx, gittest.Start)
	wantError(t, err, ErrTooEarly)
	if log, err := repository.Log(ctx, repository.Head, 9); repository.Head != "" || log != nil || err != nil {
		t.Errorf("head %q, log %v, %v", repository.Head, log, err)
	}
}

func TestHistory(t *testing.T) {
	t.Parallel()
	project := gittest.New(t)
	ctx := t.Context()
	first := project.Commit("first", "app/A", "app/specs/[x].md")
	second := project.Commit("elsewhere", "top.go")
	project.Git("rm", "--quiet", "app/A")
	third := project.Commit("third\n\nwith a body", "app/b.go")
	repository := open(t, project.Root, "app")

	log, err := repository.Log(ctx, repository.Head, 2)
	want := []Commit{
		{third, []string{second}, gittest.Start.AddDate(0, 0, 2), "third", "with a body",
			[]FileChange{{"A", false, true}, {"b.go", true, false}}},
		{second, []string{first}, gittest.Start.AddDate(0, 0, 1), "elsewhere", "", nil},
	}
	if err != nil || !reflect.DeepEqual(log, want) {
		t.Errorf("the log is %v, %v", log, err)
	}
	if id, err := repository.Before(ctx, gittest.Start.Add(36*time.Hour)); id != second {
		t.Errorf("before the third is %s, %v", id, err)
	}
	entries, err := repository.Tree(ctx, first)
	if err != nil || !slices.Equal(paths(entries), []string{"A", "specs/[x].md"}) || entries[0].Mode != ModeFile {
		t.Fatalf("the tree is %v, %v", entries, err)
	}
	var starts []string
	err = repository.Blobs(ctx, entries, func(_ Entry, _ int64, content io.Reader) error {
		start, err := io.ReadAll(io.LimitReader(content, 8))
		starts = append(starts, string(start))
		return err
	})
	if err != nil || !slices.Equal(starts, []string{"// app/A", "// app/s"}) {
		t.Errorf("the blobs start %q, %v", starts, err)
	}
}

func TestRunsAndWritesNothing(t *testing.T) {
	t.Parallel()
	project := gittest.New(t)
	library := gittest.New(t)
	ctx := t.Context()
	for _, one := range []*gittest.Repository{project, library} {
		one.Write(".gitattributes", "* filter=own diff=own\n")
		one.Commit("first", "touched.go", "edited.go")
	}
	project.Git("submodule", "--quiet", "add", library.Root, "lib")
	project.Commit("second")
	program := "touch '" + filepath.Join(project.Root, "ran") + "'; cat"
	for _, folder := range []string{".", "lib"} {
		project.Write(folder+"/edited.go", "// edited.go, version X\n")
		if err := os.Chtimes(filepath.Join(project.Root, folder, "touched.go"), gittest.Start, gittest.Start); err != nil {
			t.Fatal(err)
		}
		for key := range strings.FieldsSeq("filter.own.clean diff.own.textconv diff.external core.fsmonitor core.pager gpg.program") {
			project.Git("-C", folder, "config", key, program)
		}
	}
	before := modificationTimes(t, project.Root)
	repository := open(t, project.Root)
	wantChanged(t, repository, "HEAD", "edited.go", "lib/edited.go")
	_, logErr := repository.Log(ctx, repository.Head, 9)
	_, filesErr := repository.Files(ctx)
	_, renamesErr := repository.Renames(ctx, "HEAD~1", "")
	if err := errors.Join(logErr, filesErr, renamesErr); err != nil {
		t.Fatal(err)
	}
	if !maps.Equal(before, modificationTimes(t, project.Root)) {
		t.Error("a program of the project's ran, or the repository was written to")
	}
}

func modificationTimes(t *testing.T, root string) map[string]int64 {
	t.Helper()
	times := map[string]int64{}
	err := filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			times[path] = info.ModTime().UnixNano()
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return times
}

func FuzzParseLog(f *testing.F) {
	f.Add("abc 1 def\nsubject\n\nbody\n\x00\nM\x00a.go\x00D\x00b\x00def 0 \nfirst\n\x00")
	f.Fuzz(func(t *testing.T, output string) {
		for _, commit := range parseLog(output) {
			if commit.ID == "" || strings.Contains(commit.Subject, "\n") {
				t.Errorf("read %+v", commit)
			}
		}
	})
}

func TestChangesOutsideTheFolderAreListedApart(t *testing.T) {
	t.Parallel()
	project := gittest.New(t)
	project.Commit("first", "apps/web/a.go", "apps/website/b.go")
	project.Commit("second", "apps/web/a.go", "apps/website/b.go", "top.go")
	changes := wantChanged(t, open(t, project.Root, "apps/web"), "HEAD~1", "a.go")
	if want := []string{"../website/b.go", "../../top.go"}; !slices.Equal(changes.Outside, want) {
		t.Errorf("outside are %q, want %q", changes.Outside, want)
	}
}

func TestARefMaySearchTheMessages(t *testing.T) {
	t.Parallel()
	project := gittest.New(t)
	project.Commit("wait... what", "a.go")
	project.Commit("second", "b.go")
	wantChanged(t, open(t, project.Root), ":/wait... wh", "b.go")
}

func TestTheConfiguredLogEncodingIsOverruled(t *testing.T) {
	t.Parallel()
	project := gittest.New(t)
	project.Commit("first", "a.go")
	project.Git("config", "i18n.logOutputEncoding", "UTF-16")
	repository := open(t, project.Root)
	if log, err := repository.Log(t.Context(), repository.Head, 1); err != nil || len(log) != 1 || log[0].Subject != "first" {
		t.Errorf("the log is %v, %v", log, err)
	}
}

func TestAGitThatHangsIsGivenUpOn(t *testing.T) {
	sleep, err := exec.LookPath("sleep")
	if err != nil {
		t.Skip("needs sleep")
	}
	folder := t.TempDir()
	script := "#!/bin/sh\necho started >> starts\nexec " + sleep + " 600\n"
	if err := os.WriteFile(filepath.Join(folder, "git"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder)
	for range 2 {
		_, err := Open(t.Context(), folder)
		wantError(t, err, ErrTimeout)
	}
	if starts, _ := os.ReadFile(filepath.Join(folder, "starts")); string(starts) != "started\n" {
		t.Errorf("git should be waited for once, and wrote %q", starts)
	}
}

func TestIgnored(t *testing.T) {
	t.Parallel()
	project := gittest.New(t)
	project.Write(".gitignore", "build/\n")
	project.Commit("first", "app/build/a b.md", "app/specs/a.md")
	for _, want := range [][]string{nil, {"build"}} {
		got, err := open(t, project.Root, "app").Ignored(t.Context(), append([]string{"specs"}, want...))
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}
