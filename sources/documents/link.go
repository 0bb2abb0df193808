package documents

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/specdir"
)

const (
	digits   = "0123456789"
	needsFix = "list ids or the names of files, with commas between them"
)

// cutNumber splits "ADR-0012-logging" into "adr", "12" and the rest. A date is no number.
func cutNumber(name string) (series, number, rest string) {
	after := strings.TrimLeftFunc(name, unicode.IsLetter)
	series = strings.ToLower(name[:len(name)-len(after)])
	after = strings.TrimLeft(after, "-_ #")
	rest = strings.TrimLeft(after, digits)
	if len(rest) == len(after) || specdir.Date(after) != "" || rest != "" && strings.IndexByte("-_ ", rest[0]) < 0 {
		return "", "", name
	}
	return series, cmp.Or(strings.TrimLeft(after[:len(after)-len(rest)], "0"), "0"), rest
}

// index finds documents by the names that references use.
type index struct {
	// byName holds ids, paths and names, in lower case.
	byName   map[string]string
	byNumber map[string][]*document
}

// newIndex also settles the ids. Of two documents with one id, the second goes by its file.
func newIndex(all []document) index {
	found := index{byName: make(map[string]string, 3*len(all)), byNumber: make(map[string][]*document, len(all))}
	owners := make(map[string]string, len(all))
	for i := range all {
		d := &all[i]
		if owner := owners[d.Node.ID]; owner != "" {
			d.rename(owner, owners)
		}
		owners[d.Node.ID] = d.Node.File
		found.byName[strings.ToLower(d.Node.ID)] = d.Node.ID
	}
	for i := range all {
		d := &all[i]
		for _, name := range []string{strings.ToLower(d.Node.File), strings.ToLower(d.name)} {
			found.byName[name] = cmp.Or(found.byName[name], d.Node.ID)
		}
		_, number, _ := cutNumber(d.Node.ID)
		if number != "" {
			found.byNumber[number] = append(found.byNumber[number], d)
		}
		for _, alias := range []string{d.name, number} {
			if alias != "" && alias != d.Node.ID && !slices.Contains(d.Node.Aliases, alias) {
				d.Node.Aliases = append(d.Node.Aliases, alias)
			}
		}
	}
	return found
}

func (d *document) rename(owner string, owners map[string]string) {
	id := d.Node.ID
	for d.Node.ID = d.name; owners[d.Node.ID] != ""; {
		d.Node.ID += "+"
	}
	d.Warn(sdk.Diagnostic{
		Code: sdk.CodeDuplicateNumber, File: d.Node.File, Line: 1, Subject: id,
		Message: owner + " also has the id " + id + ", so this one is called " + d.Node.ID, Fix: "give it an id of its own",
	})
}

// resolve finds a document by its id, its path, its name, or a number such as "EIP-155".
// A number that several have is returned as it is, and spectool calls it ambiguous.
func (x index) resolve(reference, folder string) string {
	if _, target, isLink := strings.Cut(reference, "]("); isLink {
		reference, _, _ = strings.Cut(target, ")")
	}
	reference, _, _ = strings.Cut(strings.ToLower(norm.NFC.String(reference)), ".md#")
	candidates := []string{reference, path.Join(strings.ToLower(folder), reference), path.Base(reference), stem(reference)}
	if name := stem(reference); name == "readme" || name == "index" {
		candidates = append(candidates, path.Base(path.Dir(reference)))
	}
	for _, name := range candidates {
		if id := x.byName[name]; id != "" {
			return id
		}
	}
	series, number, rest := cutNumber(reference)
	if rest != "" || len(x.byNumber[number]) == 0 {
		return ""
	}
	// "ERC-20" is not "eip-20", though a bare number may be either.
	matches := slices.DeleteFunc(slices.Clone(x.byNumber[number]), func(d *document) bool {
		own, _, _ := cutNumber(d.name)
		return series != "" && own != "" && own != series
	})
	switch len(matches) {
	case 0:
		return ""
	case 1:
		return matches[0].Node.ID
	default:
		return number
	}
}

var noReferences = []string{"none", "n/a", "na", "-", "tbd", "[]"}

func (d *document) link(x index) {
	file := d.Node.File
	folder := path.Dir(d.Node.File)
	for i := range d.Edges {
		d.Edges[i].From = d.Node.ID
	}
	for i := range d.Diagnostics {
		d.Diagnostics[i].Node = d.Node.ID
	}
	for _, need := range d.needs {
		if slices.Contains(noReferences, strings.ToLower(need.Text)) {
			continue
		}
		targets := x.resolveAll(need.Text, folder)
		if targets == nil {
			d.Warn(specdir.UnreadDependency(file, need.Line, need.Text, needsFix))
		}
		for _, target := range targets {
			d.DependOn(target, file, need.Line)
		}
	}
	// These keys often hold free text and addresses, and block nothing, so only documents count.
	for _, link := range d.related {
		if target := x.resolve(link.Text, folder); target != "" && target != d.Node.ID && x.byName[strings.ToLower(target)] != "" {
			d.Edges = append(d.Edges, sdk.Edge{
				From: d.Node.ID, To: target, Kind: sdk.Related, Role: sdk.RoleAssociation, File: file, Line: link.Line,
			})
		}
	}
}

// resolveAll also takes ids with spaces or "and" between them. It keeps one word
// that means no document, which is then missing, and gives nil for other text.
func (x index) resolveAll(text, folder string) (targets []string) {
	if target := x.resolve(text, folder); target != "" {
		return []string{target}
	}
	words := strings.FieldsFunc(text, func(char rune) bool { return unicode.IsSpace(char) || char == ';' || char == '&' })
	if len(words) == 1 && !strings.Contains(text, "://") {
		return words
	}
	for _, word := range words {
		if target := x.resolve(word, folder); target != "" {
			targets = append(targets, target)
		} else if word != "and" {
			return nil
		}
	}
	return targets
}
