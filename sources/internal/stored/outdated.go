package stored

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"path"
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

	written time.Time
	// listings holds each folder's entries by their composed names, or nil for one that could not be listed.
	listings map[string]map[string]fs.DirEntry
	// hasCode says that the code lies beside the graph, which may also be all there is.
	hasCode bool
	unseen  []sdk.Diagnostic
}

// Run returns a warning if files of the nodes are gone or changed, and one for
// each folder in which that could not be told.
func (c *Check) Run(ctx context.Context, nodes []sdk.Node) []sdk.Diagnostic {
	info, err := c.Reader.Stat(c.File)
	if err != nil {
		return []sdk.Diagnostic{textfile.Problem(c.File, err)}
	}
	c.written = info.ModTime()
	c.listings = map[string]map[string]fs.DirEntry{}
	var gone, present []string
	names := map[string][]string{}
	for index := 0; index < len(nodes) && ctx.Err() == nil; index++ {
		node := &nodes[index]
		if node.File == "" {
			continue
		}
		if entry, known := c.find(node.File); entry != nil {
			if _, seen := names[node.File]; !seen {
				present = append(present, node.File)
			}
			names[node.File] = appendNames(names[node.File], node)
		} else if known {
			gone = append(gone, node.File)
		}
	}
	if !c.hasCode {
		return c.unseen
	}
	slices.Sort(gone)
	changed := slices.DeleteFunc(present, func(file string) bool { return ctx.Err() != nil || !c.hasChanged(file, names[file]) })
	causes := slices.Concat(counted(slices.Compact(gone), "gone"), counted(changed, "changed"))
	if len(causes) == 0 {
		return c.unseen
	}
	return append(c.unseen, sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: CodeOutdated, File: c.File, Line: 1, Fix: c.Fix, Advice: c.Advice,
		Message: "the map is out of date: " + strings.Join(causes, "; "),
	})
}

func appendNames(names []string, node *sdk.Node) []string {
	if node.Kind == sdk.KindSymbol {
		return append(names, node.Title)
	}
	for _, symbol := range node.Symbols {
		names = append(names, symbol.Name)
	}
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

// find goes by listings, so that an absent folder costs nothing for each of its
// files. known is false if a folder on the way could not be listed.
func (c *Check) find(file string) (entry fs.DirEntry, known bool) {
	folder := "."
	start := 0
	for name := range strings.SplitSeq(file, "/") {
		listing := c.list(folder)
		if listing == nil {
			return nil, false
		}
		if entry = listing[name]; entry == nil {
			if entry = listing[norm.NFC.String(name)]; entry == nil {
				return nil, true
			}
		}
		c.hasCode = true
		folder = file[:start+len(name)]
		start = start + len(name) + 1
	}
	return entry, true
}

func (c *Check) list(folder string) map[string]fs.DirEntry {
	listing, listed := c.listings[folder]
	if listed {
		return listing
	}
	if entries, err := c.Reader.Dir(folder); err == nil || textfile.Absent(err) {
		listing = make(map[string]fs.DirEntry, len(entries))
		for _, entry := range entries {
			listing[norm.NFC.String(entry.Name())] = entry
		}
	} else {
		problem := textfile.Problem(folder, err)
		problem.Severity = sdk.SeverityWarning
		problem.Code = CodeOutdated
		problem.Unread = false
		problem.Message = path.Base(c.File) + " may be out of date, since this folder " + problem.Message
		c.unseen = append(c.unseen, problem)
	}
	c.listings[folder] = listing
	return listing
}

// hasChanged goes by the time of a file that is much newer than the graph. One that
// is only a little newer has changed if it has lost a name that the graph gives it.
func (c *Check) hasChanged(file string, names []string) bool {
	info, err := c.Reader.Stat(file)
	if err != nil || info.ModTime().Before(c.written) {
		return false
	}
	if info.ModTime().Sub(c.written) > checkoutSpan {
		return true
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
