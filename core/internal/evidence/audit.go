package evidence

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/tasktitle"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sdk/safetext"
	"github.com/spectool/spectool/sdk/textfile"
)

// audit checks the work of one project.
type audit struct {
	*Findings
	*timeline
	session      *query.Session
	project      query.Project
	work         *attribution.Project
	reader       *textfile.Reader
	asWritten    bool
	stalledAfter time.Duration
	// stillOpen is the work for which the config overrules all evidence.
	stillOpen map[core.Vertex]bool
	// tracked has the files of the newest commit.
	tracked map[string]bool
}

func (a *audit) readStillOpen(settings config.Drift) {
	a.stillOpen = map[core.Vertex]bool{}
	for _, ref := range settings.StillOpen {
		match, err := lookup.Find(a.session, a.Graph, a.project.Name+":"+ref)
		if err != nil {
			match, err = lookup.Find(a.session, a.Graph, ref)
		}
		if err == nil && match.IsWork(a.Graph) {
			a.stillOpen[match.Vertex] = true
		} else if a.Graph.Whole() == a.Graph { // A narrowed graph may lack it.
			a.Notes = append(a.Notes, fmt.Sprintf("%s:%d: still-open lists %s, which names no single spec or task.",
				config.File, settings.StillOpenLine, ref))
		}
	}
}

func (a *audit) run(ctx context.Context, wanted view.Set) error {
	var claims []*claim
	for _, spec := range a.work.Work {
		if wanted[spec.Vertex] && spec.IsSpec() && !spec.Node.Unreadable {
			next := newClaim(a.Graph, spec)
			next.written = a.written(spec)
			claims = append(claims, next)
		}
	}
	if len(a.commits) > 0 && len(claims) > 0 {
		if err := a.readCode(ctx, claims); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			a.Unchecked = true
			a.Notes = append(a.Notes, "The plan was compared with only part of the code, because "+err.Error()+".")
		}
		a.matchCommits(claims)
		a.matchPrescribed(claims)
	}
	trackers := a.findTrackers()
	for _, one := range claims {
		a.judge(one, trackers[a.Graph.Origin(one.Vertex)])
	}
	return nil
}

// readCode looks for all that the claims mention.
func (a *audit) readCode(ctx context.Context, claims []*claim) error {
	repository, err := git.Open(ctx, a.project.Root)
	if err != nil {
		return err
	}
	entries, err := repository.Tree(ctx, repository.Head)
	if err != nil {
		return err
	}
	a.tracked = make(map[string]bool, len(entries))
	for _, entry := range entries {
		a.tracked[entry.Path] = true
	}
	if err := a.dateInSharedFiles(ctx, repository, claims); err != nil {
		return err
	}
	err = parallel.Each(ctx, len(claims), func(_ *struct{}, i int) {
		one := claims[i]
		if len(one.Edits) == 0 && a.edits[one.Node.File] == nil && a.tracked[one.Node.File] { // It is older than the history that was read.
			one.written = 0
		}
		if moment, isLate := a.committedLate(one); isLate {
			one.written = moment
			one.readNames(moment)
		} else if one.written < len(a.commits) { // Otherwise nothing has been committed since.
			one.readNames(a.planned(one))
		}
	})
	if err != nil {
		return err
	}
	var all mentions
	for _, one := range claims {
		all = append(all, one.mentions...)
	}
	code := newCodebase(a.timeline, a.work, entries)
	code.repository = repository
	code.reader = a.reader
	return code.locate(ctx, all)
}

// dateInSharedFiles finds when specs that share a file and state no date were
// written, by looking for their titles in a sample of the file's versions.
func (a *audit) dateInSharedFiles(ctx context.Context, repository *git.Repository, claims []*claim) error {
	const samples = 8
	// maxUndated bounds the cost, which is the number of specs times the size of their file.
	const maxUndated = 200
	undated := map[string][]*claim{}
	var versions []git.Version
	var moments []int
	for _, one := range claims {
		file := one.Node.File
		if len(one.Edits) > 0 || one.Node.Created != "" || one.Node.Title == "" || len(undated[file]) == maxUndated {
			continue
		}
		if edits := a.edits[file]; undated[file] == nil {
			for at := 0; at < len(edits); at += 1 + len(edits)/samples {
				versions = append(versions, git.Version{Commit: a.commits[edits[at]].ID, Path: file})
				moments = append(moments, edits[at]+1)
			}
		}
		undated[file] = append(undated[file], one)
	}
	if len(versions) == 0 {
		return nil
	}
	return repository.Versions(ctx, versions, func(i int, content []byte) {
		for _, one := range undated[versions[i].Path] {
			if moments[i] < one.written && bytes.Contains(content, []byte(one.Node.Title)) {
				one.written = moments[i]
			}
		}
	})
}

// judge records the findings of a spec and of its tasks.
func (a *audit) judge(c *claim, tracker *Tracker) {
	if a.stillOpen[c.Vertex] {
		return
	}
	if statement, isAside := setAside(c.Node); isAside {
		a.record(c.Work, asideFinding(statement))
		return
	}
	var built, left []*step
	isKeptOpen := false
	for _, one := range c.steps {
		finding, found := a.judgeStep(c, one)
		if found && one.task != nil {
			a.record(one.task, finding)
		}
		switch {
		case finding.Action == agenda.Verify:
			built = append(built, one)
		case finding.Action != agenda.Aside && !one.isProcess && (one.task == nil || !one.task.Node.Optional):
			left = append(left, one)
		}
		isKeptOpen = isKeptOpen || one.task != nil && a.stillOpen[one.task.Vertex]
	}
	if finding, isBuilt := a.judgeBuilt(c, built, left); isBuilt && !isKeptOpen {
		a.record(c.Work, finding)
		a.markLeftOut(c, left)
	} else if finding, isStalled := a.judgeStalled(c, tracker, len(built) > 0); isStalled && !isKeptOpen {
		a.record(c.Work, finding)
	} else if len(built) > 0 && built[0].task != nil {
		a.record(c.Work, a.partlyBuilt(c, built, left))
	}
}

func (a *audit) judgeStep(c *claim, one *step) (Finding, bool) {
	if one.task != nil {
		if a.stillOpen[one.task.Vertex] {
			return Finding{Finding: agenda.Finding{Action: agenda.Work}}, true
		}
		if statement, isAside := setAside(one.task.Node); isAside {
			return asideFinding(statement), true
		}
	}
	return a.judgeStepBuilt(c, one)
}

func asideFinding(statement Evidence) Finding {
	const maxQuoted = 80
	statement.Text = safetext.Truncate(tasktitle.WithoutMarkup(strings.TrimLeft(statement.Text, "# ")), maxQuoted)
	return Finding{agenda.Finding{Action: agenda.Aside, Reason: `it says "` + statement.Text + `"`}, 1, []Evidence{statement}}
}

// partlyBuilt offers a spec itself if the tasks that could start all look built, since evidence unblocks none of the others.
func (a *audit) partlyBuilt(c *claim, built, left []*step) Finding {
	finding := agenda.Finding{Reason: fmt.Sprintf("partly built: %d of %d open tasks look built", len(built), len(c.steps))}
	isOffered := func(one *step) bool {
		return a.Graph.Plan().Readiness(one.task.Vertex) == sdk.Ready && !a.ByID[a.Graph.ID(one.task.Vertex)].Action.IsFromEvidence()
	}
	if len(left) > 0 && !slices.ContainsFunc(c.steps, isOffered) {
		finding.Action = agenda.Work
		finding.Reason += ", but not " + strings.TrimPrefix(left[0].task.Node.ID, c.Node.ID+"/")
	}
	return Finding{Finding: finding}
}

func (a *audit) record(work *attribution.Work, finding Finding) {
	for i := range finding.Evidence {
		finding.Evidence[i].File = a.Graph.Origin(work.Vertex).Path(finding.Evidence[i].File)
	}
	a.ByID[a.Graph.ID(work.Vertex)] = finding
}
