package codegraph

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/sources/internal/fixture"
)

func TestLessons(t *testing.T) {
	want := []Lesson{
		{"LOGIC", "(index.js) The café list is sorted twice."},
		{"ENV", "Set the locale first, or dates differ."},
		{"GENERAL", "[ ] tidy this file"},
		{"GENERAL", "[x] read the guide"},
		{"GENERAL", "[the guide](docs/guide.md) has more"},
		{"TOOLING", "(2026-04-16) use tabs in make"},
	}
	text := sample(t, "v5.1/"+LearningsFile)
	forms := fixture.Resaved(text)
	forms["clean"] = text
	for name, form := range forms {
		if diff := cmp.Diff(want, Lessons([]byte(form))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestLessonsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string][]Lesson{
		"1. [env] One\n2) Two\n   goes on":                {{"ENV", "One"}, {"GENERAL", "Two goes on"}},
		"- **[ENV]** One\n- [**BUG**]: Two\n[OS] Three":   {{"ENV", "One"}, {"BUG", "Two"}, {"OS", "Three"}},
		"- **ENV**: One\n* **Bug:** Two\n- **DEP** Three": {{"ENV", "One"}, {"BUG", "Two"}, {"DEP", "Three"}},
		"- **Never** guess\n- **Two words:** here": {{"GENERAL", "**Never** guess"},
			{"GENERAL", "**Two words:** here"}},
		"- [a link](x) too\n- [x] ticked": {{"GENERAL", "[a link](x) too"}, {"GENERAL", "[x] ticked"}},
		"A paragraph\nof two lines\n\n#12 is another": {{"GENERAL", "A paragraph of two lines"},
			{"GENERAL", "#12 is another"}},
		"# Title\n> Preamble\n\n---\n-\n<!-- a\nb -->\n```\n- code\n```": nil,
	} {
		if diff := cmp.Diff(want, Lessons([]byte(text))); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestOnlyATrueRepeatIsSkipped(t *testing.T) {
	var file []byte
	for _, step := range []struct {
		category, text string
		added          bool
	}{
		{"style", "use tabs in make", true},
		{"style", "use tabs", true},
		{"STYLE", " Use  tabs\n", false},
		{"env", "use tabs", true},
		{"]\n- [ü", "one\r\n\r\n- [BUG] line", true},
		{"", "read before tasks", true},
	} {
		updated, _, added, err := AddLesson(file, step.category, step.text)
		if err != nil || added != step.added {
			t.Fatalf("%+v: added is %v, %v", step, added, err)
		}
		file = updated
	}
	want := learningsHeader + "- [STYLE] use tabs in make\n- [STYLE] use tabs\n- [ENV] use tabs\n" +
		"- [-] one - [BUG] line\n- [GENERAL] read before tasks\n"
	if diff := cmp.Diff(want, string(file)); diff != "" {
		t.Error(diff)
	}
}

func TestAddingKeepsTheFilesForm(t *testing.T) {
	for _, end := range []string{"", "\n"} {
		const before = "# Café\n- [ENV] one"
		want := fixture.Resaved(before + "\n- [BUG] thé" + end)
		for name, form := range fixture.Resaved(before + end) {
			if updated, _, _, err := AddLesson([]byte(form), "bug", "thé"); err != nil || string(updated) != want[name] {
				t.Errorf("%s: %q, %v", name, updated, err)
			}
		}
	}
	updated, _, _, err := AddLesson([]byte("- [A] caf\xe9\n"), "b", "仕様")
	if got := Lessons(updated); err != nil || !slices.Equal(got, []Lesson{{"A", "caf\uFFFD"}, {"B", "仕様"}}) ||
		!bytes.HasPrefix(updated, []byte("- [A] caf\xe9\n")) {
		t.Errorf("text outside the file's code page: %v, %v", got, err)
	}
}

func TestRefusedLessons(t *testing.T) {
	for text, cause := range map[string]string{"": "empty", "\r \n\x00": "empty", strings.Repeat("é", 501): "501 characters"} {
		if _, _, added, err := AddLesson(nil, "env", text); added || err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.10q: %v", text, err)
		}
	}
	if _, _, added, err := AddLesson(nil, "env", strings.Repeat("é", 500)); !added {
		t.Errorf("500 characters: %v", err)
	}
	if _, _, _, err := AddLesson([]byte("\xff\xfea\x00b"), "env", "x"); err == nil {
		t.Error("added to half a character of UTF-16")
	}
}

func FuzzAddLesson(f *testing.F) {
	f.Add([]byte(sample(f, "v5.1/"+LearningsFile)), "x", "text")
	for _, form := range fixture.Resaved("# é\n- [A] b") {
		f.Add([]byte(form), "logic", "é\n😀")
	}
	f.Fuzz(func(t *testing.T, file []byte, category, text string) {
		before := Lessons(file)
		updated, lesson, added, err := AddLesson(file, category, text)
		if err != nil {
			return
		}
		want := before
		if added {
			want = append(want, lesson)
		}
		if got := Lessons(updated); !bytes.HasPrefix(updated, file) || !slices.Equal(got, want) || !slices.Contains(got, lesson) {
			t.Fatalf("%q became %q, with the lessons %q", file, updated, got)
		}
		if _, _, again, err := AddLesson(updated, category, text); again || err != nil {
			t.Fatalf("added twice: %v", err)
		}
	})
}
