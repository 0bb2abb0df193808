package rules_test

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/report"
)

const imports = "cli/main.ts>api/api.ts api/api.ts>core/core.ts core/core.ts>util/text.ts util/text.ts>cli/flags.ts " +
	"api/api.ts>jobs/run.ts core/core.ts>@express core/core.ts~api/types.ts"

// breaches gives the place of each finding of one rule, and all their messages.
func breaches(t *testing.T, words, rule string) (places, messages string) {
	t.Helper()
	answer, _ := asktest.Project{Reply: asktest.Sketch(words),
		Config: "check: {severities: {import-cycle: off}}\nrules:\n  - " + rule}.Ask(t, "check")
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
		if got, messages := breaches(t, imports, rule); got != want {
			t.Errorf("%s: got %q, want %q\n%s", rule, got, want, messages)
		}
	}
}

func TestABreachNamesItsRuleAndItsChain(t *testing.T) {
	const want = `core/core.ts reaches cli/flags.ts (core/core.ts -> util/text.ts -> cli/flags.ts), ` +
		`against the rule "pure": core may not import cli`
	if _, got := breaches(t, imports, "{name: pure, from: core, deny: cli, indirect: true}"); got != want+"\n" {
		t.Errorf("got %s", got)
	}
}

func TestAcyclicBlamesTheFewImportsAgainstTheMany(t *testing.T) {
	places, messages := breaches(t, "src/a/1.ts>src/b/1.ts src/a/2.ts>src/b/1.ts src/b/2.ts>src/a/3.ts", "acyclic: 'src/*'")
	if places != "src/b/2.ts:3" || !strings.Contains(messages, "src/b -> src/a -> src/b") {
		t.Errorf("%s: %s", places, messages)
	}
}

func TestTheMostSpecificPatternClaimsAFile(t *testing.T) {
	if got, _ := breaches(t, "src/core/a.ts>src/core/b.ts src/core/a.ts>src/ui.ts src/ui.ts>src/core/a.ts",
		"{from: src/core, deny: src}"); got != "src/core/a.ts:2" {
		t.Errorf("got %s", got)
	}
}
