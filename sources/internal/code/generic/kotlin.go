package generic

import (
	"strings"

	"github.com/spectool/spectool/sources/internal/code/scan"
)

var kotlin = &language{
	extensions: []string{".kt", ".kts"},
	family:     "jvm",
	lex:        lexWith(scan.Syntax{SlashComments: true, NestedComments: true, Characters: true, Special: jvmLiteral}),
	manifests:  jvmManifests,
	grammar: grammar{
		types:       []string{"class", "interface", "object", "typealias"},
		functions:   []string{"fun"},
		values:      []string{"val", "var"},
		parentMark:  ':',
		filePrivate: []string{"private"},
		namespaces:  []string{"package"},
	},
	statement: (*parser).qualifiedImport,
	finish: func(p *parser) {
		p.declareFileClass()
		p.collectMentions()
	},
	isTest:         (*parser).isTestClass,
	outsidePackage: jvmPackage,
	findUses:       (*scanner).usePackages,
}

func jvmLiteral(text *scan.Text, offset int) int {
	switch {
	case text.Has(offset, `"""`):
		end := text.Past(offset+3, `"""`)
		for text.At(end) == '"' {
			end++
		}
		return end
	case text.At(offset) == '`':
		return text.QuotedEnd(offset, false)
	default:
		return offset
	}
}

// declareFileClass adds the class in which Java finds the top-level functions and values of a Kotlin file.
func (p *parser) declareFileClass() {
	stem, isKotlin := strings.CutSuffix(p.file.Name(), ".kt")
	if !isKotlin || stem == "" {
		return
	}
	name := strings.ToUpper(stem[:1]) + stem[1:] + "Kt"
	for at := 0; at < len(p.Tokens) && !p.Is(at, "package", "import"); at++ {
		if p.Is(at, "JvmName") && p.Is(at-2, "file") {
			name = p.Unquoted(at + 2)
		}
	}
	p.unit.declared = append(p.unit.declared, qualified{packageOf(p.file), name})
}
