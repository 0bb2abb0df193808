package generic

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// isTestClass goes by what marks a file's tests, or else by its name, since a class may inherit all its tests.
func (p *parser) isTestClass() bool {
	return p.hasTestMark() || p.nameEndsIn("Test", "Tests", "TestCase", "IT", "Spec", "Suite") && inTestFolder(p.file)
}

// nameEndsIn looks at the file's name without its extension.
func (p *parser) nameEndsIn(endings ...string) bool {
	stem := p.file.Stem()
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(stem, ending) })
}

func (p *parser) hasTestMark() bool {
	for at, token := range p.Tokens {
		if token.Kind != scan.Word {
			continue
		}
		isMark := false
		isAttribute := p.language.attributeSuffix != "" && p.Kind(at-1) == '['
		switch string(p.Raw(at)) {
		case "Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "RunWith", "Fact", "Theory", "TestMethod":
			isMark = p.Kind(at-1) == '@' || isAttribute
		case "TestCase", "XCTestCase", "QuickSpec", "TestCaseSource":
			isMark = p.Kind(at-1) == ':' || isAttribute ||
				p.Is(at-1, "extends") && !p.Is(at-3, "abstract") && !p.Is(at-4, "abstract")
		case "TEST", "TEST_F", "TEST_P", "TEST_CASE", "BOOST_AUTO_TEST_CASE":
			isMark = token.First && p.Kind(at+1) == '('
		}
		if isMark {
			return true
		}
	}
	return false
}

func inTestFolder(file *project.File) bool {
	for folder := file.Folder; folder.Parent != nil; folder = folder.Parent {
		name := path.Base(folder.Path)
		if slices.Contains([]string{"test", "tests", "spec", "integration_test"}, name) ||
			strings.HasSuffix(name, "Test") || strings.HasSuffix(name, "Tests") {
			return true
		}
	}
	return false
}

func (s *scanner) testFolderOf(file *project.File) *project.Folder {
	if scanned := s.units.Of(file); scanned != nil && scanned.language.testFolder != nil {
		return scanned.language.testFolder(file)
	}
	return nil
}
