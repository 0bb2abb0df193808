//go:build unix

// Package release_test installs spectool in both documented ways, from the last
// commit, and runs every command and plugin outside the checkout.
package release_test

import (
	"archive/zip"
	"debug/buildinfo"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

func run(t *testing.T, folder string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), args[0], args[1:]...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func freshClone(t *testing.T) (clone, commit string) {
	t.Helper()
	git := testenv.Program(t, "git")
	checkout := testenv.Checkout(t)
	if _, err := os.Stat(filepath.Join(checkout, ".git")); err != nil {
		testenv.Absent(t, "a git checkout")
	}
	clone = t.TempDir()
	run(t, clone, git, "clone", "--quiet", "file://"+checkout, ".")
	return clone, run(t, clone, git, "rev-parse", "HEAD")
}

func unpack(t *testing.T, archive string) (folder string) {
	t.Helper()
	folder = t.TempDir()
	if filepath.Ext(archive) != ".zip" {
		run(t, folder, "tar", "-xzf", archive)
		return folder
	}
	files, err := zip.OpenReader(archive)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = files.Close() }()
	if err := os.CopyFS(folder, files); err != nil {
		t.Fatal(err)
	}
	return folder
}

// checkLicenses requires a licence for each module that the executables themselves say they hold.
func checkLicenses(t *testing.T, folder string) {
	t.Helper()
	licenses, err := os.ReadFile(filepath.Join(folder, "THIRD_PARTY_LICENSES.txt"))
	executables, _ := filepath.Glob(filepath.Join(folder, "spectool*"))
	if err != nil || len(executables) == 0 {
		t.Fatalf("the executables are %v; %v", executables, err)
	}
	for _, executable := range executables {
		build, err := buildinfo.ReadFile(executable)
		if err != nil || len(build.Deps) == 0 {
			t.Fatalf("%s names no modules: %v", executable, err)
		}
		for _, module := range build.Deps {
			if !strings.Contains(string(licenses), "\n======== "+module.Path+"@"+module.Version+"\n") {
				t.Errorf("%s holds %s, whose licence is missing", filepath.Base(executable), module.Path)
			}
		}
	}
}

func TestInstallFromAClone(t *testing.T) {
	testenv.Slow(t, "builds everything afresh")
	testenv.Program(t, "dot")
	clone, commit := freshClone(t)
	readme, err := os.ReadFile(filepath.Join(clone, "README.md"))
	_, rest, found := strings.Cut(string(readme), "\ngo install ")
	if err != nil || !found {
		t.Fatalf("the README has no install command (%v)", err)
	}
	packages, _, _ := strings.Cut(rest, "\n")
	folder := t.TempDir()
	// Go's default is to record the commit, which a machine's GOFLAGS may turn off.
	run(t, clone, "env", "GOBIN="+folder, "GOFLAGS=-buildvcs=auto", "sh", "-c", "go install "+packages)
	checkInstalled(t, folder, clone, commit)
}

func TestInstallFromAReleaseArchive(t *testing.T) {
	testenv.Slow(t, "builds for six platforms")
	goreleaser := testenv.Program(t, "goreleaser")
	clone, commit := freshClone(t)
	run(t, clone, goreleaser, "release", "--snapshot", "--clean")
	tars, _ := filepath.Glob(filepath.Join(clone, "dist", "*.tar.gz"))
	zips, _ := filepath.Glob(filepath.Join(clone, "dist", "*.zip"))
	own, _ := filepath.Glob(filepath.Join(clone, "dist", "*_"+runtime.GOOS+"_"+runtime.GOARCH+".tar.gz"))
	if len(tars) != 4 || len(zips) != 2 || len(own) != 1 {
		t.Fatalf("the archives are %v and %v", tars, zips)
	}
	for _, archive := range append(tars, zips...) {
		checkLicenses(t, unpack(t, archive))
	}
	if _, err := os.Stat(filepath.Join(unpack(t, zips[0]), "spectool-renderer-html.exe")); err != nil {
		t.Error(err)
	}
	folder := unpack(t, own[0])
	for _, file := range []string{"LICENSE", "completions/spectool.bash", "completions/_spectool", "man/man1/spectool-deps.1"} {
		if _, err := os.Stat(filepath.Join(folder, file)); err != nil {
			t.Error(err)
		}
	}
	checkInstalled(t, folder, clone, commit)
}
