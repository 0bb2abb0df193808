package specdir

import (
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// ReadRequirements adds the requirements of a document, if they are wanted. For a line that starts
// one, identify returns its id and its first words. The text goes on to the end of the paragraph.
func (w *Work) ReadRequirements(file string, markdown []byte, identify func(line textfile.MarkdownLine) (id, text string)) {
	if !w.Wants(sdk.ContentRequirements) {
		return
	}
	var open *sdk.Requirement
	var words []string
	end := func() {
		if open != nil {
			open.Text = strings.Join(words, " ")
			w.Node.Requirements = append(w.Node.Requirements, *open)
		}
		open = nil
	}
	for line := range textfile.MarkdownLines(markdown) {
		if line.Hidden() {
			continue
		}
		switch id, text := identify(line); {
		case id != "":
			end()
			open = &sdk.Requirement{ID: id, File: file, Line: line.Number}
			words = strings.Fields(text)
		case line.Heading > 0 || line.Item || len(line.Content) == 0 && len(words) > 0:
			end()
		case open != nil:
			words = append(words, strings.Fields(string(line.Content))...)
		}
	}
	end()
}
