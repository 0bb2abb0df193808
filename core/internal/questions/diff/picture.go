package diff

import (
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// drawing joins the nodes of both graphs by their ids.
type drawing struct {
	*Result
	picture sdk.Picture
	places  map[string]int
	roles   map[sdk.EdgeKind]sdk.Role
}

// Picture draws what changed, with the unfinished work next to it.
func (r *Result) Picture() sdk.Picture {
	d := &drawing{Result: r, places: map[string]int{}, roles: map[sdk.EdgeKind]sdk.Role{}}
	for _, arc := range slices.Concat(r.before.Arcs(), r.after.Arcs()) {
		d.roles[arc.Edge.Kind] = arc.Edge.Role
	}
	d.picture = sdk.Picture{Title: "Changes", Notes: []string{r.headline(r.listings())}}
	for _, row := range r.Renamed {
		at := d.place(row.To)
		d.picture.Nodes[at].Change = sdk.Changed
	}
	for _, marked := range []struct {
		change sdk.Change
		rows   []Work
	}{
		{sdk.Changed, slices.Concat(r.NewlyReady, r.NewlyBlocked, list.Map(r.Progressed, func(row Progress) Work { return row.Work }))},
		{sdk.Started, r.Started}, {sdk.Reopened, r.Reopened}, {sdk.Finished, r.Finished}, {sdk.Added, r.Added},
		{sdk.Removed, slices.Concat(r.Removed, r.Cancelled)},
	} {
		for _, row := range marked.rows {
			at := d.place(row.ID)
			d.picture.Nodes[at].Change = marked.change
		}
	}
	d.addNeighbours()
	isAdded := map[Edge]bool{}
	for _, row := range r.EdgesAdded {
		isAdded[row] = true
		d.connect(row, sdk.Added)
	}
	for _, row := range r.EdgesRemoved {
		d.connect(row, sdk.Removed)
	}
	for _, row := range r.edges(r.after, r.after.ID) {
		_, hasFrom := d.places[row.From]
		if _, hasTo := d.places[row.To]; hasFrom && hasTo && !isAdded[row] {
			d.connect(row, "")
		}
	}
	return d.picture
}

// place draws a node unless it is there already. What neither graph has is a folder.
func (d *drawing) place(id string) int {
	if at, known := d.places[id]; known {
		return at
	}
	node := sdk.PictureNode{ID: id, Kind: sdk.KindFolder, File: id}
	if v, known := d.after.ByID(id); known && d.after.Node(v).Kind != sdk.KindExternal {
		node = view.Node(d.after, v)
	} else if old, known := d.before.ByID(id); known && d.before.Node(old).Kind != sdk.KindExternal {
		node = view.Node(d.before, old)
		node.Readiness = ""
	}
	d.places[id] = len(d.picture.Nodes)
	d.picture.Nodes = append(d.picture.Nodes, node)
	return len(d.picture.Nodes) - 1
}

func (d *drawing) addNeighbours() {
	for _, node := range slices.Clone(d.picture.Nodes) {
		if v, known := d.after.ByID(node.ID); known {
			for _, visit := range view.Neighbours(d.after, v, core.Dependencies, d.after.Out(v), d.after.In(v)) {
				if d.isCompared(d.after, visit.Vertex) && d.after.Plan().Unfinished(visit.Vertex) {
					d.place(d.after.ID(visit.Vertex))
				}
			}
		}
	}
}

func (d *drawing) connect(row Edge, change sdk.Change) {
	edge := sdk.PictureEdge{From: d.place(row.From), To: d.place(row.To), Kind: row.Kind, Role: d.roles[row.Kind], Change: change}
	d.picture.Edges = append(d.picture.Edges, edge)
}
