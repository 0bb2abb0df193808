package show

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
)

var (
	// citation matches "_Requirements: 2.1, 3.4_" and "[US2]" in a task.
	citation = lazy.Regexp(`(?i)requirements?[:*_ ]+(\d[\d., ]*)|\[US(\d+)\]`)
	// numberedHeading matches "Requirement 2: Sign out" and "User Story 2 - Sign out" in its spec.
	numberedHeading = lazy.Regexp(`(?i)^(?:requirement|user story) \d+\b`)
)

// citedIn returns what a task's text cites, as "requirement 2" or "user story 2".
func citedIn(body []sdk.Passage) (cited []string) {
	for _, passage := range body {
		for _, match := range citation().FindAllStringSubmatch(passage.Text, -1) {
			if match[2] != "" {
				cited = append(cited, "user story "+match[2])
			}
			for item := range strings.FieldsSeq(strings.ReplaceAll(match[1], ",", " ")) {
				number, _, _ := strings.Cut(item, ".")
				cited = append(cited, "requirement "+number)
			}
		}
	}
	return cited
}

// preferCited makes criteria of the numbered sections that are cited, and background of the others.
// It changes nothing unless the text has one of them.
func (t *text) preferCited(cited []string) {
	isCited := func(one *section) bool { return slices.Contains(cited, one.numberedName()) }
	if len(cited) == 0 || !slices.ContainsFunc(t.sections, isCited) {
		return
	}
	for _, one := range t.sections {
		if one.numberedName() == "" {
			continue
		}
		of := background
		if isCited(one) {
			of = criteria
		}
		for i := range one.blocks {
			one.blocks[i].priority = of
		}
	}
}

// numberedName returns the name of the requirement or user story that a section is or lies in, or "".
func (s *section) numberedName() string {
	for ; s != nil; s = s.parent {
		if name := numberedHeading().FindString(s.title); name != "" {
			return strings.ToLower(name)
		}
	}
	return ""
}
