package review

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

func TestCited(t *testing.T) {
	const labelled = "FR-001,FR-002,FR-002a,FR-003,NFR-001"
	for _, test := range []struct{ ids, text, want string }{
		{labelled, "(FR-002a), and fr3", "FR-002a,FR-003"},
		{labelled, "NFR-001", "NFR-001"},
		{labelled, "FR-001..FR-003", "FR-001,FR-002,FR-002a,FR-003"},
		{labelled, "FR-001/003, FR-0020", "FR-001,FR-003"},
		{labelled, "func TestFR002_Rounds; def test_fr_003_splits", "FR-002,FR-003"},
		{"R1,R2,R3", "R1+R3, but not r2 or PR2", "R1,R3"},
		{"1.1,1.2,2.1", "Req 1.1 and 2.1; version 1.2", "1.1,2.1"},
		{"Gift wrapping,Totals", "describe('gift-wrapping totals')", "Gift wrapping"},
	} {
		requirements := list.Map(strings.Split(test.ids, ","), func(id string) sdk.Requirement { return sdk.Requirement{ID: id} })
		got := strings.Join(list.Map(cited(requirements, test.text), func(i int) string { return requirements[i].ID }), ",")
		if got != test.want {
			t.Errorf("%q: got %q, want %q", test.text, got, test.want)
		}
	}
}
