package evidence

import (
	"strings"

	"github.com/spectool/spectool/core/internal/tasktitle"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/textfile"
)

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
	if asideTitlePattern().MatchString(tasktitle.WithoutMarkup(node.Title)) {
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
			if isAsideTitle || speaksOfWhole && asideLinePattern().MatchString(tasktitle.WithoutMarkup(text)) {
				return Evidence{Kind: Statement, Text: text, File: passage.File, Line: view.LineOf(passage, line)}, true
			}
			read++
		}
	}
	return Evidence{}, false
}
