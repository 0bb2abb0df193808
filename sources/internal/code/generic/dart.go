package generic

import (
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

var dart = &language{
	extensions: []string{".dart"},
	family:     "dart",
	lex:        lexWith(scan.Syntax{SlashComments: true, NestedComments: true, TripleQuotes: true, Special: dartLiteral}),
	manifests:  []string{"pubspec.yaml"},
	grammar: grammar{
		types:         []string{"class", "mixin", "enum", "extension"},
		afterVariable: '{',
		parents:       []string{"extends", "with", "implements"},
	},
	scoping:     scoping{importsOnly: true},
	statement:   (*parser).dartImport,
	isTest:      func(p *parser) bool { return p.nameEndsIn("_test") },
	resolvePath: (*scanner).resolveDart,
}

func dartLiteral(text *scan.Text, offset int) int {
	quote := text.At(offset + 1)
	if text.At(offset) != 'r' || quote != '"' && quote != '\'' {
		return offset
	}
	closer := string(quote)
	if runLength(text, offset+1, quote) >= 3 {
		closer = strings.Repeat(closer, 3)
	}
	return text.Past(offset+1+len(closer), closer)
}

func (p *parser) dartImport(keyword int) int {
	if !p.Is(keyword, "import", "export", "part", "library") || !p.startsStatement(keyword) || p.groups.Current.inCode {
		return keyword
	}
	first := len(p.unit.imports)
	var (
		prefix string
		marks  = sdk.MarkHarmless // Dart sets a library's variables at their first use
	)
	at := keyword + 1
	for ; p.Kind(at) != ';' && p.Kind(at) != scan.None; at = p.Next(at) {
		switch {
		case p.Kind(at) == scan.String && !p.Is(keyword+1, "of"):
			p.add(keyword, statement{form: besideFile, specifier: p.Unquoted(at)})
		case p.Is(at, "deferred"):
			marks |= sdk.MarkLazy
		case p.Is(at, "as"):
			prefix = p.Copy(at + 1)
		}
	}
	for index := first; index < len(p.unit.imports); index++ {
		p.unit.imports[index].local = prefix
		p.unit.imports[index].marks = marks
	}
	return at
}

func (s *scanner) resolveDart(importer *project.File, found statement) project.Target {
	uri := found.specifier
	if !strings.Contains(uri, ":") {
		if library := dartLibrary(importer); library != nil {
			// In a package's lib, a path is a URI from that folder, and cannot lead above it.
			if !strings.HasPrefix(uri, "/") {
				uri = strings.TrimPrefix(importer.Folder.Path, library.Path) + "/" + uri
			}
			return s.at(path.Join(library.Path, path.Clean(uri)))
		}
		return s.at(s.tree.Join(importer.Folder.Path, uri))
	}
	rest, isPackage := strings.CutPrefix(uri, "package:")
	if !isPackage {
		return project.Target{External: uri}
	}
	if s.dartPackages == nil {
		s.readPubspecs()
	}
	name, file, _ := strings.Cut(rest, "/")
	if folder, ok := s.dartPackages[name]; ok {
		return s.at(s.tree.Join(folder, "lib", file))
	}
	return project.Target{External: name}
}

func (s *scanner) readPubspecs() {
	s.dartPackages = map[string]string{}
	for _, folder := range s.tree.Folders {
		if !folder.Has("pubspec.yaml") {
			continue
		}
		var written struct{ Name string }
		s.tree.Manifest(folder.Join("pubspec.yaml"), func(text []byte) error { return yaml.Unmarshal(text, &written) })
		if _, taken := s.dartPackages[written.Name]; !taken {
			s.dartPackages[written.Name] = folder.Path
		}
	}
}

// dartLibrary returns the lib folder that holds a file, or nil.
func dartLibrary(file *project.File) *project.Folder {
	for folder := file.Folder; folder.Parent != nil; folder = folder.Parent {
		if folder.Parent.Has("pubspec.yaml") && path.Base(folder.Path) == "lib" {
			return folder
		}
	}
	return nil
}
