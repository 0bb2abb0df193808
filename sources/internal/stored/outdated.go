package stored

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// CodeOutdated is a warning: files have been deleted or changed since they were stored.
const CodeOutdated sdk.Code = "outdated-map"

// checkoutSpan is how much later than the map a checkout or a copy may write the code.
const checkoutSpan = 10 * time.Second

// Check compares a stored graph with the working tree.
type Check struct {
	Reader *textfile.Reader
	// File holds the graph. Fix and Advice say how to write it afresh.
	File, Fix string
	Advice    *sdk.Advice
}

// Run returns a warning if files of the nodes are gone or changed.
func (c *Check) Run(ctx context.Context, nodes []sdk.Node) []sdk.Diagnostic {
	stored, err := c.Reader.Stat(c.File)
	if err != nil {
		return []sdk.Diagnostic{textfile.Problem(c.File, err)}
	}
	names := namesByFile(nodes)
	var gone, changed []string
	hasCode := false // The graph may be all there is.
	for file := range names {
		if ctx.Err() != nil {
			return nil
		}
		if top, _, _ := strings.Cut(file, "/"); !hasCode {
			_, err := c.Reader.Stat(top)
			hasCode = err == nil
		}
		info, err := c.Reader.Stat(file)
		if textfile.Absent(err) { // macOS and Linux may compose a name's accents differently
			info, err = c.Reader.Stat(norm.NFC.String(file))
		}
		if textfile.Absent(err) {
			gone = append(gone, file)
		} else if err == nil && c.hasChanged(file, info.ModTime().Sub(stored.ModTime()), names[file]) {
			changed = append(changed, file)
		}
	}
	causes := slices.Concat(counted(gone, "gone"), counted(changed, "changed"))
	if !hasCode || len(causes) == 0 {
		return nil
	}
	return []sdk.Diagnostic{{
		Severity: sdk.SeverityWarning, Code: CodeOutdated, File: c.File, Line: 1, Fix: c.Fix, Advice: c.Advice,
		Message: "the map is out of date: " + strings.Join(causes, "; "),
	}}
}

// namesByFile returns the symbols that the graph gives each file.
func namesByFile(nodes []sdk.Node) map[string][]string {
	names := map[string][]string{}
	for _, node := range nodes {
		own := names[node.File]
		if node.Kind == sdk.KindSymbol {
			own = append(own, node.Title)
		}
		for _, symbol := range node.Symbols {
			own = append(own, symbol.Name)
		}
		names[node.File] = own
	}
	delete(names, "")
	return names
}

func counted(files []string, what string) []string {
	switch len(files) {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("%s is %s", files[0], what)}
	default:
		return []string{fmt.Sprintf("%s and %d more are %s", slices.Min(files), len(files)-1, what)}
	}
}

// hasChanged goes by the time of a file that is much newer than the graph. One that
// is only a little newer has changed if it has lost a name that the graph gives it.
func (c *Check) hasChanged(file string, newerBy time.Duration, names []string) bool {
	if newerBy < 0 || newerBy > checkoutSpan {
		return newerBy > 0
	}
	raw, err := c.Reader.Bytes(file, sdk.LimitSourceFileBytes, nil)
	text := textfile.Decode(raw)
	// A search for each name must stay linear in a generated file of very many.
	const maxNames = 256
	return err == nil && slices.ContainsFunc(names[:min(len(names), maxNames)], func(name string) bool {
		// "Cart.total" is declared as "total", and a component may be named after its file.
		name = name[strings.LastIndexAny(name, ".: ")+1:]
		return !bytes.Contains(text, []byte(name)) && !strings.Contains(file, name)
	})
}
