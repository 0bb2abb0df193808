package rules_test

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/rules"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

const imports = "cli/main.ts>api/api.ts api/api.ts>core/core.ts core/core.ts>util/text.ts util/text.ts>cli/flags.ts " +
	"api/api.ts>jobs/run.ts core/core.ts>@express core/core.ts~api/types.ts"

// violations gives the place of each finding of one rule, and all their messages.
func violations(t *testing.T, words, rule string) (places, messages string) {
	t.Helper()
	return violationsIn(t, asktest.Sketch(words), rule)
}

func violationsIn(t *testing.T, reply *sdk.LoadReply, rule string) (places, messages string) {
	t.Helper()
	answer, _ := asktest.Project{Reply: reply, Config: "check: {severities: {import-cycle: off}}\nrules:\n  - " + rule}.Ask(t, "check")
	var found []string
	for _, one := range answer.Diagnostics {
		found = append(found, report.Place(one.File, one.Line))
		messages += one.Message + "\n"
	}
	return strings.Join(found, " "), messages
}

func TestEachKindOfRule(t *testing.T) {
	for rule, want := range map[string]string{
		"{from: core, deny: [api]}":                                     "core/core.ts:7",
		"{from: core, deny: [api], runtime-only: true}":                 "",
		"{from: core, deny: [api], except: [api/types.ts]}":             "",
		"{from: core, deny: [api, util], except: ['core -> util']}":     "core/core.ts:7",
		"{from: core, deny: ['external:express', 'external:lodash']}":   "core/core.ts:6",
		"{from: core, deny: cli}":                                       "",
		"{from: core, deny: cli, indirect: true}":                       "core/core.ts:3",
		"{from: '**', deny: jobs}":                                      "api/api.ts:5",
		"{from: core, allow: [util]}":                                   "core/core.ts:7",
		"{from: core, allow: [util, api, 'external:react']}":            "core/core.ts:6",
		"{from: core, allow: [util, api], indirect: true}":              "core/core.ts:3",
		"{from: jobs, allow: []}":                                       "",
		"layers: [cli, [api, jobs], core]":                              "api/api.ts:5 core/core.ts:7",
		"{layers: [cli, api, core], indirect: true, runtime-only: yes}": "core/core.ts:3",
		"independent: [api, jobs]":                                      "api/api.ts:5",
		"{independent: [api, jobs], entry: run.ts}":                     "",
		"acyclic: [api, core]":                                          "core/core.ts:7",
		"{acyclic: [api, core], runtime-only: true}":                    "",
		"no-orphans: .":                                           "cli/main.ts:1",
		"{no-orphans: ., except: cli/main.ts}":                    "",
		"{no-orphans: [cli/main.ts, api/api.ts], indirect: true}": "api/api.ts:1 cli/main.ts:1",
		"{from: core, deny: [api], severity: off}":                "",
		"{from: croe, deny: [api]}":                               "spectool.yaml:3",
	} {
		if got, messages := violations(t, imports, rule); got != want {
			t.Errorf("%s: got %q, want %q\n%s", rule, got, want, messages)
		}
	}
}

func TestAViolationNamesItsRuleAndItsChain(t *testing.T) {
	const want = `core/core.ts reaches cli/flags.ts (core/core.ts -> util/text.ts -> cli/flags.ts), ` +
		`against the rule "pure": core may not import cli`
	if _, got := violations(t, imports, "{name: pure, from: core, deny: cli, indirect: true}"); got != want+"\n" {
		t.Errorf("got %s", got)
	}
}

func TestAcyclicBlamesTheFewImportsAgainstTheMany(t *testing.T) {
	places, messages := violations(t, "src/a/1.ts>src/b/1.ts src/a/2.ts>src/b/1.ts src/b/2.ts>src/a/3.ts", "acyclic: 'src/*'")
	if places != "src/b/2.ts:3" || !strings.Contains(messages, "src/b -> src/a -> src/b") {
		t.Errorf("%s: %s", places, messages)
	}
}

func TestTheMostSpecificPatternClaimsAFile(t *testing.T) {
	if got, _ := violations(t, "src/core/a.ts>src/core/b.ts src/core/a.ts>src/ui.ts src/ui.ts>src/core/a.ts",
		"{from: src/core, deny: src}"); got != "src/core/a.ts:2" {
		t.Errorf("got %s", got)
	}
}

func TestARuleThatCanMatchNothingIsAnError(t *testing.T) {
	for rule, want := range map[string]sdk.Severity{
		"{from: Core, deny: api}": sdk.SeverityError, "{from: jobs, deny: [api, web]}": sdk.SeverityError,
		"{from: core, deny: core}": sdk.SeverityError, "{from: 'external:express', deny: api}": sdk.SeverityError,
		"layers: [cli, jbos]": sdk.SeverityError, "layers: [cli]": sdk.SeverityError, "acyclic: .": sdk.SeverityError,
		"independent: api": sdk.SeverityError, "no-orphans: lib": sdk.SeverityError,
		"{from: Core, deny: api, severity: warning}": sdk.SeverityWarning, "{from: jobs, allow: lib}": sdk.SeverityWarning,
		"{from: jobs, deny: api, except: lib}": sdk.SeverityWarning, "{from: jobs, deny: [api, '**/old']}": sdk.SeverityWarning,
	} {
		project := asktest.Project{Reply: asktest.Sketch(imports), Config: "check: {severities: {import-cycle: off}}\nrules:\n  - " + rule}
		answer, text := project.Ask(t, "check")
		if len(answer.Diagnostics) != 1 || answer.Diagnostics[0].Code != rules.CodeUnmatched || answer.Diagnostics[0].Severity != want {
			t.Errorf("%s: want one %s, got:\n%s", rule, want, text)
		}
	}
}

func TestARuleCanNameAModuleOfAPackage(t *testing.T) {
	reply := asktest.Sketch("app/a.py>@django app/a.py>@django app/b.py>@django app/c.py>@django")
	for i, name := range []string{"django.http", "django.db.models.Model", "django.dbx", "django.db"} {
		reply.Edges[i].Bindings = []sdk.Binding{{Local: "x", Remote: name}}
	}
	for rule, want := range map[string]string{
		"deny: 'external:django.db'":                                   "app/a.py:2 app/c.py:4",
		"deny: 'external:django'":                                      "app/a.py:1 app/b.py:3 app/c.py:4",
		"deny: 'external:django', except: 'external:django.db*'":       "app/a.py:1",
		"allow: ['external:django.http', 'external:django.db.models']": "app/b.py:3 app/c.py:4",
	} {
		if got, messages := violationsIn(t, reply, "{from: app, "+rule+"}"); got != want {
			t.Errorf("%s: got %q, want %q\n%s", rule, got, want, messages)
		}
	}
}

func TestRulesFollowUses(t *testing.T) {
	reply := asktest.Sketch("core/Order.java>web/Page.java pkg/a.go>pkg/b.go")
	reply.Edges[0].Kind = sdk.Uses
	reply.Edges[0].Marks = sdk.MarkNamed
	reply.Edges[1].Kind = sdk.Uses
	for rule, want := range map[string]string{
		"{from: core, deny: web}":          "core/Order.java uses web/Page.java",
		"{from: pkg/a.go, deny: pkg/b.go}": "pkg/a.go uses pkg/b.go",
	} {
		if _, got := violationsIn(t, reply, rule); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q", rule, got)
		}
	}
}
