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

// scopedConfig is one config, with the code that its rules are about.
type scopedConfig struct {
	*config.Config
	scope rules.Scope
}

// readConfigs gives the workspace's config first, and then those of its other projects.
func readConfigs(session *query.Session) (configs []scopedConfig, err error) {
	folders := append([]string{session.ConfigFolder}, session.Roots()[1:]...)
	for i, folder := range folders {
		if slices.Index(folders, folder) < i {
			continue
		}
		one := scopedConfig{
			scope: rules.Scope{File: safefile.Relative(session.Base, filepath.Join(folder, config.File)), Prefixes: map[string]string{}},
		}
		if one.Config, err = config.Of(&session.Layout, folder); err != nil {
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

func needsUses(configs []scopedConfig) bool {
	return slices.ContainsFunc(configs, func(one scopedConfig) bool { return slices.ContainsFunc(one.Rules, rules.NeedsUses) })
}

// violations applies the rules. If the user chose only sources of specs, it says once that they are not checked.
func violations(ctx context.Context, graph *core.Graph, configs []scopedConfig) (findings []core.Finding) {
	readsCode := slices.ContainsFunc(graph.Parts(), func(part *core.Part) bool { return part.Freshness != "" }) ||
		slices.ContainsFunc(view.All(graph), func(v core.Vertex) bool { return graph.Node(v).IsCode() })
	for _, one := range configs {
		switch {
		case len(one.Rules) == 0:
		case readsCode:
			findings = append(findings, rules.Check(ctx, graph.Whole(), one.scope, one.Rules)...)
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
func unknownCodes(ctx context.Context, session *query.Session, graph *core.Graph, settings scopedConfig) (findings []core.Finding) {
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
		if known && !slices.Contains(codes, code) && !slices.Contains(retiredCodes, code) && !slices.ContainsFunc(graph.Findings(), occurs) {
			findings = append(findings, core.Finding{Vertex: core.Nowhere, Diagnostic: sdk.Diagnostic{
				Severity: sdk.SeverityError, Code: codeUnknownCode, File: settings.scope.File, Line: setting.Line, Subject: setting.Key,
				Message: "no diagnostic has the code " + setting.Key, Fix: "use one of: " + strings.Join(list.Texts(codes...), ", "),
			}})
		}
	}
	return findings
}

// retiredCodes are no longer given, but a stored config may still name them.
var retiredCodes = []sdk.Code{"needs-no-imports"}
