package stored

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/fixture"
)

func TestCheck(t *testing.T) {
	nodes := []sdk.Node{
		{Kind: sdk.KindFile, File: "src/a.go", Symbols: []sdk.Symbol{{Name: "Cart.Total"}}},
		{Kind: sdk.KindSymbol, File: "src/b.go", Title: "Pay"},
		{Kind: sdk.KindSymbol, File: "src/b.go", Title: "Refund"},
		{Kind: sdk.KindExternal},
	}
	type files = map[string]string
	for name, test := range map[string]struct {
		files files
		// later is how long after the map the code was written.
		later time.Duration
		want  []string
	}{
		"a fresh map":      {files{"src/a.go": "", "src/b.go": ""}, -time.Second, nil},
		"a checkout":       {files{"src/a.go": "Total", "src/b.go": "Pay Refund"}, time.Second, nil},
		"a map alone":      {files{}, 0, nil},
		"a deleted file":   {files{"src/a.go": ""}, -time.Second, []string{"src/b.go is gone"}},
		"an empty folder":  {files{"src/other": ""}, 0, []string{"src/a.go and 1 more are gone"}},
		"a renamed symbol": {files{"src/a.go": "Total", "src/b.go": "Pay Repay"}, time.Second, []string{"src/b.go is changed"}},
		"a later edit":     {files{"src/a.go": "Total"}, time.Hour, []string{"src/b.go is gone; src/a.go is changed"}},
	} {
		t.Run(name, func(t *testing.T) {
			test.files["map"] = ""
			root := fixture.Project(t, test.files)
			written := time.Now()
			for file := range test.files {
				moment := written
				if file != "map" {
					moment = written.Add(test.later)
				}
				if err := os.Chtimes(filepath.Join(root, file), moment, moment); err != nil {
					t.Fatal(err)
				}
			}
			check := Check{Reader: textfile.NewReader(&sdk.LoadRequest{Root: root}), File: "map"}
			var got []string
			for _, problem := range check.Run(t.Context(), nodes) {
				got = append(got, problem.Message[len("the map is out of date: "):])
			}
			fixture.Equal(t, got, test.want...)
		})
	}
}
