package generic

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

var ruby = &language{
	extensions: []string{".rb", ".rake"},
	family:     "ruby",
	lex: func(text *scan.Text) {
		text.EndsByIndent = true
		text.Lex(&scan.Syntax{HashComments: true, LongStrings: true, Special: rubyLiterals()}, 0)
	},
	manifests: []string{"Gemfile", ".gemspec"},
	grammar: grammar{
		types:      []string{"class", "module"},
		functions:  []string{"def"},
		parentMark: '<',
		mixins:     []string{"include", "prepend", "extend"},
		byIndent:   true,
	},
	statement:   (*parser).rubyStatement,
	isTest:      (*parser).isRubyTest,
	resolvePath: (*scanner).resolveRequire,
	collect:     (*parser).collectMentions,
	findUses:    (*scanner).useConstants,
}

// rubyLiterals returns a Special for one file.
func rubyLiterals() func(text *scan.Text, offset int) int {
	noPatternBefore := 0
	return func(text *scan.Text, offset int) int {
		char := text.At(offset)
		switch next := text.At(offset + 1); {
		case text.Has(offset, "=begin") && text.Indent(offset) == 0:
			return text.Past(offset, "\n=end")
		case text.Has(offset, "__END__") && text.Indent(offset) == 0:
			return len(text.Bytes)
		case char == '<' && next == '<':
			return rubyHeredoc(text, offset)
		case char == '$' && !scan.IsWordByte(next), char == '?' && (next == '"' || next == '\'' || next == '#') &&
			startsRubyValue(text, offset):
			return min(offset+2, len(text.Bytes))
		case char == '"':
			return interpolatedEnd(text, offset)
		case char == '%' && startsRubyValue(text, offset):
			return percentLiteralEnd(text, offset)
		case char == '/' && offset >= noPatternBefore && startsRubyValue(text, offset):
			end := text.QuotedEnd(offset, false)
			if end > offset+1 && text.At(end-1) == '/' {
				return end
			}
			noPatternBefore = end
		}
		return offset
	}
}

func rubyHeredoc(text *scan.Text, offset int) int {
	start := offset + 2
	indented := text.At(start) == '~' || text.At(start) == '-'
	if indented {
		start++
	}
	if label, end := heredocLabel(text, start); label != "" && (indented || scan.IsCapital(label[0]) && text.At(offset-1) <= '(') {
		return heredocEnd(text, end, label)
	}
	return offset + 2
}

// startsRubyValue tells "/x/" and "%w" from division and remainder.
func startsRubyValue(text *scan.Text, offset int) bool {
	switch last := len(text.Tokens) - 1; text.Kind(last) {
	case scan.Word:
		return text.At(offset-1) <= ' ' && text.At(offset+1) > ' ' && text.At(offset+1) != '=' && !text.Is(last, "def")
	case scan.String, scan.Literal, ')', ']', '}':
		return text.Indent(offset) >= 0
	default:
		return text.Kind(last) != '.' && text.At(offset-1) != ':'
	}
}

// interpolatedEnd passes over "#{…}", which may hold quotes of its own.
func interpolatedEnd(text *scan.Text, offset int) int {
	depth := 0
	for at := offset + 1; at < len(text.Bytes); at++ {
		switch char := text.Bytes[at]; {
		case char == '\\':
			at++
		case char == '{' && (depth > 0 || text.At(at-1) == '#' && text.At(at-2) != '\\'):
			depth++
		case char == '}' && depth > 0:
			depth--
		case char == '"' && depth == 0:
			return at + 1
		}
	}
	return len(text.Bytes)
}

func percentLiteralEnd(text *scan.Text, offset int) int {
	start := offset + 1
	if strings.IndexByte("qQwWiIrsx", text.At(start)) >= 0 {
		start++
	}
	kind := strings.IndexByte(`([{<|!/"'`, text.At(start))
	if kind < 0 {
		return offset
	}
	opener := text.At(start)
	closer := `)]}>|!/"'`[kind]
	depth := 1
	for at := start + 1; at < len(text.Bytes); at++ {
		switch text.Bytes[at] {
		case '\\':
			at++
		case closer:
			if depth--; depth == 0 {
				return at + 1
			}
		case opener:
			depth++
		}
	}
	return len(text.Bytes)
}

// rubyStatement reads a require, or the declaration of a constant.
func (p *parser) rubyStatement(keyword int) int {
	if p.Kind(keyword) == scan.Word && p.First(keyword) && p.Kind(keyword+1) == '=' && scan.IsCapital(p.Raw(keyword)[0]) {
		p.Declare("constant", keyword)
	}
	if !p.Is(keyword, "require", "require_relative", "autoload") || p.Kind(keyword-1) == '.' {
		return keyword
	}
	found := statement{form: libraryPath}
	at := keyword + 1
	if p.Kind(at) == '(' {
		at++
	}
	if p.Is(keyword, "autoload") {
		found.marks = sdk.MarkLazy
		at += 3
	} else if p.Is(keyword, "require_relative") {
		found.form = besideFile
	}
	found.specifier = p.plainString(at)
	p.add(keyword, found)
	return keyword + 1
}

func (p *parser) isRubyTest() bool {
	stem := p.file.Stem()
	return p.nameEndsIn("_spec", "_test") || strings.HasPrefix(stem, "test_") && stem != "test_helper" && inTestFolder(p.file)
}

func (s *scanner) resolveRequire(file *project.File, found statement) project.Target {
	written := found.specifier
	if extension := path.Ext(written); extension != ".rb" && extension != ".so" {
		written += ".rb"
	}
	if target, ok := s.searchFor(file, found.form, written, []string{"lib", "test", "spec"}); ok {
		return target
	}
	gem, _, _ := strings.Cut(found.specifier, "/")
	return project.Target{External: cmp.Or(gem, found.specifier)}
}

// useConstants follows Ruby's autoloaders, which find LineItem in line_item.rb, and leads a test to the file that it is named after.
func (s *scanner) useConstants(file *project.File) {
	if s.byConstant == nil {
		s.byConstant = map[string][]*project.File{}
		for _, other := range s.tree.Files {
			if stem, isRuby := strings.CutSuffix(other.Name(), ".rb"); isRuby {
				s.byConstant[constantKey(stem)] = append(s.byConstant[constantKey(stem)], other)
			}
		}
	}
	isInRails := s.railsAppOf(file) != ""
	for _, word := range s.units.Of(file).mentions.words {
		if declarers := s.byConstant[constantKey(word.Name)]; scan.IsCapital(word.Name[0]) && !slices.Contains(declarers, file) {
			for _, declarer := range s.usable(file, declarers) {
				if isInRails && s.railsLoads(declarer) {
					file.UseByName(word.Line, 0, declarer)
				} else {
					file.Use(word.Line, declarer)
				}
			}
		}
	}
	if stem := strings.TrimSuffix(file.Name(), ".rb"); file.Test {
		tested := strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(stem, "_spec"), "_test"), "test_")
		s.useNearest(file, 1, s.byConstant[constantKey(tested)])
	}
}

func constantKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func findRailsApps(tree *project.Project) (apps []string) {
	for _, folder := range tree.Folders {
		if path.Base(folder.Path) == "config" && folder.Has("application.rb") {
			apps = append(apps, folder.Parent.Join(""))
		}
	}
	return apps
}

// railsAppOf returns the folder of the Rails application that a file is in, or "".
func (s *scanner) railsAppOf(file *project.File) string {
	for _, app := range slices.Backward(s.railsApps) {
		if strings.HasPrefix(file.Path, app) {
			return path.Clean(app)
		}
	}
	return ""
}

// railsLoads reports whether Rails loads a file when its constant is named. Those that reopen Ruby's own classes are required.
func (s *scanner) railsLoads(file *project.File) bool {
	return s.railsAppOf(file) != "" && file.InFolder("app", "lib") && !file.InFolder("core_ext", "core_extensions")
}
