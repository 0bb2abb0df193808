// Package generic scans the languages that share one scanner, each by its row in
// a table: Java, Kotlin, Scala, C, C++, Objective-C, C#, Ruby, PHP, Swift and Dart.
package generic

import (
	"path"

	"github.com/spectool/spectool/sources/internal/code/scan"
)

// language is a row of the table.
type language struct {
	// family is shared by languages that can import each other's names.
	family string
	syntax scan.Syntax
	// start, if set, returns the offset at which the code begins.
	start func(text *scan.Text) int

	// types are the keywords that declare a type, and are its kind.
	types []string
	// functions and values are the keywords that declare those. A language with
	// none writes a type before the name, as C does.
	functions, values []string
	// parents are the words after which a type's heading lists its parents, and
	// parentMark is the punctuation that does so.
	parents    []string
	parentMark byte
	// mixins are the words that add a parent from inside a type's body.
	mixins []string
	// namespaces are the keywords that name the file's package.
	namespaces []string
	// byIndent says that bodies have no braces.
	byIndent bool
	// imports reads the token if it starts an import or another statement
	// peculiar to the language, and returns the token after what it read.
	imports func(p *parser, at int) int
}

// Reads reports whether the table has a language for a file's name.
func Reads(name string) bool { return rowOf(name) != nil }

func rowOf(name string) func() *language {
	switch path.Ext(name) {
	case ".java":
		return java
	case ".kt", ".kts":
		return kotlin
	case ".scala":
		return scala
	case ".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx", ".inl", ".ipp", ".tcc", ".tpp", ".m", ".mm":
		return cFamily
	case ".cs":
		return csharp
	case ".rb", ".rake":
		return ruby
	case ".php", ".phtml":
		return php
	case ".swift":
		return swift
	case ".dart":
		return dart
	default:
		return nil
	}
}

func java() *language {
	return &language{
		family: "jvm", syntax: scan.Syntax{SlashComments: true, TripleQuotes: true, Characters: true},
		types: []string{"class", "interface", "enum", "record"}, parents: []string{"extends", "implements"},
		namespaces: []string{"package"}, imports: (*parser).qualifiedImport,
	}
}

func kotlin() *language {
	return &language{
		family: "jvm",
		syntax: scan.Syntax{SlashComments: true, NestedComments: true, Characters: true, Special: jvmLiteral},
		types:  []string{"class", "interface", "object", "typealias"}, functions: []string{"fun"}, values: []string{"val", "var"},
		parentMark: ':', namespaces: []string{"package"}, imports: (*parser).qualifiedImport,
	}
}

func scala() *language {
	row := kotlin()
	row.types, row.functions = []string{"class", "trait", "object", "enum", "type"}, []string{"def"}
	row.parents, row.parentMark = []string{"extends", "with"}, 0
	return row
}

func cFamily() *language {
	return &language{
		family: "c", syntax: scan.Syntax{SlashComments: true, Characters: true, Special: cLiteral},
		types: []string{"class", "struct", "union", "enum"}, parentMark: ':',
		namespaces: []string{"namespace"}, imports: (*parser).cStatement,
	}
}

func csharp() *language {
	return &language{
		family: "csharp", syntax: scan.Syntax{SlashComments: true, Characters: true, Special: csharpLiteral},
		types: []string{"class", "interface", "struct", "enum", "record"}, parentMark: ':',
		namespaces: []string{"namespace"}, imports: (*parser).using,
	}
}

func ruby() *language {
	return &language{
		family: "ruby", syntax: scan.Syntax{HashComments: true, LongStrings: true, Special: rubyLiterals()},
		types: []string{"class", "module"}, functions: []string{"def"}, parentMark: '<',
		mixins: []string{"include", "prepend", "extend"}, byIndent: true, imports: (*parser).rubyStatement,
	}
}

func php() *language {
	return &language{
		family: "php", syntax: scan.Syntax{SlashComments: true, HashComments: true, LongStrings: true, Special: phpLiteral},
		start: func(text *scan.Text) int { return phpCodeStart(text, 0) },
		types: []string{"class", "interface", "trait", "enum"}, functions: []string{"function"}, values: []string{"const"},
		parents: []string{"extends", "implements"}, mixins: []string{"use"},
		namespaces: []string{"namespace"}, imports: (*parser).phpImport,
	}
}

func swift() *language {
	return &language{
		family: "swift", syntax: scan.Syntax{SlashComments: true, NestedComments: true, TripleQuotes: true, Special: swiftLiteral},
		types:     []string{"class", "struct", "enum", "protocol", "actor", "extension", "typealias"},
		functions: []string{"func"}, values: []string{"let", "var"}, parentMark: ':', imports: (*parser).swiftImport,
	}
}

func dart() *language {
	return &language{
		family: "dart", syntax: scan.Syntax{SlashComments: true, NestedComments: true, TripleQuotes: true, Special: dartLiteral},
		types: []string{"class", "mixin", "enum", "extension"}, parents: []string{"extends", "with", "implements"},
		imports: (*parser).dartImport,
	}
}
