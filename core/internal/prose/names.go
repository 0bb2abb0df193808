package prose

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
)

// table leads from a name to work, or to [core.Nowhere] if several have that name.
type table map[string]core.Vertex

func (t table) add(name string, v core.Vertex) {
	if other, taken := t[name]; taken && other != v {
		v = core.Nowhere
	}
	t[name] = v
}

func (t table) find(name []byte) core.Vertex {
	if v, known := t[string(name)]; known {
		return v
	}
	return core.Nowhere
}

// names holds what the work of one project may be called, in lower case.
type names struct {
	// distinct names mean the work wherever they stand, as "fn-12" and "add-search" do.
	distinct table
	// numbers need a noun before them, and are kept with it, as in "spec 12". Each source counts for itself.
	numbers map[string]table
	// paths are the files and folders that a link may lead to.
	paths table
}

// The nouns that may stand before a number. Most "phase 2"s are no spec, so the
// later ones hold only for work that is kept under that word, and the last only if
// its whole id is the number.
var (
	generalNouns  = []string{"spec", "feature", "adr"}
	documentNouns = []string{"rfc", "pep", "eip", "erc"}
	stepNouns     = []string{"task", "phase"}
	nouns         = slices.Concat(generalNouns, documentNouns, stepNouns)
)

type namesKey struct{}

// namesOf returns the names of each project.
func namesOf(graph *core.Graph) map[string]*names {
	projects, _ := core.Memo(graph, namesKey{}, func() (map[string]*names, error) { return indexNames(graph), nil })
	return projects
}

func indexNames(graph *core.Graph) map[string]*names {
	projects := map[string]*names{}
	for v := range graph.Len() {
		if project := graph.Origin(v).Project; graph.Node(v).Kind.IsWork() {
			if projects[project] == nil {
				projects[project] = &names{distinct: table{}, numbers: map[string]table{}, paths: table{}}
			}
			projects[project].add(graph.Node(v), graph.Origin(v).Source, v)
		}
	}
	return projects
}

func (n *names) add(node *sdk.Node, source string, v core.Vertex) {
	if n.numbers[source] == nil {
		n.numbers[source] = table{}
	}
	for i, name := range slices.Concat([]string{node.ID}, node.Aliases, node.Nicknames) {
		name = strings.ToLower(name)
		hasDigit := strings.ContainsAny(name, digits)
		switch {
		case strings.Trim(name, digits+".") == "":
			n.numbers[source].addNumber(name, node, v)
		case strings.Trim(name, digits+".-") == "": // as likely a date
		case strings.ContainsAny(name, "-_/") && (hasDigit || i == 0):
			n.distinct.add(name, v)
		}
	}
	if node.Kind != sdk.KindSpec {
		return
	}
	if number, _, found := strings.Cut(path.Base(node.ID), "-"); found && strings.Trim(number, digits) == "" {
		n.numbers[source].addNumber(number, node, v)
	}
	if folder := path.Dir(node.File); path.Base(folder) == path.Base(node.ID) {
		n.paths.add(folder, v)
	}
	files := append(list.Map(node.Body, func(passage sdk.Passage) string { return passage.File }), node.File)
	for _, file := range slices.Compact(files) {
		if file != "" && n.paths.find([]byte(path.Dir(file))) != v { // or else its folder stands for it
			n.paths.add(file, v)
		}
	}
}

const digits = "0123456789"

func (t table) addNumber(number string, node *sdk.Node, v core.Vertex) {
	if number == "" || node.Kind != sdk.KindSpec {
		return
	}
	isNumbered := strings.Trim(node.ID, digits+".") == ""
	for _, noun := range nouns {
		if slices.Contains(generalNouns, noun) || (isNumbered || slices.Contains(documentNouns, noun)) && isKeptUnder(node, noun) {
			t.add(noun+" "+strings.TrimLeft(number, "0"), v)
		}
	}
}

func isKeptUnder(node *sdk.Node, noun string) bool {
	holds := func(file string) bool { return strings.Contains(strings.ToLower(file), noun) }
	return holds(node.File) || slices.ContainsFunc(node.Body, func(passage sdk.Passage) bool { return holds(path.Dir(passage.File)) })
}

var (
	numberPattern = lazy.Regexp(`[1-9][0-9]*`)
	wordPattern   = lazy.Regexp(`[a-z]+`)
)

// keywords returns pieces of text in lower case, one of which is in every reference to some work.
func (n *names) keywords(isWanted func(core.Vertex) bool) (keywords []string) {
	for _, known := range slices.AppendSeq([]table{n.distinct, n.paths}, maps.Values(n.numbers)) {
		for name, v := range known {
			if isWanted(v) {
				name = strings.ToLower(path.Base(name))
				keywords = append(keywords, cmp.Or(numberPattern().FindString(name), wordPattern().FindString(name)))
			}
		}
	}
	slices.Sort(keywords)
	return slices.Compact(keywords)
}

// linked returns the spec that holds a path.
func (n *names) linked(file string) core.Vertex {
	const maxDepth = 4
	for range maxDepth {
		if v, known := n.paths[file]; known {
			return v
		}
		file = path.Dir(file)
	}
	return core.Nowhere
}
