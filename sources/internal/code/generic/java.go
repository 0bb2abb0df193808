package generic

import (
	"github.com/spectool/spectool/sources/internal/code/scan"
)

var java = &language{
	extensions: []string{".java"},
	family:     "jvm",
	lex:        lexWith(scan.Syntax{SlashComments: true, TripleQuotes: true, Characters: true}),
	grammar: grammar{
		types:         []string{"class", "interface", "enum", "record"},
		afterVariable: '{',
		parents:       []string{"extends", "implements"},
		namespaces:    []string{"package"},
		plainDollars:  true,
	},
	statement:      (*parser).qualifiedImport,
	isTest:         (*parser).isTestClass,
	outsidePackage: jvmPackage,
	collect:        (*parser).collectMentions,
	findUses:       (*scanner).usePackages,
}

// qualifiedImport reads the imports of Java, Kotlin and Scala.
func (p *parser) qualifiedImport(keyword int) int {
	if !p.Is(keyword, "import") || !p.startsStatement(keyword) {
		return keyword
	}
	at := keyword + 1
	if p.Is(at, "static") {
		at++
	}
	return p.nameList(keyword, at)
}

// jvmPackage returns what comes before the first type: java.util for java.util.Map.Entry.
func jvmPackage(name string) string {
	for at := 1; at+1 < len(name); at++ {
		if name[at] == '.' && scan.IsCapital(name[at+1]) {
			return name[:at]
		}
	}
	return name
}
