package flow

import (
	"regexp"
	"testing"
)

func FuzzName(f *testing.F) {
	grammar := regexp.MustCompile(
		`^(fn-\d+(-[a-z0-9]([a-z0-9-]*[a-z0-9])?)?|` +
			`([a-eg-z][a-z0-9]{0,9}|f|f[a-mo-z0-9][a-z0-9]{0,8}|fn[a-z0-9]{1,8})-\d+(-[a-z0-9-]+)?)(\.\d+)?$`,
	)
	for _, seed := range []string{"fn-1", "fn-1-x7k.3", "wor-17--fix-", "fn-1-", "fn-1.2-review", "FN-1", "fn-1.", "1-1",
		"abcdefghijk-1", "fn-99999999999999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, id string) {
		parsed := parseName(id)
		if valid := parsed.isSpec() || parsed.isTask(); valid != grammar.MatchString(id) && len(id) < 1000 {
			t.Fatalf("%q: valid is %v", id, valid)
		}
		if parsed.number < 0 || compareNames(parsed, parsed) != 0 || (parsed.specEnd > 0) != (len(parsed.nicknames()) > 0) {
			t.Fatalf("%+v", parsed)
		}
	})
}
