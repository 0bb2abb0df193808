package evidence

import (
	"fmt"
	"slices"
	"time"

	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/tasktitle"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/safetext"
)

// The thresholds were chosen by hand, on the replay and the projects that docs/drift.md names.

func builtFinding(score float64, reason string, evidence ...Evidence) Finding {
	return Finding{agenda.Finding{Action: agenda.Verify, Reason: reason}, rounded(score), evidence}
}

// recorded returns the finding for work whose own tool has noted its result.
func recorded(work *attribution.Work) (Finding, bool) {
	statement := Evidence{Kind: Statement, Text: work.Node.Outcome, File: work.Node.File, Line: work.Node.Line}
	return builtFinding(0.95, work.Node.Outcome, statement), work.Node.Outcome != ""
}

// judgeStepBuilt finds a step whose new names exist, or a task that has a commit of its own.
func (a *audit) judgeStepBuilt(c *claim, one *step) (Finding, bool) {
	if one.task != nil {
		if finding, isRecorded := recorded(one.task); isRecorded {
			return finding, true
		}
	}
	if one.prescribed != nil {
		reason := "the commit " + git.Short(one.prescribed.ID) + " has the subject that it gives"
		return builtFinding(0.95, reason, commitEvidence(Commit, one.prescribed)), true
	}
	names := one.mentions
	found := names.with(added)
	lacking := names.missingWeight()
	if names.count(added) < 2*lacking || one.isTest && lacking > 0 {
		return Finding{}, false
	}
	if at := slices.IndexFunc(c.commits, func(m commitMatch) bool { return m.isForTask(one.task) }); at >= 0 {
		evidence := append([]Evidence{commitEvidence(Commit, c.commits[at].Commit)}, names.evidence()...)
		return builtFinding(either(0.7, names.addedShare()), "the commit "+git.Short(c.commits[at].ID)+" names it", evidence...), true
	}
	// Many steps may work in one new file, which shows only that the first of them is done.
	tellsOfStep := func(m *mention) bool {
		isFirst := m.introducedBy == nil || m.introducedBy == one
		return m.isDistinctive() && (m.isTested || !one.isTest) && (isFirst || !m.IsPath && m.isOwn && m.introducedBy.isOpen)
	}
	// A single name that others' commits added may be chance.
	isSure := len(found.own()) > 0 || len(found) > 1 || !one.isTest && len(found) == 1 && (found[0].IsPath || found[0].Quoted)
	if !slices.ContainsFunc(found, tellsOfStep) || !isSure {
		return Finding{}, false
	}
	return builtFinding(names.addedShare(), namesReason(found), a.namesEvidence(names)...), true
}

// either combines two independent signs.
func either(a, b float64) float64 { return 1 - (1-a)*(1-b) }

func namesReason(found mentions) string {
	if len(found) == 1 {
		return found.String() + " now exists"
	}
	return found.String() + " now exist"
}

// namesEvidence gives the commit that brought the names, and then the names.
func (a *audit) namesEvidence(names mentions) []Evidence {
	if commit := a.broughtBy(names); commit != nil {
		return append([]Evidence{commitEvidence(Commit, commit)}, names.evidence()...)
	}
	return names.evidence()
}

// broughtBy returns the first of the commits that changed the files of the most added names, or nil.
func (a *audit) broughtBy(names mentions) *attribution.Commit {
	votes := map[int]int{}
	best := -1
	for _, m := range names.with(added) {
		for _, i := range a.changesSince(m.sample, m.written) {
			votes[i]++
			if votes[i] > votes[best] || votes[i] == votes[best] && i < best {
				best = i
			}
		}
	}
	if best < 0 {
		return nil
	}
	return a.commits[best]
}

// creationPattern matches the start of a step that brings something into being.
var creationPattern = lazy.Regexp(`(?i)^(?:create|add|implement|write|define|introduce|build|extract|expose)\b`)

// isMissing reports whether a step is to create something of which the code has no sign.
func (s *step) isMissing() bool {
	return s.mentions.count(added) == 0 && s.mentions.missingWeight() >= 0.5 && creationPattern().MatchString(tasktitle.WithoutLabels(s.title))
}

// judgeBuilt finds a spec that is built as a whole. built and left are its steps, apart from process.
func (a *audit) judgeBuilt(c *claim, built, left []*step) (Finding, bool) {
	if finding, isRecorded := recorded(c.Work); isRecorded {
		return finding, true
	}
	switch {
	case c.HasChildSpecs:
		return Finding{}, false
	case len(built) > 0 && len(left) == 0:
		return a.allStepsBuilt(c, built), true
	case c.progress.Done > 0:
		// Open boxes are believed, unless several that are built show that the ticking stopped.
		if finding, found := a.judgeRemainder(c, left); found || len(built) < 3 || 3*len(built) < len(left) {
			return finding, found
		}
	}
	if finding, found := a.judgeByPrescribed(c); found {
		return finding, true
	}
	// One step in six may be missing, since a plan is rarely followed to the letter.
	if 6*len(list.Filter(left, (*step).isMissing)) > len(c.finished)+len(built)+len(left) {
		return Finding{}, false
	}
	if finding, found := a.judgeByCommit(c, built, left); found {
		return finding, true
	}
	return a.judgeByNames(c, built, left)
}

func (a *audit) allStepsBuilt(c *claim, built []*step) Finding {
	if len(built) == 1 && len(c.steps) == 1 {
		finding, _ := a.judgeStepBuilt(c, built[0])
		return finding
	}
	reason := "all that is open looks built"
	if len(built) < len(c.steps) {
		reason += " or is only process"
	}
	evidence := a.namesEvidence(c.inSteps)
	if c.inSteps.count(added) == 0 {
		first, _ := a.judgeStepBuilt(c, built[0])
		evidence = first.Evidence
	}
	return builtFinding(either(0.7, c.inSteps.addedShare()), reason, evidence...)
}

// judgeRemainder is for a spec that has ticks. It is built if
// its code has landed and only process is open, or else very little of a long list.
func (a *audit) judgeRemainder(c *claim, left []*step) (Finding, bool) {
	const maxShareLeft = 0.15
	landed := c.landedIn()
	if landed == nil || len(c.steps) == 0 {
		return Finding{}, false
	}
	cited := git.Short(landed.ID)
	evidence := []Evidence{commitEvidence(Commit, landed)}
	if len(left) == 0 {
		for _, one := range list.First(list.Filter(c.steps, func(s *step) bool { return s.isProcess }), 3) {
			evidence = append(evidence, Evidence{Kind: Process, Text: safetext.Truncate(one.title, 80), File: one.file, Line: one.line})
		}
		return builtFinding(0.9, "only process is open, and its code landed in "+cited, evidence...), true
	}
	doubt := 0.0
	for _, one := range left {
		switch {
		case one.isMissing():
			doubt += 2
		case one.mentions.count(added) > 0 || len(one.mentions.own()) > 0:
			doubt += 0.5
		default:
			doubt++
		}
	}
	share := doubt / float64(c.progress.Total)
	landedAtOnce := slices.ContainsFunc(c.commits, func(m commitMatch) bool {
		return m.link > 0 && landing(m.Commit) == landing(a.commits[c.written])
	})
	if share > maxShareLeft || !landedAtOnce && !a.isQuiet(c) {
		return Finding{}, false
	}
	return builtFinding(0.8-2*share, c.progress.Count()+", and its code landed in "+cited, append(evidence, c.inSteps.evidence()...)...), true
}

// isQuiet reports whether work on a spec seems to be over for now.
func (a *audit) isQuiet(c *claim) bool {
	const quiet = 14 * 24 * time.Hour
	return a.now().Sub(a.lastActivity(c).LastChanged) >= quiet
}

// landedIn returns the surest of the spec's commits, or else one that changed both its text and code, or nil.
func (c *claim) landedIn() *attribution.Commit {
	for _, match := range c.commits {
		if match.link > 0 || match.similarity >= closeSimilarity {
			return match.Commit
		}
	}
	for _, commit := range c.Edits {
		if len(commit.Code) > 0 && len(commit.Parents) > 0 && !c.isReverted {
			return commit
		}
	}
	return nil
}

// judgeByPrescribed finds a plan that was carried out, though some of its commits were worded otherwise.
func (a *audit) judgeByPrescribed(c *claim) (Finding, bool) {
	var evidence []Evidence
	for _, one := range c.steps {
		if one.prescribed != nil {
			evidence = append(evidence, commitEvidence(Commit, one.prescribed))
		}
	}
	if len(evidence) < 2 || 4*len(evidence) < len(c.steps) || !a.isQuiet(c) {
		return Finding{}, false
	}
	reason := fmt.Sprintf("%d of its %d steps have commits with the subjects that they give", len(evidence), len(c.steps))
	return builtFinding(either(0.5, float64(len(evidence))/float64(len(c.steps)+1)), reason, list.First(evidence, 3)...), true
}

// judgeByCommit finds a commit that is plainly for the whole spec.
func (a *audit) judgeByCommit(c *claim, built, left []*step) (Finding, bool) {
	at := slices.IndexFunc(c.commits, c.isForWhole)
	// Work that is in progress gets commits that name it all along.
	if at < 0 || c.Node.State == sdk.StateActive && c.commits[at].similarity < closeSimilarity && !a.isQuiet(c) {
		return Finding{}, false
	}
	files := 0
	for _, one := range c.commits {
		files += len(one.files)
	}
	names := c.mentions
	// A change to one file is all of several steps only if the spec names that file, and no one step accounts for it.
	isTooSmall := len(left) > 1 && files == 1 && (len(built) > 0 || len(names.own()) == 0)
	// Without names in its steps, the rest of its text must show what is missing. That has examples too, so it counts for less.
	support := names.count(added) + names.with(existing).own().count(existing) + names.count(existing)/3
	if isTooSmall || len(c.inSteps) == 0 && 2*names.missingWeight() >= support && names.missingWeight() > 0 {
		return Finding{}, false
	}
	match := c.commits[at]
	reason := "the commit " + git.Short(match.ID) + " reads like it"
	if match.isNamed() {
		reason = "the commit " + git.Short(match.ID) + " is for it"
	}
	evidence := append([]Evidence{commitEvidence(Commit, match.Commit)}, names.evidence()...)
	return builtFinding(either(min(match.strength()/2, 0.8), names.addedShare()/2), reason, evidence...), true
}

var (
	// planningPattern matches the subject of a commit that only writes a plan, though it may touch some code.
	planningPattern = lazy.Regexp(`(?i)^\W*(?:docs?|specs?|plan|chore\((?:spec|plan|task)s?\))\b|\bpropos|` +
		`\b(?:add|create|write|draft|file)\b.*\b(?:spec|specification|plan|task)(?:s? for\b|s?\W*(?:#\d+\W*)?$)`)
	// partPattern matches the subject of a commit that says it is only a start.
	partPattern = lazy.Regexp(`(?i)\b(?:wip|partial\w*|(?:part|phase|step|stage) (?:\d|one|a\b)|first (?:step|part|half|slice)|` +
		`start(?:ed)? (?:on|work)|begin|scaffold\w*|skeleton|groundwork|prepare for)\b`)
)

// isForWhole asks for two signs, or for one that is very plain. An id alone is not enough, since ids are reused.
func (c *claim) isForWhole(m commitMatch) bool {
	if len(m.tasks) > 0 || partPattern().MatchString(m.Subject) && !partPattern().MatchString(c.Node.Title) {
		return false
	}
	inCommit := mentions(list.Filter(c.mentions, func(one *mention) bool { return slices.Contains(m.files, one.file) }))
	named := len(list.Filter(m.files, func(file string) bool {
		return slices.ContainsFunc(inCommit, func(one *mention) bool { return one.file == file })
	}))
	switch {
	case inCommit.count(added) == 0 && planningPattern().MatchString(m.Subject):
		return false
	case m.similarity >= closeSimilarity:
		return true
	case m.isNamed():
		return m.similarity >= 0.3 || inCommit.count(added) > 0 && c.mentions.addedShare() > 0.5 || 2*named > len(m.files)
	default:
		isPlain := named > 1 && 2*named >= len(m.files) || inCommit.count(added) >= 3
		isLikely := named > 0 && 3*named >= len(m.files) && !slices.ContainsFunc(c.steps, (*step).isMissing)
		return m.similarity >= minSimilarity && (isPlain || isLikely && m.similarity >= 0.5)
	}
}

// judgeByNames finds a spec of which several new names exist, though no commit says that it is for it.
func (a *audit) judgeByNames(c *claim, built, left []*step) (Finding, bool) {
	names := c.inSteps
	ratio := 2.0
	if len(names) == 0 {
		names = c.mentions
		ratio = 3
	}
	found := names.count(added)
	// Two are enough for a spec that mentions nothing else. Beside many old names, a few new ones may be chance.
	isEnough := found >= 4 || found >= 2 && found == float64(len(names)) && len(c.steps) <= len(names)
	if !isEnough || found < ratio*names.missingWeight() || 4*found < names.count(existing) {
		// Fewer will do if one commit brought them, they are spread over the steps, and no step lacks anything.
		names = c.mentions
		commit := a.broughtBy(names)
		together := list.Filter(names.with(added), func(m *mention) bool { return commit != nil && slices.Contains(commit.Code, m.sample) })
		if len(built) < 2 || float64(len(together)) < max(3, names.missingWeight()/2) || slices.ContainsFunc(left, (*step).isMissing) {
			return Finding{}, false
		}
	}
	// The steps that show no sign must have room in the change.
	commit := a.broughtBy(names)
	if commit == nil || len(left) > 0 && len(commit.Code) < min(len(left)+1, 4) {
		return Finding{}, false
	}
	// Names that came with the commit of another spec are what this one builds on.
	isForOther := func(link attribution.Link) bool { return link.Kind >= attribution.Merged && link.Work.Spec != c.Work }
	if len(commit.Links) > 0 && len(list.Filter(commit.Links, isForOther)) == len(commit.Links) && !cameWithFiles(c.Work) {
		return Finding{}, false
	}
	reason := fmt.Sprintf("%d of the %d new names in it now exist", len(names.with(added)), len(names)-len(names.with(existing)))
	return builtFinding(0.9*names.addedShare(), reason, a.namesEvidence(names)...), true
}
