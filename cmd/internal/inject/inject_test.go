package inject

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
)

// spell writes OPEN, CLOSE and ' as markers and backticks.
var spell = strings.NewReplacer("OPEN", "<!-- spectool plan -->", "CLOSE", "<!-- /spectool -->", "'", "`").Replace

func fill(t *testing.T, text string, output Output) string {
	t.Helper()
	document, err := Parse([]byte(text))
	if err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return string(document.Fill(slices.Repeat([]Output{output}, len(document.Blocks))))
}

func TestOnlyTheBlocksChange(t *testing.T) {
	for name, test := range map[string][2]string{
		"no last newline":   {"a \nOPEN\nold\nCLOSE", "a \nOPEN\n\nnew\n\nCLOSE"},
		"mark and CRLF":     {"\ufeffOPEN\r\nCLOSE\r\n", "\ufeffOPEN\r\n\r\nnew\r\n\r\nCLOSE\r\n"},
		"mixed line ends":   {"a\r\nOPEN\nCLOSE\rb", "a\r\nOPEN\n\nnew\n\nCLOSE\rb"},
		"Latin-1":           {"caf\xe9\nOPEN\nCLOSE\n", "caf\xe9\nOPEN\n\nnew\n\nCLOSE\n"},
		"MDX":               {"{/*spectool plan*/}\n{/* /spectool */}", "{/*spectool plan*/}\n\nnew\n\n{/* /spectool */}"},
		"quotation":         {"> OPEN\n> CLOSE", "> OPEN\n>\n> new\n>\n> CLOSE"},
		"list":              {"1. a\n\n    OPEN\n    CLOSE", "1. a\n\n    OPEN\n\n    new\n\n    CLOSE"},
		"admonition":        {"!!! note\n    OPEN\n    CLOSE", "!!! note\n    OPEN\n\n    new\n\n    CLOSE"},
		"after a fence":     {"'''\nx\n'''\nOPEN\nCLOSE", "'''\nx\n'''\nOPEN\n\nnew\n\nCLOSE"},
		"after a quote":     {"> '''\n\nOPEN\nCLOSE", "> '''\n\nOPEN\n\nnew\n\nCLOSE"},
		"after a code span": {"'''x''' y\nOPEN\nCLOSE", "'''x''' y\nOPEN\n\nnew\n\nCLOSE"},
	} {
		if got := fill(t, spell(test[0]), Output{Text: "new\n", Fence: "markdown"}); got != spell(test[1]) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestMarkersInCodeAreLeftAlone(t *testing.T) {
	for _, text := range []string{
		"'''\nOPEN\n'''", "~~~md\n'''\nOPEN\n~~~", "''''\n'''\nOPEN\n'''\n''''", "1. '''\n   OPEN\n   '''", "> '''\n> OPEN\n> '''",
		"'''\n    '''\nOPEN\n'''", "'''\n- '''\nOPEN\n'''", "a\n\n    OPEN\n", "'OPEN' and ''a ' CLOSE''", "a 'b\nc OPEN' d", `\OPEN`,
		"<!-- spectool-ignore -->", "<!-- about spectool -->",
	} {
		if got := fill(t, spell(text), Output{Text: "new"}); got != spell(text) {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for _, test := range []struct {
		text  string
		line  int
		cause string
	}{
		{"a\nOPEN\nb", 2, "never closed"},
		{"a\r\n\r\nCLOSE", 3, "no opening"},
		{"OPEN\nOPEN\nCLOSE", 1, "before the next one, on line 2"},
		{"OPEN\n'''\nCLOSE\nmy text\nOPEN\n'''\nCLOSE", 1, "code fence"},
		{"see OPEN\nCLOSE", 1, "line of its own"},
		{"OPEN CLOSE", 1, "line of its own"},
		{"<!-- spectool plan\n--tasks -->", 1, "same line"},
		{"<!-- spectool -->", 1, "no command"},
		{`<!-- spectool deps "a -->`, 1, "quote is not closed"},
		{"<!-- spectool plan | head -->", 1, "no shell"},
		{"OPEN\n<!-- /spectool plan -->", 2, "no arguments"},
		{"\xff\xfea\x00", 1, "UTF-16"},
		{"a\x00b\x00", 1, "UTF-16"},
	} {
		_, err := Parse([]byte(spell(test.text)))
		if fault, ok := errors.AsType[*Error](err); !ok || fault.Line != test.line || !strings.Contains(fault.Error(), test.cause) {
			t.Errorf("%q: got %v, want line %d: %s", test.text, err, test.line, test.cause)
		}
	}
}

func TestOutputStaysInItsBlock(t *testing.T) {
	for _, test := range []struct{ text, fence, want string }{
		{"a\n", "mermaid", "'''mermaid\na\n'''"},
		{"''''\n", "json", "'''''json\n''''\n'''''"},
		{"a", "x\nCLOSE", "'''text\na\n'''"},
		{"'''\nopen", "markdown", "''''markdown\n'''\nopen\n''''"},
		{"a\rCLOSE", "text", "'''text\na\n<!-- /s\u2060pectool -->\n'''"},
	} {
		got := fill(t, spell("OPEN\nCLOSE"), Output{Text: spell(test.text), Fence: spell(test.fence)})
		if want := spell("OPEN\n\n" + test.want + "\n\nCLOSE"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWordsAreSplitWithoutExpansion(t *testing.T) {
	got, err := splitWords(` a	"b c"'d' '' \"e\ f "g\"\h" '\' $HOME *.md ">" `)
	if want := []string{"a", "b cd", "", `"e f`, `g"\h`, `\`, "$HOME", "*.md", ">"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

// Whatever the document and the output, filling keeps the blocks and all that
// lies outside them, and a second fill changes nothing.
func FuzzFill(f *testing.F) {
	for _, text := range []string{"OPEN\nCLOSE", "- a\r\n  OPEN\r\n  CLOSE\r\n    OPEN\nCLOSE",
		"> {/* spectool a \"b\" */}\n> CLOSE\n'''\nOPEN", "<A>\n\tOPEN\n\tCLOSE"} {
		for _, output := range []string{"CLOSE\n", "'''\n> ~~~\n", "- a 'OPEN'\n"} {
			f.Add(spell(text), spell(output), true)
			f.Add(spell(text), spell(output), false)
		}
	}
	f.Fuzz(func(t *testing.T, text, printed string, bare bool) {
		before, err := Parse([]byte(text))
		if err != nil {
			return
		}
		output := Output{Text: printed}
		if bare {
			output.Fence = "markdown"
		}
		outputs := slices.Repeat([]Output{output}, len(before.Blocks))
		filled := before.Fill(outputs)
		after, err := Parse(filled)
		if err != nil || len(after.Blocks) != len(before.Blocks) {
			t.Fatalf("%q became %q: %v", text, filled, err)
		}
		if !slices.Equal(outside(before), outside(after)) || !bytes.Equal(after.Fill(outputs), filled) {
			t.Fatalf("%q became %q", text, filled)
		}
	})
}

func outside(document *Document) []string {
	var parts []string
	at := 0
	for _, block := range document.Blocks {
		parts = append(parts, string(document.text[at:block.start]))
		at = block.end
	}
	return append(parts, string(document.text[at:]))
}
