package generic

import (
	"slices"

	"github.com/spectool/spectool/sources/internal/code/scan"
)

var jvmManifests = []string{"build.gradle", "build.gradle.kts", "pom.xml", "build.sbt"}

var java = &language{
	extensions: []string{".java"},
	family:     "jvm",
	lex:        lexWith(scan.Syntax{SlashComments: true, TripleQuotes: true, Characters: true}),
	manifests:  jvmManifests,
	isChecked:  true,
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
	finish: func(p *parser) {
		p.collectMentions()
		p.noteReflection()
	},
	findUses: (*scanner).usePackages,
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

// noteReflection records that a file loads classes by their names.
func (p *parser) noteReflection() {
	for _, name := range slices.Concat(p.unit.mentions.words, p.unit.mentions.members) {
		if name.Name == "ServiceLoader" || name.Name == "loadClass" || name.Name == "Reflections" || name.Name == "ClassGraph" {
			p.file.MayLoad(name.Line, p.language.extensions)
		}
	}
	for _, name := range p.unit.mentions.paths {
		if name.Name == "Class.forName" {
			p.file.MayLoad(name.Line, p.language.extensions)
		}
	}
}
