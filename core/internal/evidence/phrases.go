package evidence

import (
	"strings"

	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/textfile"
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
	return processPattern().MatchString(withoutLabels(title))
}

var withoutMarkup = strings.NewReplacer("`", "", "**", "", "__", "").Replace

func withoutLabels(title string) string {
	return labelPattern().ReplaceAllString(withoutMarkup(title), "")
}

// IsProcessTask is [IsProcess] for a node of any kind.
func IsProcessTask(node *sdk.Node) bool { return node.Kind == sdk.KindTask && IsProcess(node.Title) }

// asideWords say that work is not to be done now.
const asideWords = `superseded|deferred|postponed|parked|shelved|abandoned|cancell?ed|withdrawn|rejected|obsolete|descoped|` +
	`on hold|won'?t (?:do|fix|implement)|wontfix|not planned|skipped|stub`

var (
	// asideTitlePattern matches those words where they stand apart as a label. "Deferred loading" and "Add a stub" are work.
	asideTitlePattern = lazy.Regexp(`(?i)(?:^(?:\S*\d\S* )?\W*|[(\[]|\([^)]*[,;] | [-–—] )(?:` + asideWords + `)` +
		`(?:\W*$|\s*[:)\]]| [-–—] | (?:by|to|until|in favou?r of) | \d{4}-)`)
	// asideLinePattern matches the start of a line of a spec's opening.
	asideLinePattern = lazy.Regexp(`(?i)^\W*(?:(?:note|warning|update|important)\W+)?(?:` +
		`(?:status|state) *[:|]\W*(?:` + asideWords + `|deprecated)\b|` +
		`(?:` + asideWords + `)(?: spec| stub)?(?:\W*$|\s*[:.!(]| [-–—] | (?:by|until|in favou?r of) \W*\w| (?:on )?\d{4}-)|` +
		`this (?:spec|specification|proposal|change|task|plan|feature|document|epic|issue|work) ` +
		`(?:is|was|has been) (?:now |only |just )?(?:an? )?` +
		`(?:` + asideWords + `|deprecated|a? ?placeholder)\b|` +
		`(?:do not|don'?t) (?:plan or )?(?:implement|start|build)(?: this(?: \w+)?)?(?: yet)?(?:[.!]|\W*$))`)
)

// setAside returns the line by which work's own title or opening says that it is not to be done now.
func setAside(node *sdk.Node) (Evidence, bool) {
	const openingLines = 8
	if asideTitlePattern().MatchString(withoutMarkup(node.Title)) {
		return Evidence{Kind: Statement, Text: node.Title, File: node.File, Line: node.Line}, true
	}
	for i, passage := range node.Body {
		if i > 0 && passage.File == node.Body[i-1].File {
			continue
		}
		read := 0
		sections := 0
		for line := range textfile.MarkdownLines([]byte(passage.Text)) {
			text := strings.TrimSpace(string(line.Content))
			if line.Heading > 1 {
				sections++
			}
			if read == openingLines || sections > 1 {
				break
			}
			if text == "" || line.Hidden() {
				continue
			}
			// A list may give the fate of each of several things. Only a field speaks of the whole.
			speaksOfWhole := !line.Item && line.Heading < 2 || strings.Contains(strings.ToLower(text), "status")
			isAsideTitle := line.Heading == 1 && asideTitlePattern().MatchString(line.Title())
			if isAsideTitle || speaksOfWhole && asideLinePattern().MatchString(withoutMarkup(text)) {
				return Evidence{Kind: Statement, Text: text, File: passage.File, Line: view.LineOf(passage, line)}, true
			}
			read++
		}
	}
	return Evidence{}, false
}
