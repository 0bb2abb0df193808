package code

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sources/internal/code/project"
)

func hasGeneratedName(file *project.File) bool {
	stem := strings.TrimSuffix(file.Path, path.Ext(file.Path))
	return strings.Contains(stem, "__generated__/") || slices.ContainsFunc([]string{
		".pb", "_pb", "_pb2", "_pb2_grpc", ".g", ".gen", ".generated", ".freezed", ".Designer", ".min",
	}, func(ending string) bool { return strings.HasSuffix(stem, ending) })
}

// generatedNotice fits what generators write, and not a comment that only speaks of generating.
var generatedNotice = lazy.Regexp(`(?im)@generated\b|<auto-?generated` +
	`|generated\b.*(\n.*){0,2}\b(do not|don't|not be) (manually )?(edit|modif)` +
	`|do not (edit|modify).*(\n.*){0,2}generated\b` +
	`|^\W*(this (file|code) (is|was|has been) )?(auto-?|automatically )generated( (by|from|file|code|with)\b|\W*$)` +
	`|this (file|code) (is|was|has been) generated (by|from|automatically|with)\b`)

// saysGenerated looks for a generator's notice in the comments that open a file.
func saysGenerated(text []byte) bool {
	const longestHead = 4096
	text = text[:min(len(text), longestHead)]
	end, closer := 0, ""
	for line := range bytes.Lines(text) {
		start := bytes.TrimSpace(line)
		if closer == "" && len(start) > 0 && start[0] != '#' && !bytes.HasPrefix(start, []byte("//")) {
			switch {
			case bytes.HasPrefix(start, []byte("/*")):
				closer, start = "*/", start[2:]
			case bytes.HasPrefix(start, []byte(`"""`)):
				closer, start = `"""`, start[3:]
			}
			if closer == "" {
				break
			}
		}
		end += len(line)
		if bytes.Contains(start, []byte(closer)) {
			closer = ""
		}
	}
	head := text[:end]
	return (bytes.Contains(head, []byte("enerated")) || bytes.Contains(head, []byte("ENERATED"))) && generatedNotice().Match(head)
}
