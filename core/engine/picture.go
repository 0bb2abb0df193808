package engine

import (
	"context"
	"sync"

	"github.com/spectool/spectool/core/internal/picture"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// digester is a result whose picture can be cut down to one page.
type digester interface {
	Digest(ctx context.Context) (sdk.Picture, error)
}

// picture builds an answer's picture as the views ask: whole, as a digest, or with details.
func (w *Workspace) picture(ctx context.Context, answer *query.Answer, views sdk.Views) (drawn sdk.Picture, err error) {
	if result, ok := answer.Result.(digester); ok && views.Any(sdk.ViewDigest) {
		drawn, err = result.Digest(ctx)
	} else if answer.Picture != nil {
		drawn = answer.Picture()
	}
	if err != nil || len(w.opened.Projects) == 0 {
		return drawn, err
	}
	drawn.Project = picture.ProjectName(&w.opened.Layout)
	if !views.Any(sdk.ViewDetails) {
		return drawn, nil
	}
	question, err := w.engine.question(answer.Question)
	if err != nil {
		return drawn, err
	}
	reading := picture.Reading{Result: answer.Result}
	if result, ok := answer.Result.(interface{ AsWritten() bool }); ok {
		reading.AsWritten = result.AsWritten()
	}
	current := &run{Workspace: w, question: question, loaded: &sync.Map{}}
	err = picture.Describe(ctx, current.session(ctx, Call{}, nil), &drawn, reading)
	return drawn, err
}

// Describe adds to a picture the details and the lists of [sdk.ViewDetails], from what git tracks. Without
// history they are the same in every clone.
func Describe(ctx context.Context, session *query.Session, drawn *sdk.Picture, withHistory bool) error {
	return picture.Describe(ctx, session, drawn, picture.Reading{AsWritten: !withHistory, TrackedOnly: true})
}
