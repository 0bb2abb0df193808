package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Call is a question with its arguments.
type Call struct {
	Question  string
	Arguments query.Arguments
	// Strict makes the question a gate that any warning fails.
	Strict bool
	// Terminal says that a person is reading, on a screen of limited height.
	Terminal bool
	// Width is that of the text output in columns, or 0 if it has no limit.
	Width int
	// WorkingDir, if not empty, is where the paths in the arguments start.
	WorkingDir string
}

// Ask answers a question. An error is a [*query.Error], or that of the context.
func (w *Workspace) Ask(ctx context.Context, call Call) (*query.Answer, error) {
	return w.ask(ctx, call, nil, &sync.Map{})
}

// run is the state of one call.
type run struct {
	*Workspace
	question *query.Question
	gate     bool
	// unread gathers what any load could not read, so that no question can hide it.
	unread      []sdk.Diagnostic
	unreadMutex sync.Mutex
	// loaded holds the graph of each need, for the questions that one call asks in turn.
	loaded *sync.Map
	// answer is empty until the question has run.
	answer query.Answer
}

// ask answers a call. If graph is not nil, the question gets it in place of whatever it loads.
func (w *Workspace) ask(ctx context.Context, call Call, graph *core.Graph, loaded *sync.Map) (*query.Answer, error) {
	question, err := w.engine.question(call.Question)
	if err != nil {
		return nil, err
	}
	request, err := question.Bind(call.Arguments)
	if err != nil {
		return nil, err
	}
	if len(w.opened.Projects) == 0 && question.Reads != query.ReadsNothing {
		return nil, query.Errorf(query.Usage, "%s needs a project", question.Name)
	}
	gate := question.Gate || slices.ContainsFunc(request.Params(), func(param query.Param) bool {
		return param.Gate && call.Arguments[param.Name] == sdk.Bool(true)
	})
	current := &run{Workspace: w, question: question, gate: gate || call.Strict, loaded: loaded}
	answer, err := request.Run(ctx, current.session(ctx, call, graph))
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, w.engine.wordError(question, err)
	}
	current.complete(answer)
	current.answer = *answer
	hasWarnings := slices.ContainsFunc(answer.Diagnostics, func(found sdk.Diagnostic) bool { return found.Severity != sdk.SeverityNote })
	answer.Failed = gate && answer.Failed || current.gate && len(answer.Unread) > 0 || call.Strict && hasWarnings
	return answer, nil
}

func (r *run) session(ctx context.Context, call Call, fixed *core.Graph) *query.Session {
	layout := r.opened.Layout
	layout.WorkingDir = cmp.Or(call.WorkingDir, layout.WorkingDir)
	layout.TrackedOnly = layout.TrackedOnly || fixed != nil // A given graph need not match the history.
	return &query.Session{
		Layout: layout, Strict: call.Strict, Terminal: call.Terminal, Width: call.Width,
		Load: func(ctx context.Context, need query.Need) (*core.Graph, error) {
			if fixed != nil {
				r.addUnread(fixed.Unread())
				return fixed, nil
			}
			graph, err := r.load(ctx, need)
			if err == nil {
				r.addUnread(graph.Unread())
			}
			return graph, err
		},
		Read: func(ctx context.Context, need query.Need) ([]core.Part, error) {
			parts, err := r.opened.Read(ctx, need)
			if need.Copies == nil { // A copy of an old revision is read while it still lacks files, so those are not reported.
				for _, part := range parts {
					r.addUnread(part.Unread())
				}
			}
			return parts, err
		},
		Ask: func(ctx context.Context, question string, arguments query.Arguments, graph *core.Graph) (*query.Answer, error) {
			answer, err := r.ask(ctx, Call{Question: question, Arguments: arguments, WorkingDir: call.WorkingDir}, graph, r.loaded)
			if err == nil {
				r.addUnread(answer.Unread)
			}
			return answer, err
		},
		Fit: func(most int, build func(int) sdk.Result, bounds ...query.Bound) int {
			// A view may be built after the call's context has ended.
			return r.fit(context.WithoutCancel(ctx), most, build, bounds)
		},
		Sources: func(ctx context.Context) (sources []sdk.SourceInfo) {
			for _, source := range r.opened.Sources(ctx) {
				sources = append(sources, source.Describe())
			}
			return sources
		},
		Recall: r.opened.Recall, Renderer: r.opened.Renderer, Codes: r.Codes, Severity: r.severity,
		Word: func(step sdk.Advice) string { return r.engine.word(r.question, step) },
	}
}

func (r *run) fit(ctx context.Context, most int, build func(int) sdk.Result, bounds []query.Bound) int {
	size, err := r.Fit(ctx, most, func(size int) *sdk.Result { return withShared(build(size), &r.answer) }, bounds...)
	if err != nil { // The program lacks the renderer, so the bound cannot matter to it.
		return most
	}
	return size
}

func (r *run) load(ctx context.Context, need query.Need) (*core.Graph, error) {
	key := fmt.Sprint(need)
	if graph, known := r.loaded.Load(key); known {
		return graph.(*core.Graph), nil
	}
	graph, err := r.opened.Load(ctx, need, r.gate)
	if err == nil {
		r.loaded.Store(key, graph)
	}
	return graph, err
}

// problemOf identifies a diagnostic, whichever load gave it.
func problemOf(found sdk.Diagnostic) string {
	return fmt.Sprintln(found.Code, found.File, found.Line, found.Message)
}

func (r *run) addUnread(unread []sdk.Diagnostic) {
	r.unreadMutex.Lock()
	defer r.unreadMutex.Unlock()
	r.unread = append(r.unread, unread...)
}

// complete names what could not be read, and words the advice.
func (r *run) complete(answer *query.Answer) {
	answer.Question = r.question.Name
	// A question may load several graphs at once, which end in any order.
	slices.SortFunc(r.unread, func(a, b sdk.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(problemOf(a), problemOf(b)))
	})
	listed := map[string]bool{}
	seen := map[string]bool{}
	for _, found := range answer.Diagnostics {
		if core.IsUnread(found) {
			listed[problemOf(found)] = true
			r.unread = append(r.unread, found)
		}
	}
	for _, found := range r.unread {
		if key := problemOf(found); !seen[key] {
			seen[key] = true
			answer.Unread = append(answer.Unread, found)
			if !listed[key] {
				answer.Diagnostics = append(answer.Diagnostics, found)
			}
		}
	}
	r.engine.wordAll(r.question, answer.Diagnostics)
}

// severity follows the config, which can lower what is unread but not hide it.
func (w *Workspace) severity(found sdk.Diagnostic) sdk.Severity {
	if w.opened.Config == nil {
		return found.Severity
	}
	severity := w.opened.Config.Severity(found)
	if core.IsUnread(found) && severity != sdk.SeverityError {
		return sdk.SeverityWarning
	}
	return severity
}

// word returns advice as a sentence, or "" if the front end cannot follow it.
func (e *Engine) word(asked *query.Question, step sdk.Advice) string {
	words := []string{step.Question}
	if e.Terms != nil {
		words[0] = e.Terms(asked, step)
	} else {
		for _, argument := range step.Arguments {
			words = append(words, argument.Name, argument.Value)
		}
	}
	if worded := strings.Join(strings.Fields(strings.Join(words, " ")), " "); worded != "" {
		return step.Before + worded + step.After
	}
	return ""
}

func (e *Engine) wordAll(asked *query.Question, diagnostics []sdk.Diagnostic) {
	for i := range diagnostics {
		if found := &diagnostics[i]; found.Advice != nil && (e.Terms != nil || found.Fix == "") {
			if worded := e.word(asked, *found.Advice); worded != "" {
				found.Fix = worded
			}
		}
	}
}

func (e *Engine) wordError(asked *query.Question, err error) error {
	failure := *query.ErrorOf(err)
	if len(failure.Advice) == 0 {
		return err
	}
	var steps []string
	for _, step := range failure.Advice {
		if worded := e.word(asked, step); worded != "" {
			steps = append(steps, worded)
		}
	}
	failure.Fix = strings.TrimSpace(strings.Join(steps, " ") + "\n" + failure.Fix)
	failure.Advice = nil
	return &failure
}
