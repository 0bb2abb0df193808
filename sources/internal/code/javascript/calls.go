package javascript

import (
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// callWords are the cases of [parser.call].
const callWords = "URL Worker SharedWorker importScripts Astro templateUrl styleUrl styleUrls jest vi mock __dirname " +
	"describe it test suite Deno QUnit"

// call reads the ways of naming a file that start with a word other than a keyword.
func (p *parser) call(at int) {
	switch string(p.Raw(at)) {
	case "URL":
		if p.Is(at-1, "new") && p.Kind(at+1) == '(' {
			p.addComputed(statement{form: filePath, marks: sdk.MarkLazy}, at, at-1)
		}
	case "Worker", "SharedWorker", "importScripts":
		if p.stringArgument(at) {
			p.add(statement{form: filePath, marks: sdk.MarkLazy}, at, at+2)
		}
	case "Astro":
		if p.Is(at+2, "glob") {
			p.glob(at+2, 0)
		}
	case "templateUrl", "styleUrl", "styleUrls": // Angular
		const mostTokens = 64
		for value := at + 2; p.Kind(at+1) == ':' && value < min(p.Next(at+2), at+mostTokens); value++ {
			if p.Kind(value) == scan.String {
				p.add(statement{form: filePath}, value, value)
			}
		}
	case "jest", "vi", "mock":
		if p.Is(at+2, "mock", "doMock", "requireActual", "importActual", "requireMock", "importMock", "unstable_mockModule", "module") &&
			p.Kind(p.PastAngles(at+3)+1) == scan.String {
			p.hint(statement{form: guess, specifier: p.Unquoted(p.PastAngles(at+3) + 1)}, at)
		}
	case "__dirname":
		p.ownFolder(at)
	case "describe", "it", "test", "suite", "Deno", "QUnit":
		p.module.callsTest = p.module.callsTest || p.startsStatement(at) && (p.Kind(at+2) == scan.String || p.Kind(at+1) == '.' &&
			p.Is(at+2, "each", "test", "describe", "only", "skip", "serial", "concurrent"))
	}
}

// memberCall reads what starts with "import.meta." or "require.", given the word after it.
func (p *parser) memberCall(start, name int) {
	switch string(p.Raw(name)) {
	case "resolve":
		if p.stringArgument(name) {
			p.add(statement{form: optional, marks: sdk.MarkLazy}, start, name+2)
		}
	case "glob":
		p.glob(name, sdk.MarkLazy)
	case "globEager":
		p.glob(name, 0)
	case "context", "webpackContext":
		p.context(name)
	case "dirname", "dir":
		p.ownFolder(start)
	case "vitest":
		p.file.HoldsTests = true
	}
}

// addComputed adds the file, or the files, that the expression at a token may name.
func (p *parser) addComputed(found statement, keyword, expression int) {
	written := evaluator{Text: p.Text}.pathAt(expression)
	found.specifier = strings.ReplaceAll(written, unknown, "*")
	found.line = p.LineOf(keyword)
	fixed, _, varies := strings.Cut(written, unknown)
	isOpen := !strings.Contains(fixed, "/") || strings.Trim(written, "./_"+unknown) == ""
	if varies && isOpen && found.form == stated && !p.declaresFunction(keyword) {
		p.file.MayLoad(found.line, extensions)
	}
	switch {
	case !varies:
		found.form = max(found.form, guess)
	case !strings.Contains(fixed, "/"):
		return
	case strings.Trim(written, "./_"+unknown) == "": // any file of a folder around this one
		if found.form != filePath {
			p.hint(statement{sets: []fileSet{templateSet(written, false)}}, keyword)
		}
		return
	default:
		// Vite lets a value stand for part of one name, and webpack for any path.
		if strings.Trim(fixed, "./_") != "" {
			p.hint(statement{sets: []fileSet{templateSet(written, true)}}, keyword)
		}
		found.sets = []fileSet{templateSet(written, false)}
	}
	p.module.statements = append(p.module.statements, found)
}

// declaresFunction tells a method that is named "import" or "require" from a call.
func (p *parser) declaresFunction(name int) bool {
	after := p.Next(name + 1)
	return p.Kind(name+2) == ')' || p.Kind(name+3) == ':' || p.Kind(after) == '{' && !p.First(after)
}

// ownFolder reads a path that is built from the file's own, which a program may well read or start.
func (p *parser) ownFolder(at int) {
	if !p.wantsUses {
		return
	}
	if p.Kind(at-1) == '(' {
		if p.Is(at-2, "join", "resolve") || p.Kind(at-2) == scan.Literal {
			at -= 2
		}
	}
	if written := (evaluator{Text: p.Text}).pathAt(at); strings.HasPrefix(written, "./") && !strings.Contains(written, unknown) {
		p.hint(statement{form: filePath, specifier: written}, at)
	}
}

func (p *parser) hint(found statement, at int) {
	if p.wantsUses {
		found.line = p.LineOf(at)
		found.marks = sdk.MarkLazy
		p.module.hints = append(p.module.hints, found)
	}
}

// option returns the value of a key among the first tokens of a call's arguments, or -1.
func (p *parser) option(open int, key string) int {
	const mostTokens = 256
	for at := open; at < min(p.Partner(open), open+mostTokens); at++ {
		if p.Is(at, key) && p.Kind(at+1) == ':' {
			return at + 2
		}
	}
	return -1
}

// glob reads Vite's import.meta.glob.
func (p *parser) glob(name int, marks sdk.Marks) {
	const mostGlobs = 64
	open := p.PastAngles(name + 1)
	if p.Kind(open) != '(' {
		return
	}
	if p.Is(p.option(open, "eager"), "true") {
		marks = 0
	}
	var globs []string
	for at := open + 1; at < min(p.Next(open+1), open+2*mostGlobs); at++ {
		if p.Kind(at) != scan.String {
			continue
		}
		glob := p.Unquoted(at)
		if base := p.option(open, "base"); p.Kind(base) == scan.String && strings.HasPrefix(glob, ".") {
			glob = p.Unquoted(base) + "/" + glob
		}
		globs = append(globs, glob)
	}
	if sets := globSets(globs); sets != nil {
		p.module.statements = append(p.module.statements, statement{specifier: globs[0], sets: sets, marks: marks, line: p.LineOf(name)})
	}
}

// context reads webpack's require.context and import.meta.webpackContext.
func (p *parser) context(name int) {
	if !p.stringArgument(name) {
		return
	}
	const mostTokens = 32
	found := statement{specifier: p.Unquoted(name + 2), line: p.LineOf(name)}
	recursive := true
	filter := ""
	for at := name + 3; at < min(p.Partner(name+1), name+mostTokens); at++ {
		switch written := p.Copy(at); {
		case written == "false":
			recursive = false
		case p.Kind(at) == scan.Literal && strings.HasPrefix(written, "/") && filter == "":
			filter = written
		case p.Kind(at) == scan.String && strings.HasPrefix(p.Unquoted(at), "lazy"):
			found.marks = sdk.MarkLazy
		}
	}
	found.sets = []fileSet{contextSet(found.specifier, recursive, filter)}
	p.module.statements = append(p.module.statements, found)
}
