package rules

import (
	"fmt"
	"slices"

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
	forbidding, permitting := c.patterns()
	check(grave, forbidding)
	if len(findings) == 0 {
		if reason, fix := c.whyUnbreakable(divided); reason != "" {
			add(grave, c.Name, fmt.Sprintf("the rule %q can never be broken, since %s", c.Name, reason), fix)
		}
	}
	check(sdk.SeverityWarning, permitting)
	return findings
}

func (c *checker) patterns() (forbidding, permitting []pattern.Pattern) {
	forbidding = slices.Concat(c.From, slices.Concat(c.Layers...))
	if c.Kind == config.Allow {
		permitting = slices.Clone(c.Paths)
	} else {
		forbidding = append(forbidding, c.Paths...)
	}
	for _, exception := range c.Except {
		permitting = append(permitting, exception.Path, exception.To)
	}
	return forbidding, append(permitting, c.Entries...)
}

// whyUnbreakable returns "" for a rule that some import could break. Each of its paths must match a file.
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
			return "all that it denies is in from too", "name other code under deny"
		}
	default:
		if len(divided.parts) < 2 && !slices.ContainsFunc(slices.Concat(c.Paths, slices.Concat(c.Layers...)), isExternal) {
			return "it has fewer than two parts", `list two or more paths, or match the folders in one, as in "src/*"`
		}
	}
	return "", ""
}
