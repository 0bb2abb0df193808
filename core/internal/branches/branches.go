// Package branches finds the work that is not on the main line yet: which specs each branch and
// worktree is for, how far they are there, and what collides. docs/agents.md gives its rules.
//
// It never fetches, and changes nothing in the repository.
package branches

import (
	"fmt"
	"slices"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/sdk"
)

// Content is what the graph of a survey must be loaded with.
const Content = sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentProgress | sdk.ContentBodies

// defaultActive is how long before the newest commit a branch may have last changed, and still be looked at.
const defaultActive = 30 * 24 * time.Hour

// Options are the user's choices. The zero value has the defaults.
type Options struct {
	// Base names the main line.
	Base   string
	Active time.Duration
	Scope  Scope
}

// Scope is how much a survey finds out. Each costs more than the one before.
type Scope uint8

// The scopes.
const (
	// TakenWork is the branches that have taken work, with their conflicts. Others may be left out, and are not counted.
	TakenWork Scope = iota
	// AllFiles adds every other branch and its files.
	AllFiles
	// AllConflicts also tries every merge that may conflict.
	AllConflicts
)

// Branch is a local branch with its upstream and its worktree, or whichever of those exist.
type Branch struct {
	// Name is as git shows it. Where there are several repositories, a project's name leads it.
	Name string
	// Worktree is the way to its checkout from the workspace's base, or empty.
	Worktree string
	// IsOwn says that the question was asked in its checkout.
	IsOwn         bool
	Ahead, Behind int
	LastChanged   time.Time
	// Uncommitted counts the files that its checkout has edited or added.
	Uncommitted int
	// Files are those that it changes itself, as answers show them, sorted.
	Files []string
	// StackedOn is the branch that it builds on, or nil.
	StackedOn *Branch
	// Specs are those that it is for, the likeliest first.
	Specs []*Spec

	repository *repository
	// names has each name by which git knows it.
	names []string
	// tip is its last commit, and state the same with the uncommitted edits. fork is its merge
	// base with the main line, or empty if the clone does not show one.
	tip, state, fork string
	checkout         *checkout
	// commits are those that the main line lacks, and ownCommits those that no branch below it has.
	commits    map[string]*git.Commit
	ownCommits []*git.Commit
	// committed is what tip changes in the fork, and changes the same for state. ownPaths are those of Files.
	// Their paths start from the repository's root.
	committed []git.FileChange
	changes   map[string]git.FileChange
	ownPaths  []string
	// isSquashed says that the main line has the changes of its commits.
	isSquashed bool
	// landings are the commits of the main line that may have brought those in, the likeliest first.
	landings []landing
	// mayMeetBase says that the main line may have changed one of its files since the fork.
	mayMeetBase bool
	// isLocal says that it has a local branch or a checkout.
	isLocal bool
}

// Survey is the work in flight. It does not change. A nil survey has none.
type Survey struct {
	// Base names the main line, or those of several repositories.
	Base string
	// Branches has the own branch first, then those with a spec, then the most recently changed.
	Branches   []*Branch
	Collisions []Collision
	// Merged and Old count the branches that are left out, and Elsewhere those that have nothing to do with the projects.
	Merged, Old, Elsewhere int
	// Notes say what could not be seen. Unsure says that a conflict may have been missed for that reason.
	Notes  []string
	Unsure bool
	// Err is why a project's branches could not be looked at at all, if so.
	Err error

	graph *core.Graph
	// ahead has each main line that has gone on since the commit which is checked out, with the specs that it changed.
	ahead []*Branch
}

func (s *Survey) note(format string, arguments ...any) {
	if note := fmt.Sprintf(format, arguments...); !slices.Contains(s.Notes, note) {
		s.Notes = append(s.Notes, note)
	}
}

// doubt notes something that may hide a conflict.
func (s *Survey) doubt(format string, arguments ...any) {
	s.Unsure = true
	s.note(format, arguments...)
}
