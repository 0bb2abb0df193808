package query

import (
	"context"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// Result is what a question found, as a value of the question's own type. Its
// methods make the three views.
type Result interface {
	// Document is the view for programs.
	Document() sdk.Object
	// Report is the view for people.
	Report() []sdk.Section
	// Picture is the view as a graph. It may be empty.
	Picture() sdk.Picture
}

// With sets the answer's result and takes the views from it. It returns the answer.
func (a *Answer) With(result Result) *Answer {
	a.Result = result
	a.Document = result.Document
	a.Report = result.Report
	a.Picture = result.Picture
	return a
}

// ResultOf returns an answer's result. Wanted is the result's own type, or an
// interface with the methods that the caller needs.
func ResultOf[Wanted any](answer *Answer) (Wanted, error) {
	result, ok := answer.Result.(Wanted)
	if !ok {
		return result, Errorf(Internal, "the result of %s has the unexpected type %T", answer.Question, answer.Result)
	}
	return result, nil
}

// Ask answers another question and returns its result. See [Session.Ask] and [ResultOf].
func Ask[Wanted any](ctx context.Context, session *Session, question string, arguments Arguments, graph *core.Graph) (Wanted, error) {
	answer, err := session.Ask(ctx, question, arguments, graph)
	if err != nil {
		var none Wanted
		return none, err
	}
	return ResultOf[Wanted](answer)
}

// Lesson is something that was learned about a project. It is declared here because
// one question reads the lessons and another shows them.
type Lesson struct {
	// Category is the heading that the lesson is filed under.
	Category string `json:"category"`
	// Text is the lesson.
	Text string `json:"text"`
}

// Bound is the most that a result may take in one renderer's output.
type Bound struct {
	// Format is a renderer's name, and Options are its own.
	Format  string
	Options map[string]string
	// Width is the number of columns to render for, or 0 for no wrapping.
	Width int
	// Bytes and Lines are the limits. 0 is no limit.
	Bytes, Lines int
}
