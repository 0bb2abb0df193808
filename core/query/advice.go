package query

import (
	"strings"

	"github.com/spectool/spectool/sdk"
)

// Terms words a step in one front end's way, such as "--depth 0" or "call plan
// with tasks". asked is the question being answered, and may be nil. It returns ""
// for a step that the front end does not offer.
//
// Beside a question's own parameters, a step may name these: "project", "another-project"
// for a second one, "source" and "specs-dir".
type Terms func(asked *Question, step sdk.Advice) string

// Step returns advice to ask a question, or with "" to ask this one again. Each
// argument is "name" or "name=value".
func Step(before, question, after string, arguments ...string) sdk.Advice {
	step := sdk.Advice{Before: before, Question: question, After: after}
	for _, argument := range arguments {
		name, value, _ := strings.Cut(argument, "=")
		step.Arguments = append(step.Arguments, sdk.Argument{Name: name, Value: value})
	}
	return step
}

// Flag words arguments of the question being answered, as in "--depth 0". Each
// is "name" or "name=value".
func (s *Session) Flag(arguments ...string) string { return s.Word(Step("", "", "", arguments...)) }

// Command words another question, as in "`spectool plan --tasks`".
func (s *Session) Command(question string, arguments ...string) string {
	return s.Word(Step("", question, "", arguments...))
}
