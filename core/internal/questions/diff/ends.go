package diff

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/query"
)

// end is one of the two states that are compared.
type end struct {
	// Ref is as typed, or empty for the working tree. Commit is the first project's.
	Ref    string `json:"ref"`
	Commit string `json:"commit"`
	// commits has one for each project, which is empty before the first. It is nil for the working tree.
	commits map[string]string
}

func (e end) label() string {
	const shortID = 8
	switch {
	case e.commits == nil:
		return "the working tree"
	case e.Commit == "":
		return e.Ref + " (before the first commit)"
	case strings.HasPrefix(e.Commit, e.Ref):
		return e.Commit[:shortID]
	default:
		return e.Ref + " (" + e.Commit[:shortID] + ")"
	}
}

// span is both ends, with each project's repository.
type span struct {
	from, to     end
	repositories map[string]*git.Repository
}

// resolve also takes git's ranges: "a..b" is from a to b, and "a...b" from where they parted.
func resolve(ctx context.Context, session *query.Session, from, to string) (*span, error) {
	fromFork := false
	if left, right, isRange := strings.Cut(from, ".."); isRange && to == "" {
		right, fromFork = strings.CutPrefix(right, ".")
		from, to = cmp.Or(left, "HEAD"), cmp.Or(right, "HEAD")
	}
	found := &span{from: end{Ref: from, commits: map[string]string{}}, to: end{Ref: to}, repositories: map[string]*git.Repository{}}
	if to != "" {
		found.to.commits = map[string]string{}
	}
	now := time.Now()
	for _, project := range slices.Backward(session.Projects) {
		repository, err := git.Open(ctx, project.Root)
		if err != nil {
			return nil, err
		}
		if found.from.Commit, err = commitAt(ctx, repository, from, now); err == nil && to != "" {
			found.to.Commit, err = commitAt(ctx, repository, to, now)
			found.to.commits[project.Name] = found.to.Commit
		}
		if err == nil && fromFork {
			var fork string
			fork, err = repository.MergeBase(ctx, found.from.Commit, found.to.Commit)
			found.from.Commit = cmp.Or(fork, found.from.Commit)
		}
		if err != nil {
			return nil, err
		}
		found.repositories[project.Name], found.from.commits[project.Name] = repository, found.from.Commit
	}
	return found, nil
}

func commitAt(ctx context.Context, repository *git.Repository, typed string, now time.Time) (string, error) {
	moment, isTime := parseTime(typed, now)
	if !isTime {
		if typed == "HEAD" && repository.Head == "" {
			return "", nil
		}
		return repository.Resolve(ctx, typed)
	}
	commit, err := repository.Before(ctx, moment)
	if errors.Is(err, git.ErrTooEarly) {
		return "", nil
	}
	return commit, err
}

// renames gives the new path of each file that git saw move. Without them specs are still matched by name.
func (s *span) renames(ctx context.Context, session *query.Session) map[string]string {
	moved := map[string]string{}
	for _, project := range session.Projects {
		if from := s.from.commits[project.Name]; from != "" {
			renames, _ := s.repositories[project.Name].Renames(ctx, from, s.to.commits[project.Name])
			for _, rename := range renames {
				moved[path.Join(project.Folder, rename.From)] = path.Join(project.Folder, rename.To)
			}
		}
	}
	return moved
}
