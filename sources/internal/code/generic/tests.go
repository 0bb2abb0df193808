package generic

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/scan"
)

// isTest reports whether a test runner runs the file, by its name or by what marks its tests.
func (p *parser) isTest() bool {
	name := p.file.Name()
	stem := strings.TrimSuffix(name, path.Ext(name))
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(stem, ending) })
	}
	switch p.language.family {
	case "dart":
		return endsIn("_test")
	case "ruby":
		return endsIn("_spec", "_test") || strings.HasPrefix(stem, "test_") && stem != "test_helper" && inTestFolder(p.file)
	case "c":
		return !strings.HasPrefix(path.Ext(name), ".h") && (endsIn("_test", "_tests", "_unittest", "-test") || p.hasTestMark() ||
			inTestFolder(p.file) && (strings.HasPrefix(stem, "test") || endsIn("Test", "Tests")))
	default:
		// A class may inherit all its tests.
		return p.hasTestMark() || endsIn("Test", "Tests", "TestCase", "IT", "Spec", "Suite") && inTestFolder(p.file)
	}
}

func (p *parser) hasTestMark() bool {
	for at, token := range p.Tokens {
		if token.Kind != scan.Word {
			continue
		}
		isMark := false
		switch string(p.Raw(at)) {
		case "Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "RunWith", "Fact", "Theory", "TestMethod":
			isMark = p.Kind(at-1) == '@' || p.language.family == "csharp" && p.Kind(at-1) == '['
		case "TestCase", "XCTestCase", "QuickSpec", "TestCaseSource":
			isMark = p.Kind(at-1) == ':' || p.Kind(at-1) == '[' && p.language.family == "csharp" ||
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
