package frontmatter

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

func TestScalarsStayTextAndKeepTheirLines(t *testing.T) {
	var document Document
	text := "\n---  \nStatus: 1.10\nlist: [010, 082]\nblock:\n  - &first '035'\n  - null\n  - *first\nnested: {a: b}\nnone:\n---\n# Body\n"
	if err := document.Parse([]byte(text), nil); err != nil {
		t.Fatal(err)
	}
	want := []Field{
		{Key: "Status", Line: 3, Shape: ShapeScalar, Values: []Scalar{{"1.10", 3}}},
		{Key: "list", Line: 4, Shape: ShapeList, Values: []Scalar{{"010", 4}, {"082", 4}}},
		{Key: "block", Line: 5, Shape: ShapeList, Values: []Scalar{{"035", 6}, {"035", 8}}},
		{Key: "nested", Line: 9, Shape: ShapeNested},
		{Key: "none", Line: 10},
	}
	if diff := cmp.Diff(want, document.Fields); diff != "" {
		t.Error(diff)
	}
	if document.Get("status").Text() != "1.10" || string(document.Body) != "# Body\n" || document.BodyLine != 12 {
		t.Errorf("status %q, body %q at line %d", document.Get("status").Text(), document.Body, document.BodyLine)
	}
}

func TestFaultsNameTheirLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"---\na: 1\nA: 2\n---\n":                              `3 unreadable-file the key "A" is repeated`,
		"---\na: 1\nb: c: d\n---\n":                           "3 unreadable-file invalid YAML",
		"---\na: 1\n<<<<<<< x\nb: 1\n=======\n>>>>>>>\n---\n": "3 unreadable-file unresolved merge conflict",
		"<<<<<<< x\n---\na: 1\n---\n":                         "1 unreadable-file unresolved merge conflict",
		"\n---\na: 1\n":                                       "2 unreadable-file the frontmatter that starts here has no closing",
		"---\njust words\n---\n":                              "2 unreadable-file the YAML is not",
		"---\na:\n\t- b\n---\n":                               "3 unreadable-file invalid YAML: this line is indented with a tab",
		"---\na: 1\nb:\u00a02\nc: 3\n---\n":                   "3 unreadable-file invalid YAML: this line has a no-break space",
		"---\na: " + strings.Repeat("[", 300) + strings.Repeat("]", 300) + "\n---\n": "0 limit-exceeded past the limit of 200 levels",
		"---\na: " + strings.Repeat("[", 100_000) + "\n---\n":                        "0 limit-exceeded past the limit of 200 levels",
		"---\na: " + strings.Repeat("x", 2<<20) + "\n---\n":                          "0 limit-exceeded past the limit of 1048576 bytes",
	} {
		var document Document
		err := document.Parse([]byte(text), nil)
		if err == nil {
			t.Fatalf("%.40q was accepted", text)
		}
		problem := textfile.Problem("f", err)
		if got := fmt.Sprint(problem.Line, " ", problem.Code, " ", problem.Message); !strings.HasPrefix(got, want) {
			t.Errorf("%.40q gave %q, want %q", text, got, want)
		}
	}
}

func TestAliasesDoNotExpand(t *testing.T) {
	var text strings.Builder
	text.WriteString("---\nk0: &k0 [x, x]\n")
	for level := 1; level < 60; level++ {
		fmt.Fprintf(&text, "k%d: &k%d [*k%d, *k%d]\n", level, level, level-1, level-1)
	}
	var document Document
	if err := document.Parse([]byte(text.String()+"---\n"), nil); err != nil || document.Get("k59").Shape != ShapeNested {
		t.Errorf("got %v and %+v", err, document.Get("k59"))
	}
}

// checkFastPath reports whether the fast path took the block.
func checkFastPath(t *testing.T, block string) bool {
	t.Helper()
	var fast, library Document
	if !fast.parseSimple(block, 2) {
		return false
	}
	if err := library.parseWithLibrary([]byte(block), 2, nil); err != nil {
		t.Fatalf("the fast path took %q, which the library refuses: %v", block, err)
	}
	if diff := cmp.Diff(library.Fields, fast.Fields, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("on %q the library (-) and the fast path (+) differ:\n%s", block, diff)
	}
	return true
}

func TestTheFastPathAgreesWithTheLibrary(t *testing.T) {
	starts := []string{
		"key: ",
		"key: ",
		"a_b-1: ",
		"key:",
		"key:\n- ",
		"key:\n  - ",
		"- ",
		"  - ",
		"- k: ",
		"  k: ",
		"    k: ",
		" ",
		"",
		"key: [",
		"010: ",
	}
	words := []string{"010", "word", "two words", "'it'", `"it"`, "null", "é测", "2025-01-02T03:04:05Z", "[a, 'b']", "[]"}
	noise := []string{
		"'",
		`"`,
		"''",
		`\`,
		"~",
		":",
		": ",
		" #",
		"#",
		",",
		"]",
		"[",
		"{",
		"&a",
		"*a",
		"!",
		"|",
		">",
		"-",
		"?",
		"\t",
		" ",
		"\u00a0",
		"\u2028",
		"%",
		"@",
		"`",
	}
	random := rand.New(rand.NewPCG(1, 1))
	taken := 0
	const rounds = 50_000
	for range rounds {
		var block strings.Builder
		for range 1 + random.IntN(3) {
			block.WriteString(starts[random.IntN(len(starts))])
			for range random.IntN(3) {
				if random.IntN(4) == 0 {
					block.WriteString(noise[random.IntN(len(noise))])
				} else {
					block.WriteString(words[random.IntN(len(words))])
				}
			}
			block.WriteByte('\n')
		}
		if checkFastPath(t, block.String()) {
			taken++
		}
	}
	if taken < rounds/10 {
		t.Errorf("only %d of %d blocks took the fast path, too few to show anything", taken, rounds)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("status: planned\ntags: [a, 'b']\ndepends_on:\n  - 010\ntransitions:\n- status: done\n  at: \"x\"\ncustom:\n  a: b\n")
	f.Fuzz(func(t *testing.T, block string) {
		block = string(textfile.Decode([]byte(block))) + "\n"
		checkFastPath(t, block)
		var document Document
		err := document.Parse([]byte("---\n"+block+"---\n"), nil)
		for _, field := range document.Fields {
			for _, reference := range field.References() {
				if reference.Text == "" {
					t.Errorf("%s has an empty reference", field.Key)
				}
			}
		}
		for _, warning := range document.UnreadDependencies("f", "depends_on") {
			if warning.Line < 2 {
				t.Errorf("a warning outside the block: %+v", warning)
			}
		}
		_, isSyntax := errors.AsType[*textfile.SyntaxError](err)
		if _, isLimit := errors.AsType[*sdk.LimitError](err); err != nil && !isSyntax && !isLimit {
			t.Errorf("an error with no line or limit: %v", err)
		}
	})
}
