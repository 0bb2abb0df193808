package selection

import (
	"path"
	"strings"

	"github.com/spectool/spectool/sdk/lazy"
)

var (
	proseFile = lazy.Regexp(`(?i)\.(md|markdown|rst|adoc)$|` +
		`(^|/)(readme|licen[cs]e|copying|notice|authors|contributors|changelog|codeowners)(-\w+)?(\.txt)?$`)
	// docsPicture is a picture in a folder of documents.
	docsPicture = lazy.Regexp(`(?i)(^|/)(docs?|\.github)/.*\.(png|jpe?g|gif|svg|webp)$`)
	// readme matches the prose that may stand anywhere without being a part of the product.
	readme = lazy.Regexp(`(?i)(^|/)(readme|changelog|contributing|licen[cs]e|agents|claude)[^/]*$`)
	// contentFolder holds Markdown that a framework reads without any code naming it.
	contentFolder = lazy.Regexp(`(?i)(^|/)(src|app|lib|content|pages|templates?|prompts?|resources)/`)
	// dataFolder holds what tests read, whatever its type.
	dataFolder = lazy.Regexp(`(?i)(^|/)_*(tests?|e2e|test[-_]?data|fixtures?|snapshots?|golden|mocks?)_*/`)

	// supportFile is code that serves tests.
	supportFile = lazy.Regexp(`(?i)(^|/)(_*(tests?|specs?|e2e|testing|test[-_]?(utils?|helpers?)|fixtures?|mocks?)_*/|conftest\.py$|` +
		`[^/]*(\.config\.|\.setup\.|setup[-_.]?tests?\.|tests?[-_.]?(setup|utils?|helpers?)\.)[^/]*$)`)

	// buildSetting changes how all code is built or run, whichever files import it.
	buildSetting = lazy.Regexp(`(^|/)((package|composer|deno|[tj]sconfig[^/]*)\.jsonc?|[^/]*[-.]lock(\.[a-z]+)?|` +
		`[^/]*\.gradle\.kts|Package\.swift|` +
		`setup\.py|pyproject\.toml|Cargo\.toml|go\.(mod|sum|work)|(babel|vite|vitest|jest|webpack|playwright)\.config\.[a-z]+)$`)
)

// isProse reports whether a file is written for people, so that no test sees it unless code names it.
func isProse(file string) bool {
	if dataFolder().MatchString(file) {
		return false
	}
	isContent := contentFolder().MatchString(file) && !readme().MatchString(file)
	return docsPicture().MatchString(file) || proseFile().MatchString(file) && !isContent
}

func isBuildSetting(file string) bool { return buildSetting().MatchString(file) }

// mayName reports whether a text has a file's name, a pattern for its extension, or the folder that holds it.
func mayName(text, file string) bool {
	extension := path.Ext(file)
	folder := path.Dir(file)
	return strings.Contains(text, path.Base(file)) || extension != "" && strings.Contains(text, "*"+extension) ||
		folder != "." && strings.Contains(text, folder)
}
