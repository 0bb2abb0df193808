package view

import (
	"testing"

	"github.com/spectool/spectool/sdk"
)

func TestSummary(t *testing.T) {
	for text, want := range map[string]string{
		"# Cart\n\nHolds the **items**\nof [an order](order.md), in `a*b_c*`.\n\nMore.":      "Holds the items of an order, in a*b_c*.",
		"**Branch**: `004-cart`\n**Status**: Draft\n**Input**: User description: \"A cart\"": "A cart",
		"## Status\n\nDraft\n\n## Problem\n\nOrders get _lost_.":                             "Orders get lost.",
		"**Branch**: `004-cart`, which was\nrenamed\n\n~~~\ncode\n~~~\n> Note\n\nThe text.":  "The text.",
		"<!-- a\n\ncomment -->\n- [ ] A box\n  that wraps\n\n<goal>\nShip it.\n</goal>":      "Ship it.",
		"Status: Draft\nCreated: 2026-01-05\n":                                               "",
	} {
		if got := Summary(&sdk.Node{Body: []sdk.Passage{{Text: text}}}); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
