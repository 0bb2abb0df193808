package diff

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/query"
)

// Revision is one of the two states that are compared.
type Revision struct {
	// Ref is as typed, or empty for the working tree.
	Ref string `json:"ref"`
	// Commit is that of the first project, or empty for the working tree.
	Commit string `json:"commit"`
	// commits has one for each project, which is empty before the first. It is nil for the working tree.
	commits map[string]string
}

func (e Revision) label() string {
	switch {
	case e.commits == nil:
		return "the working tree"
	case e.Commit == "":
		return e.Ref + " (before the first commit)"
	case strings.HasPrefix(e.Commit, e.Ref):
		return git.Short(e.Commit)
	default:
		return e.Ref + " (" + git.Short(e.Commit) + ")"
	}
}

// span is both revisions, with each project's repository.
type span struct {
	from, to     Revision
	repositories map[string]*git.Repository
}

// resolve also takes git's ranges: "a..b" is from a to b, and "a...b" from their merge base.
func resolve(ctx context.Context, session *query.Session, from, to string) (*span, error) {
	fromFork := false
	if left, right, isRange := git.CutRange(from); isRange && to == "" {
		right, fromFork = strings.CutPrefix(right, ".")
		from = cmp.Or(left, "HEAD")
		to = cmp.Or(right, "HEAD")
	}
	found := &span{from: Revision{Ref: from, commits: map[string]string{}}, to: Revision{Ref: to}, repositories: map[string]*git.Repository{}}
	if to != "" {
		found.to.commits = map[string]string{}
	}
	now := time.Now()
	for _, project := range slices.Backward(session.Projects) {
		repository, err := git.Open(ctx, project.Root, session.Confine...)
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
		found.repositories[project.Name] = repository
		found.from.commits[project.Name] = found.from.Commit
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

// parseTime reads a date, which means its start, a moment, or an age. An age has at
// most three digits, since a longer one could be a commit's id.
func parseTime(typed string, now time.Time) (time.Time, bool) {
	for _, layout := range []string{time.DateOnly, time.RFC3339, "2006-01-02T15:04", "2006-01-02 15:04"} {
		if moment, err := time.ParseInLocation(layout, typed, now.Location()); err == nil {
			return moment, true
		}
	}
	count, err := strconv.ParseUint(typed[:len(typed)-1], 10, 16)
	if err != nil || len(typed) > 4 {
		return time.Time{}, false
	}
	switch age := int(count); typed[len(typed)-1] {
	case 'h':
		return now.Add(-time.Duration(age) * time.Hour), true
	case 'd':
		return now.AddDate(0, 0, -age), true
	case 'w':
		return now.AddDate(0, 0, -7*age), true
	case 'm':
		return now.AddDate(0, -age, 0), true
	case 'y':
		return now.AddDate(-age, 0, 0), true
	default:
		return time.Time{}, false
	}
}
