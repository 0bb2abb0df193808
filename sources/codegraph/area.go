package codegraph

import (
	"strings"

	"github.com/spectool/spectool/sdk"
)

// assignAreas gives each file its first folder below the common root.
func assignAreas(files []sdk.Node) {
	if len(files) == 0 {
		return
	}
	root := files[0].ID
	root = root[:strings.LastIndexByte(root, '/')+1]
	for index := range files {
		for !strings.HasPrefix(files[index].ID, root) {
			root = root[:strings.LastIndexByte(root[:len(root)-1], '/')+1]
		}
	}
	for index := range files {
		area, _, nested := strings.Cut(files[index].ID[len(root):], "/")
		if !nested {
			area = "."
		}
		files[index].Area = area
	}
}
