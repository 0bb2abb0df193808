package git

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk/parallel"
)

// Scratch is a temporary repository that borrows the objects of a real one. Merges and commits are
// made in it, so the real one gains no object. It has no config, and so no merge driver or filter to run.
type Scratch struct {
	gitDir string
	git    runner
}

// NewScratch makes a scratch repository. The caller must close it.
func (r *Repository) NewScratch() (*Scratch, error) {
	folder, err := os.MkdirTemp("", "spectool-merge-")
	if err != nil {
		return nil, err
	}
	const sha256Digits = 64
	// With autocrlf, a checkout's CRLF does not pass for an edit of every line.
	config := "[core]\nrepositoryformatversion = 1\nautocrlf = input\nsafecrlf = false\nfilemode = false\nfsync = none\ncompression = 0\n"
	if len(r.Head) == sha256Digits {
		config += "[extensions]\nobjectformat = sha256\n"
	}
	files := map[string]string{
		"HEAD": "ref: refs/heads/scratch\n", "config": config,
		"objects/info/alternates": filepath.ToSlash(filepath.Join(r.commonDir(), "objects")) + "\n",
	}
	for _, name := range []string{"shallow", "info/attributes"} {
		if text, err := os.ReadFile(filepath.Join(r.commonDir(), name)); err == nil {
			files[name] = string(text)
		}
	}
	for _, name := range []string{"refs", "info", "objects/info"} {
		err = errors.Join(err, os.MkdirAll(filepath.Join(folder, name), 0o700))
	}
	for name, text := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	// The real working tree lends its .gitattributes, which may choose one of git's own drivers, such as union.
	s := &Scratch{gitDir: folder, git: newRunner(r.Root).withEnv(
		"GIT_DIR="+folder, "GIT_WORK_TREE="+r.Root, "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_PARAMETERS=",
		"GIT_CONFIG_GLOBAL="+os.DevNull, "HOME="+folder, "XDG_CONFIG_HOME="+folder,
	)}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close removes the scratch repository.
func (s *Scratch) Close() { _ = os.RemoveAll(s.gitDir) }

// View returns a folder of the real repository as one that also has the scratch commits.
func (s *Scratch) View(folder *Repository) *Repository {
	view := *folder
	view.git = runner{folder.git.folder, s.git.env}
	return &view
}

// CommitEdits makes a commit of a checkout's HEAD and some of its files as they are on disk.
func (s *Scratch) CommitEdits(ctx context.Context, checkout *Repository, paths []string) (string, error) {
	index, err := os.MkdirTemp(s.gitDir, "index")
	if err != nil {
		return "", err
	}
	git := runner{checkout.Root, s.git.env}.withEnv("GIT_WORK_TREE="+checkout.Root, "GIT_INDEX_FILE="+filepath.Join(index, "index"))
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		git = git.withEnv("GIT_"+role+"_NAME=spectool", "GIT_"+role+"_EMAIL=spectool")
	}
	if _, err := git.run(ctx, "read-tree", checkout.Head); err != nil {
		return "", err
	}
	input := strings.NewReader(strings.Join(paths, "\x00"))
	if _, err := git.runWithInput(ctx, input, "update-index", "--add", "--remove", "--replace", "-z", "--stdin"); err != nil {
		return "", err
	}
	tree, err := git.run(ctx, "write-tree", "--missing-ok")
	if err != nil {
		return "", err
	}
	commit, err := git.run(ctx, "commit-tree", "-p", checkout.Head, "-m", "uncommitted edits", strings.TrimSpace(tree))
	return strings.TrimSpace(commit), err
}

// Merge is the outcome of git's merge of two commits.
type Merge struct {
	Clean bool
	// Conflicts are the paths that could not be merged, from the root.
	Conflicts []string
	// AddsNothing says that the first commit already has every change of the second.
	AddsNothing bool
}

// Merges merges each pair. If some cannot be tried, it returns the others and the first reason.
func (s *Scratch) Merges(ctx context.Context, pairs []Pair) (map[Pair]Merge, error) {
	const fewest = 3 // Another process costs as much as a merge or two.
	shares := slices.Collect(slices.Chunk(pairs, max(fewest, 1+(len(pairs)-1)/runtime.GOMAXPROCS(0))))
	found := make([]map[Pair]Merge, len(shares))
	errs := make([]error, len(shares))
	err := parallel.Each(ctx, len(shares), func(_ *struct{}, i int) { found[i], errs[i] = s.mergeInTurn(ctx, shares[i]) })
	merges := map[Pair]Merge{}
	for _, some := range found {
		maps.Copy(merges, some)
	}
	return merges, cmp.Or(err, cmp.Or(errs...))
}

// mergeInTurn uses one process, unless a merge stops it.
func (s *Scratch) mergeInTurn(ctx context.Context, pairs []Pair) (map[Pair]Merge, error) {
	const maxFailures = 20
	merges := map[Pair]Merge{}
	trees, firstErr := s.treesOf(ctx, pairs)
	for failures := 0; len(pairs) > 0 && failures < maxFailures && ctx.Err() == nil; failures++ {
		var lines strings.Builder
		for _, pair := range pairs {
			lines.WriteString(pair.A + " " + pair.B + "\n")
		}
		output, err := s.git.runWithInput(ctx, strings.NewReader(lines.String()), "merge-tree", "--stdin", "--name-only", "--no-messages", "-z")
		// Each merge is its status, its tree and its conflicts, and then an empty field.
		for len(pairs) > 0 {
			record, rest, isWhole := strings.Cut(output, "\x00\x00")
			fields := strings.Split(record, "\x00")
			if !isWhole || len(fields) < 2 {
				break
			}
			clean := fields[0] == "1"
			merges[pairs[0]] = Merge{Clean: clean, Conflicts: slices.Compact(fields[2:]), AddsNothing: clean && fields[1] == trees[pairs[0].A]}
			output = rest
			pairs = pairs[1:]
		}
		switch {
		case len(pairs) == 0:
		case err == nil || strings.Contains(err.Error(), "usage:") || strings.Contains(err.Error(), "unknown option"):
			return merges, &Error{ErrFailed, "this git cannot merge without a working tree", "Install git 2.39 or later."}
		case errors.Is(err, ErrTimeout):
			return merges, err
		default: // Git stopped at this pair, as for a file that a partial clone lacks.
			if firstErr == nil {
				firstErr = err
			}
			pairs = pairs[1:]
		}
	}
	return merges, firstErr
}

// treesOf maps the first commit of each pair to its tree.
func (s *Scratch) treesOf(ctx context.Context, pairs []Pair) (map[string]string, error) {
	var lines strings.Builder
	for _, pair := range pairs {
		lines.WriteString(pair.A + "^{tree} " + pair.A + "\n")
	}
	output, err := s.git.runWithInput(ctx, strings.NewReader(lines.String()), "cat-file", "--batch-check=%(rest) %(objectname)")
	trees := map[string]string{}
	for line := range strings.Lines(output) {
		commit, tree, _ := strings.Cut(strings.TrimSpace(line), " ")
		trees[commit] = tree
	}
	return trees, err
}
