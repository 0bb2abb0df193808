package footprint

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

func idsOf(files []File) string {
	return strings.Join(list.Map(files, func(file File) string { return file.ID }), " ")
}

func TestSearchGivesFilesDeclarationsAndTestsApart(t *testing.T) {
	w := newWorld("src/money.ts", "src/money.test.ts", "src/login.ts")
	w.texts["src/money.ts"] = "function add() {\n}\n\n// Rounds a half cent up.\n" +
		"function settle() {\n  const half = 0.5\n}\nfunction show() {}\n"
	w.texts["src/money.test.ts"] = "test('rounds a half cent')"
	w.code.Nodes[0].Symbols = []sdk.Symbol{
		{Name: "add", Kind: "function", Line: 1, EndLine: 2}, {Name: "settle", Kind: "function", Line: 5, EndLine: 7},
		{Name: "half", Kind: "constant", Line: 6, EndLine: 6}, {Name: "show", Kind: "function", Line: 8, EndLine: 8},
	}
	w.spec("s-1", sdk.StateDone, "Round to the cent", "")
	w.spec("s-2", sdk.StateDone, "Sessions", "")
	w.commit("Keep a half cent", "src/money.ts")
	w.commit("Speed up login", "src/login.ts")
	x := w.index()
	found := x.Search("A half cent is rounded down", 10)
	want(t, "files", idsOf(found.Files), "src/money.ts")
	want(t, "declarations", fmt.Sprint(found.Files[0].Symbols), "[settle:5]")
	want(t, "tests", idsOf(found.Tests), "src/money.test.ts")
	if len(found.Specs) != 1 || x.graph.ID(found.Specs[0].Item) != "s-1" || len(found.Commits) != 1 || found.Commits[0].Item.ID != "c0000001" {
		t.Errorf("similar: %v and %v", found.Specs, found.Commits)
	}
}

func TestSearchForWordsThatTheProjectLacks(t *testing.T) {
	w := newWorld("src/a.ts")
	w.spec("s-1", sdk.StateOpen, "Work", "a.ts")
	for range 5 {
		w.commit("More work", "src/a.ts")
	}
	for _, text := range []string{"zebra quartz", "the of", "?!", ""} {
		found := w.index().Search(text, 10)
		want(t, text, len(found.Files)+len(found.Tests)+len(found.Specs)+len(found.Commits), 0)
	}
}

func TestTheInnermostFrameOfATraceComesFirst(t *testing.T) {
	for extension, trace := range map[string]string{
		".py": "  File \"/venv/lib/site-packages/shop/aaa.py\", line 3, in f\n  File \"C:\\venv\\site-packages\\shop\\bbb.py\", line 9, in g\n" +
			"  File \"/usr/lib/python3/json/aaa.py\", line 1, in h",
		".ts":   "    at g (/home/me/app/src/shop/bbb.ts:9:1)\n    at f (file:///home/me/app/src/shop/aaa.ts:3:1)",
		".go":   "shop.g()\n\t/home/me/app/src/shop/bbb.go:9 +0x1d\nshop.f()\n\t/home/me/app/src/shop/aaa.go:3 +0x2e",
		".java": "\tat com.x.Y.g(bbb.java:9)\n\tat com.x.Y.f(aaa.java:3)",
	} {
		files := newWorld("src/shop/aaa"+extension, "src/shop/bbb"+extension).index().Search("It crashes\n"+trace, 2).Files
		want(t, extension, idsOf(files), "src/shop/bbb"+extension+" src/shop/aaa"+extension)
		want(t, extension, files[0].Reason, "the innermost of the project's files in the stack trace")
	}
}

func TestAQuotedMessageFindsItsFile(t *testing.T) {
	w := newWorld("src/a.ts", "src/b.ts")
	w.texts["src/a.ts"] = "// the order is empty: cannot charge"
	w.texts["src/b.ts"] = "throw('cannot charge the empty order')"
	want(t, "first", idsOf(w.index().Search(`I get "cannot charge the empty order"`, 1).Files), "src/b.ts")
}

func TestEverySourceFileIsRead(t *testing.T) {
	var files []string
	for i := range 2500 {
		files = append(files, fmt.Sprintf("src/f%d.ts", i))
	}
	w := newWorld(files...)
	w.texts["src/f999.ts"] = strings.Repeat("// padding\n", 30_000) + "// A needle."
	want(t, "files", idsOf(w.index().Search("the needle", 10).Files), "src/f999.ts")
}

func TestWordsAfterALongLogCount(t *testing.T) {
	w := newWorld("src/a.ts")
	w.texts["src/a.ts"] = "// A needle."
	var log []string
	for i := range 300 {
		log = append(log, fmt.Sprintf("q%c%cz", 'a'+i/26, 'a'+i%26))
	}
	want(t, "files", idsOf(w.index().Search("It fails\n"+strings.Repeat(strings.Join(log, " ")+"\n", 2)+"needle", 10).Files), "src/a.ts")
}
