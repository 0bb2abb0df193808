package textfile_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

func project(tb testing.TB, files map[string]string) string {
	tb.Helper()
	root, err := filepath.EvalSymlinks(tb.TempDir())
	for name, content := range files {
		path := filepath.Join(root, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666))
	}
	if err != nil {
		tb.Fatal(err)
	}
	return root
}

func TestUnicodeGivesTheCleanText(t *testing.T) {
	const clean = "one “café”\ntwo 😀\n"
	for _, saved := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			raw, err := saved.NewEncoder().String(strings.ReplaceAll(clean, "\n", lineEnd))
			if got := textfile.Decode([]byte(raw)); err != nil || string(got) != clean {
				t.Errorf("%v with %q gave %q (%v)", saved, lineEnd, got, err)
			}
		}
	}
}

func TestHeadGivesWholeLinesAndCharacters(t *testing.T) {
	reader := textfile.NewReader(&sdk.LoadRequest{Root: project(t, map[string]string{"f": "é\n测试\n"})})
	for size, want := range map[int]string{1: "", 5: "é\n", 10: "é\n测试\n", 11: "é\n测试\n"} {
		if text, whole, err := reader.Head("f", make([]byte, size)); err != nil || string(text) != want || whole != (size == 11) {
			t.Errorf("%d bytes gave %q, whole: %t, %v", size, text, whole, err)
		}
	}
}

func TestLimitsAndConfinement(t *testing.T) {
	outside := project(t, map[string]string{"secret": "s"})
	root := project(t, map[string]string{"small": "abc", "large": "abcd"})
	if err := os.Symlink(filepath.Join(outside, "secret"), filepath.Join(root, "link")); err != nil {
		t.Skip("needs symbolic links:", err)
	}
	reader := textfile.NewReader(&sdk.LoadRequest{Root: root, Confine: []string{root}, Limits: sdk.Limits{sdk.LimitDataBytes: 3}})
	escape := "../" + filepath.Base(outside) + "/secret"
	for file, want := range map[string]string{
		"small": "abc", "large": "past the limit of 3 bytes", "link": "outside the folders",
		escape: "outside the folders", ".": "not a regular file",
	} {
		text, err := reader.Text(file, sdk.LimitDataBytes)
		if err != nil {
			text = []byte(textfile.Problem(file, err).Message)
		}
		if !strings.Contains(string(text), want) || strings.Contains(string(text), root) {
			t.Errorf("%s gave %q, want %q", file, text, want)
		}
	}
	if got := reader.Visited(); !slices.Equal(got, []string{".", escape, "large", "link", "small"}) {
		t.Errorf("visited %v", got)
	}
}

const mentioning = "Edit `src/a.ts:12` and ``src/lib/``, not `npm test`, `/src` or `src/*.ts`.\n" +
	"```\n`src/fenced.ts`\n```\n" +
	"[b](../src/my%20b.ts#L3 \"title\") [web](https://example.com/src/a.ts) [up](../../outside.md) `src/a.ts`\n" +
	"`src/gone.ts`, `text/html`, `other/gone.ts`, `src/[id].tsx`\n" +
	"[guide]: <guide.md>\n"

func TestMentions(t *testing.T) {
	root := project(t, map[string]string{
		"src/a.ts": "", "src/my b.ts": "", "src/[id].tsx": "", "src/fenced.ts": "", "src/lib/c.ts": "", "docs/guide.md": "",
	})
	var got []string
	for _, edge := range textfile.NewReader(&sdk.LoadRequest{Root: root}).Mentions("spec", "docs/spec.md", []byte(mentioning)) {
		got = append(got, fmt.Sprint(edge.Line, " ", edge.To, " ", edge.Marks.Any(sdk.MarkGone)))
	}
	want := []string{
		"1 src/a.ts false", "1 src/lib/ false", "5 src/my b.ts false", "6 src/gone.ts true", "6 src/[id].tsx false", "7 docs/guide.md false",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzDecodeAndMentions(f *testing.F) {
	f.Add([]byte(mentioning))
	f.Add([]byte("\xff\xfea\x00\x00\xd8"))
	root := project(f, map[string]string{"src/a.ts": ""})
	f.Fuzz(func(t *testing.T, raw []byte) {
		reader := textfile.NewReader(&sdk.LoadRequest{Root: root})
		text := reader.Decode("spec.md", raw)
		if !utf8.Valid(text) || bytes.ContainsRune(text, '\r') {
			t.Errorf("decoded to %q", text)
		}
		for _, edge := range reader.Mentions("spec", "docs/spec.md", text) {
			if !strings.HasPrefix(edge.To, "src/") || edge.Line < 1 {
				t.Errorf("mentions %q at line %d", edge.To, edge.Line)
			}
		}
	})
}

func TestOtherEncodingsAreNamed(t *testing.T) {
	for raw, want := range map[string]string{
		"a\n\xcf\xf0\xe8\n":         "2 false the file is not UTF-8, so",
		"\xef\xbb\xbfa\n\n\x8e\x64": "3 false the file is not UTF-8, so",
		"a\x00b\x00":                "1 true the file is not UTF-8 and cannot be read: it is UTF-16 without a byte-order mark",
		"\x00a\x00b":                "1 true",
		"\xff\xfe\x00\x00a\x00\x00": "1 true",
	} {
		reader := textfile.NewReader(&sdk.LoadRequest{})
		text := reader.Decode("f", []byte(raw))
		warnings := reader.Warnings()
		if len(warnings) != 1 || !utf8.Valid(text) {
			t.Fatalf("%q gave %q and %v", raw, text, warnings)
		}
		if got := fmt.Sprint(warnings[0].Line, warnings[0].Unread) + " " + warnings[0].Message; !strings.HasPrefix(got, want) {
			t.Errorf("%q gave %q, want %q", raw, got, want)
		}
	}
	if got := textfile.Decode([]byte("caf\xe9\r\n")); string(got) != "caf\xe9\n" {
		t.Errorf("the bytes became %q", got)
	}
}

func TestACutHeadGivesNoWarning(t *testing.T) {
	const clean = "测试😀\n测试😀\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	files := map[string]string{"plain": clean, "marked": "\ufeff" + clean, "wide": wide}
	reader := textfile.NewReader(&sdk.LoadRequest{Root: project(t, files)})
	for name, raw := range files {
		for size := 1; size <= len(raw); size++ {
			if text, _, err := reader.Head(name, make([]byte, size)); err != nil || !strings.HasPrefix(clean, string(text)) {
				t.Errorf("%d bytes of %s gave %q, %v", size, name, text, err)
			}
		}
	}
	if warnings := reader.Warnings(); warnings != nil {
		t.Error(warnings)
	}
}

func TestABrokenLinkIsNotAbsent(t *testing.T) {
	root := project(t, map[string]string{"real/file": ""})
	if err := errors.Join(os.Symlink("gone", filepath.Join(root, "broken")), os.Symlink("real", filepath.Join(root, "whole"))); err != nil {
		t.Skip("needs symbolic links:", err)
	}
	for _, confine := range [][]string{nil, {root}} {
		reader := textfile.NewReader(&sdk.LoadRequest{Root: root, Confine: confine})
		for name, want := range map[string]string{
			"none": "", "none/a/b": "", "whole/none": "", "real/file/a": "",
			"broken": "cannot be read: it is a link that leads nowhere", "broken/a/b": "cannot be read: broken is a link that leads nowhere",
		} {
			_, fromText := reader.Text(name, sdk.LimitDataBytes)
			_, fromDir := reader.Dir(name)
			_, fromStat := reader.Stat(name)
			for _, err := range []error{fromText, fromDir, fromStat} {
				problem := textfile.Problem(name, err)
				if textfile.Absent(err) != (want == "") || want != "" && (problem.Message != want || !problem.Unread) {
					t.Errorf("%s gave %v", name, err)
				}
			}
		}
	}
}

func TestAMentionInAFolderThatCannotBeListed(t *testing.T) {
	root := project(t, map[string]string{"src/a.ts": ""})
	reader := textfile.NewReader(&sdk.LoadRequest{Root: root})
	reader.Mentions("spec", "spec.md", []byte("`src`"))
	// A mode would not stop root, so the folder becomes a link to itself.
	if err := errors.Join(os.RemoveAll(filepath.Join(root, "src")), os.Symlink("src", filepath.Join(root, "src"))); err != nil {
		t.Skip("needs symbolic links:", err)
	}
	edges := reader.Mentions("spec", "spec.md", []byte("`src/a.ts`"))
	warnings := reader.Warnings()
	if len(edges) != 1 || edges[0].Marks != 0 || len(warnings) != 1 || warnings[0].File != "src" || !warnings[0].Unread {
		t.Errorf("got %+v and %+v", edges, warnings)
	}
}

func TestParseDate(t *testing.T) {
	for text, want := range map[string]sdk.Date{
		" 2026-02-21 ": "2026-02-21", "2026-02-21 08:42": "2026-02-21T08:42:00Z", "2026-02-21T08:42:07.123-08:00": "2026-02-21T16:42:07Z",
		"2026-02-21T08:42:07.5": "2026-02-21T08:42:07Z", "2026-02-30": "", "2026-02-21 soon": "", "": "",
	} {
		if got := textfile.ParseDate(text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestAPlanInASubfolderNamesFilesOfTheWholeProject(t *testing.T) {
	top := project(t, map[string]string{"repo/api/a.py": "", "repo/web/b.ts": "", "repo/web/c.ts": "", "outside.md": ""})
	reader := textfile.NewReader(&sdk.LoadRequest{Root: filepath.Join(top, "repo/api"), Outer: ".."})
	var got []string
	for _, edge := range reader.Mentions("spec", "spec.md", []byte("`a.py`, `web/b.ts`, `../web/c.ts` and `../../outside.md`")) {
		got = append(got, edge.To)
	}
	if want := []string{"a.py", "../web/b.ts", "../web/c.ts"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
