package main

import (
	"path/filepath"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

func TestTheReferenceIsCurrent(t *testing.T) {
	t.Chdir(testenv.Checkout(t))
	pages, err := generate(t.Context())
	testenv.Must(t, err)
	for name, text := range pages {
		if diff := cmp.Diff(string(testenv.ReadFile(t, filepath.Join(folder, name))), text); diff != "" {
			t.Errorf("%s is out of date; run `go run ./cmd/internal/reference`:\n%s", name, diff)
		}
	}
}

func TestKeysAreListedWithTheirComments(t *testing.T) {
	type row struct {
		ID   string `json:"id"`
		Rank int    `json:"rank,omitzero"`
	}
	type answer struct {
		Ready   []row `json:"ready"`
		Blocked []row `json:"blocked"`
	}
	table := keyTable{
		comments:  map[string]string{reflect.TypeFor[row]().PkgPath() + ".row.Rank": "Rank orders each ID."},
		described: map[reflect.Type]string{},
	}
	table.addFields("", reflect.TypeFor[answer]())
	want := [][]string{
		{"`ready`", "list of objects", ""},
		{"`ready[].id`", "string", usualKeys["id"]},
		{"`ready[].rank`", "number, optional", "`rank` orders each `id`."},
		{"`blocked`", "list of objects, as `ready[]`", ""},
	}
	if diff := cmp.Diff(want, table.rows) + cmp.Diff([]string{"ready", "blocked"}, table.unexplained); diff != "" {
		t.Error(diff)
	}
}

func TestACodeWithoutAMeaningIsRefused(t *testing.T) {
	if _, err := codesPage([]declaredCode{{file: "a.go", value: "odd", comment: "codeOdd is odd."}}); err == nil {
		t.Error("the page was written without the code's severity")
	}
}
