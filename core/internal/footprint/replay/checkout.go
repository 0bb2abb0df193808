package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/git"
)

// checkout is a temporary repository that borrows the clone's objects and has
// no refs, so that nothing leads to a commit later than its HEAD.
type checkout struct {
	root, project string
	executable    string
	flags         []string
}

func newCheckout(ctx context.Context, repository *git.Repository, executable string, flags []string) (*checkout, error) {
	root, err := os.MkdirTemp("", "replay")
	if err != nil {
		return nil, err
	}
	c := &checkout{root, filepath.Join(root, repository.Prefix), executable, flags}
	_, err = c.git(ctx, "clone", "--shared", "--no-checkout", "--no-tags", "--template=", repository.Root, ".")
	if err == nil {
		err = errors.Join(c.moveTo(ctx, repository.Head), os.RemoveAll(filepath.Join(root, ".git", "packed-refs")),
			os.RemoveAll(filepath.Join(root, ".git", "refs", "heads")), os.RemoveAll(filepath.Join(root, ".git", "refs", "remotes")))
	}
	if err != nil {
		c.remove()
		return nil, err
	}
	return c, nil
}

func (c *checkout) remove() { _ = os.RemoveAll(c.root) }

func (c *checkout) git(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", append([]string{"-C", c.root, "-c", "core.logAllRefUpdates=false"}, args...)...)
	command.Env = append(os.Environ(), "LC_ALL=C")
	// A clone may lack its largest files. Git then checks out the rest, and fails.
	output, err := command.CombinedOutput()
	if err != nil && !bytes.Contains(output, []byte("unable to read sha1 file")) {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, output)
	}
	return string(output), nil
}

func (c *checkout) moveTo(ctx context.Context, commit string) error {
	_, err := c.git(ctx, "checkout", "--force", "--detach", commit)
	return err
}

var errNoSpec = errors.New("the spec does not exist yet")

// answer has the keys that are read of show, affected and search.
type answer struct {
	ID, File    string
	Files       []footprint.File
	Likely      []footprint.File
	LikelyTests []footprint.File `json:"likely_tests"`
}

func (c *checkout) ask(ctx context.Context, args ...string) (found answer, err error) {
	command := exec.CommandContext(ctx, c.executable, slices.Concat([]string{"-C", c.project, "--json"}, c.flags, args)...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return found, err
	}
	if json.Unmarshal(output, &found) == nil && (found.ID != "" || found.Likely != nil) {
		return found, nil
	}
	if args[0] == "show" && notThere.Match(stderr.Bytes()) {
		return found, errNoSpec
	}
	return found, fmt.Errorf("spectool %s: %s%s", args[0], output, &stderr)
}

// notThere tells a spec or a tracker that is yet to be written, or an id that two specs have, from a failure.
var notThere = regexp.MustCompile(`(?im)^Error: .*(not found|no specs|ambiguous|matches \d+)`)

// isNamed reports whether a ref is an id's own number or name. Spectool also takes the start of an id, or words of a title.
func isNamed(id, ref string) bool {
	return regexp.MustCompile(`(?i)(^|[-/])0*` + regexp.QuoteMeta(strings.TrimLeft(ref, "0")) + `(-|$)`).MatchString(id)
}

func (a answer) place(id string) int {
	return 1 + slices.IndexFunc(a.Likely, func(row footprint.File) bool { return row.ID == id })
}

func (c *checkout) measureRequest(ctx context.Context, one *point) (result, error) {
	found, err := c.ask(ctx, "search", "--", one.Text)
	return result{point: one, files: found.Likely, tests: found.LikelyTests}, err
}

func (c *checkout) measureSpec(ctx context.Context, one *point) (result, error) {
	found := result{point: one}
	shown, err := c.ask(ctx, "show", one.Ref)
	if err != nil {
		return found, err
	}
	if !isNamed(shown.ID, one.Ref) {
		return found, errNoSpec
	}
	found.files = shown.Files
	found.tests = shown.LikelyTests
	var paths []string
	for _, file := range one.Right {
		paths = append(paths, filepath.Join(c.project, file))
	}
	affected, err := c.ask(ctx, append([]string{"affected"}, paths...)...)
	if err != nil {
		return found, err
	}
	found.place = affected.place(shown.ID)
	if found.editsOnlyIt = editsOnly(one.firstFiles, shown.File); !found.editsOnlyIt {
		return found, nil
	}
	if err := c.moveTo(ctx, one.First); err != nil {
		return found, err
	}
	affected, err = c.ask(ctx, "affected", "--since", "HEAD~1")
	found.placeForCommit = affected.place(shown.ID)
	return found, err
}

// editsOnly reports whether files holds a spec's file, and no other of the tracker's but those that share its name or folder.
func editsOnly(files []string, spec string) bool {
	tracker, _, _ := strings.Cut(spec, "/")
	name := strings.TrimSuffix(path.Base(spec), path.Ext(spec))
	if slices.Contains([]string{"readme", "spec", "proposal"}, strings.ToLower(name)) {
		name = path.Dir(spec)
	}
	edits := func(file string) bool { return strings.HasPrefix(file, tracker+"/") }
	isOwn := func(file string) bool { return strings.Contains(file, name) }
	return path.Ext(spec) != ".jsonl" && slices.ContainsFunc(files, isOwn) &&
		!slices.ContainsFunc(files, func(file string) bool { return edits(file) && !isOwn(file) })
}
