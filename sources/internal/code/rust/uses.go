package rust

import (
	"bytes"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// markTests tells a file of tests from one of the product's that has tests in it.
func (p *parser) markTests() {
	for at := range p.Tokens {
		if p.Kind(at) != '#' || p.Kind(at+1) != '[' {
			continue
		}
		if attribute, _ := p.Path(at + 2); strings.HasSuffix(attribute, "test") || attribute == "test_case" {
			stem := strings.TrimSuffix(strings.TrimSuffix(p.file.Name(), ".rs"), "s")
			p.file.Test = stem == "test" || strings.HasSuffix(stem, "_test") || p.file.InFolder("tests")
			p.file.HoldsTests = !p.file.Test
			return
		}
	}
	// Cargo runs the examples in doc comments.
	p.file.HoldsTests = slices.ContainsFunc([]string{"/// ```", "//! ```", " * ```", "doc = include_str!"}, func(start string) bool {
		return bytes.Contains(p.Bytes, []byte(start))
	})
}

// implemented returns the type that an impl is for, as written.
func (p *parser) implemented(keyword int) string {
	name := p.PastAngles(keyword + 1)
	if _, after := p.Path(name); p.Is(p.PastAngles(after), "for") {
		name = p.PastAngles(after) + 1
	}
	written, _ := p.Path(name)
	return written
}

// collectUses keeps the types that the file adds methods to, and the files that it includes.
func (p *parser) collectUses() {
	for _, keyword := range p.impls {
		if written := p.implemented(keyword); written != "" && !p.types[written] {
			p.unit.extended = append(p.unit.extended, &reference{module: p.unit.top, segments: strings.Split(written, "::")})
		}
	}
	for at := range p.Tokens {
		if p.Kind(at) == '!' && p.Is(at-1, "include", "include_str", "include_bytes") && p.Kind(at+2) == scan.String {
			p.unit.included = append(p.unit.included, scan.Mention{Name: p.Unquoted(at + 2), Line: p.LineOf(at)})
		}
	}
}

// quote reads code that is compiled in the macro's caller, and so imports nothing here. It returns its last token.
func (p *parser) quote(open int) int {
	for at := open; at < p.Partner(open); at++ {
		// In "impl ::a::B", the space tells the keyword from the path.
		if p.Kind(at) == scan.Word && p.Kind(at+1) == scan.Scope && p.Tokens[at].End == p.Tokens[at+1].Start {
			written, after := p.Path(at)
			path := &reference{module: p.groups.Current.module, segments: strings.SplitN(written, "::", longestPath), line: p.LineOf(at)}
			p.unit.quoted = append(p.unit.quoted, path)
			at = after - 1
		}
	}
	return p.Partner(open)
}

// FindUses leads a type's file to the others of its crate that implement it, an integration
// test to its modules and the binaries, and a file to those that it includes or quotes.
func (s *scanner) FindUses(file *project.File) {
	if !s.tree.WantsUses {
		return
	}
	scanned := s.units.Of(file)
	for _, extended := range scanned.extended {
		for _, declarer := range s.resolve(extended).modules {
			if s.crates[declarer.file] == s.crates[file] && !file.Test {
				declarer.file.Use(1, file)
			}
		}
	}
	if root := s.crates[file].file; s.isTestTarget(root) {
		root.Use(1, file)
		if file.Test { // Cargo builds the binaries for an integration test, which may run them
			file.Use(1, s.programs(s.packageOf(root.Folder))...)
		}
	}
	for _, path := range scanned.quoted {
		for _, declarer := range s.resolve(path).modules {
			file.Use(path.line, declarer.file)
		}
	}
	for _, included := range scanned.included {
		file.Use(included.Line, s.tree.AnyFile(s.tree.Join(file.Folder.Path, included.Name)))
	}
}
