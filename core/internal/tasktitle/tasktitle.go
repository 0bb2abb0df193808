// Package tasktitle reads what kind of step the title of a task asks for.
package tasktitle

import (
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
)

// checks are the things that a step of process runs or confirms. Without one, "Verify the signature" is work.
const checks = `.*\b(?:tests?|testing|suites?|checks?|gates?|lint\w*|vet|fmt|gofmt|typecheck|tsc|ci|e2e|builds?|compiles?|coverage|` +
	`pass(?:es|ing)?|green|clean|works?|still|manual(?:ly)?|locally|quickstart|smoke|regressions?|validat\w+|` +
	`npm|pnpm|yarn|bunx?|npx|cargo|pytest|make|scripts|swagger)\b`

// processStarts match the start of a step that changes no file.
var processStarts = []string{
	`(?:(?:re-?)?run|execute|verify|confirm|double-check|ensure|make sure)\b` + checks,
	`(?:check|validate|test)\b.*\b(?:pass(?:es|ing)?|green|manually|locally|quickstart)\b`,
	`(?:all |existing )?(?:tests|checks|ci) (?:pass|is green|are green)`,
	`(?:go (?:test|vet|build)|npm|pnpm|yarn|bunx?|npx|cargo|pytest|golangci-lint|make (?:test|build|lint|check)|scripts/\S+)\b`,
	`(?:verification|validation|testing|gates?|qa|lint|sign-?off|checkpoint|walk-?through)(?:\W*$|:| \(| (?:of|on|per|in|with|against)\b)`,
	`(?:smoke|sanity)[ -](?:test|check)|dogfood|.{0,24}manual verification|manual(?:ly)? (?:\w+ )?(?:test|check|valid|qa|smoke|verif)`,
	`(?:open|create|raise|submit|file|prepare|update|merge) (?:an? |the )?(?:draft )?(?:pr|mr|pull request|merge request)` +
		`(?:\W*$|[,;:(]| \W| (?:and|for|to|with|against|on|into|description)\b)`,
	`(?:ask|request|get|obtain|await|wait|address)\b.{0,30}\b(?:review|approval|sign-?off)(?:\W*$| (?:from|of|by|and|comments|feedback)\b)`,
	`(?:[\w-]+ )?review(?:\W*$|:| (?:of|the|by)\b)`,
	`(?:commit|push|merge|deploy|ship|publish|release|tag|archive) (?:and|to|it|this|the (?:changes?|branch|release|spec|work|fix))\b`,
	`rebase\b|(?:cut|tag|publish) (?:an? |the )?(?:new )?release\W*$`,
	`create (?:an? |the )?(?:\w+ )?(?:branch|worktree)(?:\W*$| \W| git | from )`,
}

// The patterns are compiled on first use, since most commands need none.
var (
	// labelPattern matches what may stand before a step's first word: a box, a number, tags such as "[P]", and marks.
	labelPattern   = lazy.Regexp(`^(?:[^\pL\[]+|\[[^\]]{0,12}\]|T\d+\w?\b)*`)
	processPattern = lazy.Regexp(`(?i)^(?:(?:final|full|mandatory|manual|manually|local|optional|optionally)\W+)*(?:` +
		strings.Join(processStarts, "|") + `)`)
)

// IsProcess reports whether a task's title asks only for process, such as running the checks or opening a pull request.
func IsProcess(title string) bool {
	return processPattern().MatchString(WithoutLabels(title))
}

// WithoutMarkup drops the marks of code and emphasis.
func WithoutMarkup(text string) string { return markup.Replace(text) }

var markup = strings.NewReplacer("`", "", "**", "", "__", "")

// WithoutLabels returns a title from its first word on.
func WithoutLabels(title string) string {
	return labelPattern().ReplaceAllString(WithoutMarkup(title), "")
}

// IsProcessTask is [IsProcess] for a node of any kind.
func IsProcessTask(node *sdk.Node) bool { return node.Kind == sdk.KindTask && IsProcess(node.Title) }
