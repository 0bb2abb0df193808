package picture

import (
	"testing"

	"github.com/spectool/spectool/sdk"
)

func TestAdviceFitsThePicture(t *testing.T) {
	folders := sdk.Picture{Nodes: []sdk.PictureNode{{Kind: sdk.KindFolder}, {Kind: sdk.KindFolder}}}
	for count := range 200 {
		folders.Edges = append(folders.Edges, sdk.PictureEdge{To: 1, Count: count + 1})
	}
	for want, picture := range map[sdk.Argument]sdk.Picture{
		{Name: "collapse", Value: "2"}:   {Nodes: []sdk.PictureNode{{Kind: sdk.KindFile}}},
		{Name: "collapse"}:               {Nodes: []sdk.PictureNode{{Kind: sdk.KindFolder}}},
		{Name: "open"}:                   {Nodes: []sdk.PictureNode{{State: sdk.StateDone}}},
		{Name: "min-count", Value: "81"}: folders, // which leaves the 120 heaviest edges
	} {
		if got := FewerNodes(&picture).Arguments[0]; got != want {
			t.Errorf("advised %v, want %v", got, want)
		}
	}
	if advice := FewerNodes(&sdk.Picture{Nodes: []sdk.PictureNode{{Kind: sdk.KindSpec}}}); advice != nil {
		t.Errorf("advised %v for open specs", advice)
	}
}
