package evidence

import (
	"cmp"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/tasktitle"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/textfile"
)

// claim is what an unfinished spec says is left to do, with what the repository has of it.
type claim struct {
	*attribution.Work
	progress agenda.Progress
	// written is the moment at which it was written.
	written int
	// steps are the open ones.
	steps, finished []*step
	// inSteps are the names in them. mentions adds those in the rest of the text, if nothing is ticked.
	inSteps, mentions mentions
	// commits were made for it or read like it, the surest first.
	commits []commitMatch
	// isReverted says that one of them was taken back. Those before it are then left out.
	isReverted bool
}

// step is a task or, in a spec that has no tasks, a box.
type step struct {
	// task is nil for a box.
	task        *attribution.Work
	title, text string
	place
	// prescribed is the commit that has the very subject which its text gives, or nil.
	prescribed                *attribution.Commit
	isOpen, isProcess, isTest bool
	mentions                  mentions
}

// testPattern matches a step that is about tests, and not one that ends in "with tests".
var testPattern = lazy.Regexp(`(?i)^(?:\S+ ){0,5}tests?\b`)

func newClaim(graph *core.Graph, spec *attribution.Work) *claim {
	c := &claim{Work: spec, progress: agenda.ProgressOf(graph, spec.Vertex)}
	for _, one := range stepsOf(graph, spec) {
		if one.isOpen {
			one.isProcess = tasktitle.IsProcess(one.title)
			c.steps = append(c.steps, one)
		} else {
			c.finished = append(c.finished, one)
		}
	}
	return c
}

// stepsOf returns the finished steps too.
func stepsOf(graph *core.Graph, spec *attribution.Work) (steps []*step) {
	for _, task := range spec.Parts[1:] {
		steps = append(steps, &step{
			task: task, title: task.Node.Title, text: view.Text(task.Node), place: place{task.Node.File, task.Node.Line},
			isOpen: graph.Plan().Unfinished(task.Vertex),
		})
	}
	if len(steps) > 0 {
		return steps
	}
	for _, passage := range spec.Node.Body {
		for line := range textfile.MarkdownLines([]byte(passage.Text)) {
			if box, isBox := line.Box(); isBox {
				text := string(box.Text)
				steps = append(steps, &step{title: text, text: text, place: place{passage.File, view.LineOf(passage, line)}, isOpen: box.Open()})
			}
		}
	}
	return steps
}

// readNames fills in the mentions, as of the moment at which they were planned.
func (c *claim) readNames(planned int) {
	known := map[string]*mention{}
	isListed := map[*mention]bool{}
	read := func(text string, at place, by *step) (found mentions) {
		for _, name := range Names(text) {
			if known[name.Text] == nil {
				known[name.Text] = &mention{Name: name, written: planned, mentionedAt: at}
			}
			m := known[name.Text]
			m.introducedBy = cmp.Or(m.introducedBy, by)
			found = append(found, m)
		}
		return found
	}
	add := func(found mentions) {
		for _, m := range found {
			if !isListed[m] {
				isListed[m] = true
				c.mentions = append(c.mentions, m)
			}
		}
	}
	for _, one := range c.finished {
		read(one.text, one.place, one)
	}
	for _, one := range c.steps {
		one.isTest = testPattern().MatchString(tasktitle.WithoutLabels(one.title))
		switch {
		case one.isProcess:
		case one.isTest:
			one.mentions = read(one.text, one.place, nil)
		default:
			one.mentions = read(one.text, one.place, one)
		}
		add(one.mentions)
	}
	c.inSteps = c.mentions
	if c.progress.Done == 0 {
		add(read(view.Text(c.Node), place{c.Node.File, c.Node.Line}, nil))
	}
}
