package check

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/rules"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// governing is one config, with the code that its rules are about.
type governing struct {
	*config.Config
	scope rules.Scope
}

// readConfigs gives the workspace's config first, and then those of its other projects.
func readConfigs(session *query.Session) (configs []governing, err error) {
	folders := append([]string{session.ConfigFolder}, session.Roots()[1:]...)
	for i, folder := range folders {
		if slices.Index(folders, folder) < i {
			continue
		}
		one := governing{
			scope: rules.Scope{File: safefile.Relative(session.Base, filepath.Join(folder, config.File)), Prefixes: map[string]string{}},
		}
		if one.Config, err = config.Read(session.Reader(folder), session.Limits, one.scope.File); err != nil {
			return nil, err
		}
		for _, project := range session.Projects {
			if project.Root == folder || i == 0 && session.Listed {
				one.scope.Prefixes[project.Name] = safefile.Relative(folder, project.Root)
			}
		}
		configs = append(configs, one)
	}
	return configs, nil
}

func needsUses(configs []governing) bool {
	return slices.ContainsFunc(configs, func(one governing) bool {
		return slices.ContainsFunc(one.Rules, func(rule config.Rule) bool { return rule.Kind == config.NoOrphans })
	})
}

// addBreaches says once that no code was read, rather than once for each pattern.
func addBreaches(ctx context.Context, findings []core.Finding, graph *core.Graph, configs []governing) []core.Finding {
	for _, one := range configs {
		switch {
		case len(one.Rules) == 0:
		case slices.ContainsFunc(view.All(graph), func(v core.Vertex) bool { return isCode(graph, v) }):
			findings = rules.Check(ctx, findings, graph, one.scope, one.Rules)
		default:
			findings = append(findings, core.Finding{Vertex: core.Nowhere, Diagnostic: sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: rules.CodeUnmatched, File: one.scope.File, Line: one.Rules[0].Line,
				Message: "the rules are not checked, since no code was read", Fix: "read a source of code too",
			}})
		}
	}
	return findings
}

// unknownCodes catches a misspelt code in the config.
func unknownCodes(ctx context.Context, session *query.Session, graph *core.Graph, settings governing) (findings []core.Finding) {
	written := slices.Clone(settings.Severities)
	for _, ignore := range settings.Ignores {
		written = append(written, list.Map(ignore.Codes, func(code string) config.Setting {
			return config.Setting{Key: code, Line: ignore.Line}
		})...)
	}
	if len(written) == 0 {
		return nil
	}
	codes, known := session.Codes(ctx)
	for _, setting := range written {
		code := sdk.Code(setting.Key)
		occurs := func(found core.Finding) bool { return found.Code == code }
		if known && !slices.Contains(codes, code) && !slices.ContainsFunc(graph.Findings(), occurs) {
			findings = append(findings, core.Finding{Vertex: core.Nowhere, Diagnostic: sdk.Diagnostic{
				Severity: sdk.SeverityError, Code: codeUnknownCode, File: settings.scope.File, Line: setting.Line, Subject: setting.Key,
				Message: "no diagnostic has the code " + setting.Key, Fix: "use one of: " + strings.Join(list.Texts(codes...), ", "),
			}})
		}
	}
	return findings
}
