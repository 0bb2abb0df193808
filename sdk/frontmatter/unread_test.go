package frontmatter

import (
	"fmt"
	"strings"
	"testing"
)

func TestADependencyIsReadOrReported(t *testing.T) {
	for block, want := range map[string]string{
		"depends_on: [a, b]":                                   "a:2 b:2",
		"Depends_On: a, b # both":                              "a:2 b:2",
		`depends_on: '["a", "b"]'`:                             "a:2 b:2",
		"depends_on: ['#12', 'x #3']":                          "12:2 x #3:2",
		"depends_on\u200b: [\u200ba\u00ad1]":                   "a1:2",
		"depends_on\u00a0: a":                                  "a:2",
		`depends_on: ["[A](../a/README.md#why)", "[[b|B]]"]`:   "../a/README.md:2 b:2",
		"depends_on: ['..\\a\\', '`b`']":                       "../a:2 b:2",
		"base: &base {depends_on: [a]}\n<<: *base":             "a:2",
		"base: &base\n  depends_on: [a]\n<<: *base":            "a:3",
		"<<: [{depends_on: a}, {depends_on: b}]":               "a:2",
		"<<: {depends_on: a}\ndepends_on: b":                   "b:3",
		"<<: &loop {<<: *loop, depends_on: a}":                 "a:2",
		"depends_on: #12":                                      "!#12:2",
		"depends_on: # 012-a":                                  "!# 012-a:2",
		"depends_on:\n- a\n- #12\n# - 13\nnote: #14":           "a:3 !#12:4",
		"depends_on: 11 #12":                                   "11:2 !#12:2",
		"depends_on: [a] # 2 weeks":                            "a:2",
		"depends_on: # none yet":                               "",
		"parent: #3":                                           "!#3:2",
		"blocked_by: #3":                                       "!#3:2",
		"dependencies: [a]\nblockedBy: b\nblocks: c":           "!dependencies:2 !blockedBy:3 !blocks:4",
		"depnds_on: a\nd\u0435pends_on: b\ndepends on: {a: b}": "!depnds_on:2 !d\u0435pends_on:3 !depends on:4",
		"dependencies: []\nneeds: none\nblocking: true":        "",
		"deadline: a\ndescription: b\ndependabot: c":           "",
		"links:\n  depends_on: [a]\n  other: b":                "!links.depends_on:3",
		"a: b\n---\n\ndepends_on: [a]":                         "!depends_on:5",
	} {
		var document Document
		if err := document.Parse([]byte("---\n"+block+"\n---\n"), nil); err != nil {
			t.Errorf("%q: %v", block, err)
			continue
		}
		var got []string
		for _, reference := range document.Get("depends_on").References() {
			got = append(got, fmt.Sprintf("%s:%d", reference.Text, reference.Line))
		}
		for _, warning := range document.UnreadDependencies("f", "depends_on", "parent") {
			got = append(got, fmt.Sprintf("!%s:%d", warning.Subject, warning.Line))
			if !strings.Contains(warning.Message+warning.Fix, "depends_on") {
				t.Errorf("%q: the right spelling is not given: %+v", block, warning)
			}
		}
		if joined := strings.Join(got, " "); joined != want {
			t.Errorf("%q gave %q, want %q", block, joined, want)
		}
	}
}
