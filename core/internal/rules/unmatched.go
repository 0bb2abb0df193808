package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/pattern"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// unmatched reports the patterns that match no file, or else that the rule as a whole can never be broken.
// A pattern that forbids is as grave as a violation, since it would pass for ever. One that permits is a warning.
func (c *checker) unmatched(divided partition, file string) (findings []core.Finding) {
	if c.Severity == query.Off {
		return nil
	}
	grave := sdk.SeverityWarning
	if c.Severity == sdk.SeverityError {
		grave = sdk.SeverityError
	}
	add := func(severity sdk.Severity, subject, message, fix string) {
		findings = append(findings, core.Finding{Vertex: core.Nowhere, Diagnostic: sdk.Diagnostic{
			Severity: severity, Code: CodeUnmatched, File: file, Line: c.Line, Subject: subject, Message: message, Fix: fix,
		}})
	}
	reported := map[pattern.Pattern]bool{"": true}
	check := func(severity sdk.Severity, patterns []pattern.Pattern) {
		for _, written := range patterns {
			// A package that nothing imports is what a rule wants.
			if !reported[written] && !isExternal(written) && !c.entered[written] && len(c.find(written)) == 0 {
				reported[written] = true
				add(severity, string(written), fmt.Sprintf("%s matches no source file, in the rule %q", written, c.Name),
					"give the path from the folder of "+config.File+", or remove it")
			}
		}
	}
	required, mild := c.patterns()
	check(grave, required)
	if len(findings) == 0 {
		if reason, fix := c.whyUnbreakable(divided); reason != "" {
			add(grave, c.Name, fmt.Sprintf("the rule %q can never be broken, since %s", c.Name, reason), fix)
		}
	}
	check(sdk.SeverityWarning, mild)
	return findings
}

// patterns returns those that must match a file, and those for which that is only a warning.
func (c *checker) patterns() (required, mild []pattern.Pattern) {
	required = slices.Concat(c.From, slices.Concat(c.Layers...))
	for _, written := range c.Paths {
		// A wildcard may be denied before any file matches it.
		if c.Kind == config.Allow || c.Kind == config.Deny && strings.Contains(string(written), "*") {
			mild = append(mild, written)
		} else {
			required = append(required, written)
		}
	}
	for _, exception := range c.Except {
		mild = append(mild, exception.Path, exception.To)
	}
	return required, append(mild, c.Entries...)
}

// whyUnbreakable returns "" for a rule that some import could break.
func (c *checker) whyUnbreakable(divided partition) (reason, fix string) {
	hasRank := func(rank int) bool {
		return slices.ContainsFunc(divided.parts, func(one part) bool { return one.rank == rank })
	}
	switch c.Kind {
	case config.NoOrphans:
		return "", ""
	case config.Allow, config.Deny:
		if !hasRank(importing) || !slices.ContainsFunc(c.From, func(from pattern.Pattern) bool { return !isExternal(from) }) {
			return "no source file is left in from", "name the importing code under from, and nowhere else in the rule"
		}
		if c.Kind == config.Deny && !hasRank(forbidden) && !slices.ContainsFunc(c.Paths, isExternal) {
			return "it denies no source file outside from", "give the paths under deny from the folder of " + config.File
		}
	default:
		if len(divided.parts) < 2 && !slices.ContainsFunc(slices.Concat(c.Paths, slices.Concat(c.Layers...)), isExternal) {
			return "it has fewer than two parts", `list two or more paths, or match the folders in one, as in "src/*"`
		}
	}
	return "", ""
}
