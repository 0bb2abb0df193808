package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestMarkdownIsRenderedAndInert(t *testing.T) {
	for markdown, want := range map[string]string{
		"# A *b*\n\nc &amp; `d&amp;`":          `[["h3","","A ",["em","","b"]],["p","","c & ",["code","","d&amp;"]]]`,
		"- [x] a\n- [ ] b":                     `[["ul","",["li","",["box","true"],"a"],["li","",["box","false"],"b"]]]`,
		"[a](https://example.com) [b](x.md)":   `[["p","",["a","https://example.com","a"]," b"]]`,
		"[a](javascript:x) ![b](https://c/d)":  `[["p","","a b"]]`,
		"a <img src=x> <!-- b -->":             `[["p","","a <img src=x> "]]`,
		"<goal>\n**a** <b>c</b>\n</goal>":      `[["p","",["strong","","a"]," <b>c</b>"]]`,
		"**A**: b\n**C**: d":                   `[["p","",["strong","","A"],": b",["br",""],["strong","","C"],": d"]]`,
		"| a |\n|---|\n| b |\n\n```\n<c>\n```": `[["table","",["tr","",["th","","a"]],["tr","",["td","","b"]]],["pre","","<c>\n"]]`,
	} {
		encoded, err := json.Marshal(renderMarkdown(markdown))
		got := strings.NewReplacer(`\u003c`, "<", `\u003e`, ">", `\u0026`, "&").Replace(string(encoded))
		if err != nil || got != want {
			t.Errorf("%q\n got %s\nwant %s", markdown, got, want)
		}
	}
}

func TestDeepNestingIsCut(t *testing.T) {
	encoded, err := json.Marshal(renderMarkdown(strings.Repeat("> ", 500) + "a"))
	if depth := strings.Count(string(encoded), "blockquote"); err != nil || depth != maxDepth {
		t.Errorf("%d levels are left: %v", depth, err)
	}
}
