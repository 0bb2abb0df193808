package show_test

import (
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/questions/show"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/code"
	"github.com/spectool/spectool/sources/openspec"
	"github.com/spectool/spectool/sources/speckit"
)

func TestARequirementIsShownWithWhatCitesIt(t *testing.T) {
	project := asktest.Project{Sources: []sdk.Source{speckit.New(), code.New()}, Files: map[string]string{
		".specify/memory/constitution.md": "",
		"specs/001-rounding/spec.md":      "# Rounding\n\n- **FR-001**: Round up.\n- **FR-002**: Keep cents.\n",
		"specs/001-rounding/tasks.md":     "- [ ] T001 Round the total (FR-001)\n",
		"specs/002-mail/spec.md":          "# Mail\n\n- **FR-001**: Send receipts.\n",
		"test_total.py":                   "'Spec 001'\ndef test_up(): 'FR-001'\n",
		"test_mail.py":                    "'Spec 002'\ndef test_sent(): 'FR-001'\n",
	}}
	result := asktest.Result[*show.RequirementResult](t, project, "show ref=001/fr-1")
	asktest.Equal(t, "id", result.ID, "001-rounding/FR-001")
	asktest.Equal(t, "cited by", *result.CitedBy, []string{"test_total.py", "001-rounding/T001"})
	project.Golden(t, "requirement", "show ref=001-rounding/FR-002")
}

func TestACapabilityIsShownWithTheChangesToIt(t *testing.T) {
	delta := "## MODIFIED Requirements\n\n### Requirement: Gift wrapping\nIt SHALL wrap twice.\n"
	project := asktest.Project{Sources: []sdk.Source{openspec.New(), code.New()}, Files: map[string]string{
		"openspec/specs/cart/spec.md": "# Cart\n\n### Requirement: Gift wrapping\nIt SHALL wrap.\n\n" +
			"### Requirement: Totals\nIt SHALL add up.\n",
		"openspec/changes/archive/2025-01-01-wrap/proposal.md":        "# Wrap\n",
		"openspec/changes/archive/2025-01-01-wrap/specs/cart/spec.md": delta,
		"openspec/changes/twice/proposal.md":                          "# Wrap twice\n",
		"openspec/changes/twice/specs/cart/spec.md":                   delta,
		"cart.test.ts": "test('gift wrapping', () => {});\n",
	}}
	for _, ref := range []string{"cart", "openspec/specs/cart/spec.md"} {
		project.Golden(t, "capability", "show ref="+ref)
	}
	changes := func(ref string) int {
		return len(*asktest.Result[*show.RequirementResult](t, project, "show ref="+ref).Changes)
	}
	asktest.Equal(t, "changes to each requirement", []int{changes("cart/gift-wrapping"), changes("cart/Totals")}, []int{2, 0})

	short := asktest.Result[*show.RequirementResult](t, project, "show ref=cart budget=100")
	asktest.Equal(t, "text and changes within a small budget", []int{len(short.Body), len(*short.Changes)}, []int{0, 1})
}
