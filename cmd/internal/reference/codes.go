package main

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
)

var (
	codeComment = regexp.MustCompile(`^\w+ is (?:an? )?(error|warning|note|off): (.+)$`)
	// pluginFolder finds the name of the source or renderer that a file belongs to.
	pluginFolder = regexp.MustCompile(`^(?:sources/internal/(code)|(?:sources|renderers)/(\w+)|plugins/spectool-\w+-(\w+))/`)
)

func codesPage(codes []declaredCode) (string, error) {
	slices.SortStableFunc(codes, func(a, b declaredCode) int { return cmp.Compare(a.value, b.value) })
	var rows [][]string
	var problems []error
	for _, declared := range codes {
		parts := codeComment.FindStringSubmatch(declared.comment)
		if parts == nil {
			problems = append(problems, fmt.Errorf(`%s: the comment of %s must read "NAME is a warning: …"`, declared.file, declared.value))
			continue
		}
		rows = append(rows, []string{code(declared.value), parts[1], pluginOf(declared.file), capitalize(parts[2])})
	}
	p := newPage("Diagnostic codes", "A code is stable. [`spectool.yaml`](../checks.md) can change its severity, or silence it.")
	p.table([]string{"Code", "Severity", "Given by", "Meaning"}, rows)
	return p.String(), errors.Join(problems...)
}

// pluginOf returns "" for a file that several plugins share, or that is part of the engine.
func pluginOf(file string) string {
	parts := pluginFolder.FindStringSubmatch(file)
	if parts == nil || parts[2] == "internal" {
		return ""
	}
	return cmp.Or(parts[1:]...)
}
