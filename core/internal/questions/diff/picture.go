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
	*changes
	sdk.Picture
	places map[string]int
	roles  map[sdk.EdgeKind]sdk.Role
}

// picture draws what changed, with the unfinished work next to it.
func (c *changes) picture() sdk.Picture {
	d := &drawing{changes: c, places: map[string]int{}, roles: map[sdk.EdgeKind]sdk.Role{}}
	for _, arc := range slices.Concat(c.before.Arcs(), c.after.Arcs()) {
		d.roles[arc.Edge.Kind] = arc.Edge.Role
	}
	d.Title, d.Notes = "Changes", []string{c.headline(c.listings())}
	for _, row := range c.Renamed {
		at := d.place(row.To)
		d.Nodes[at].Change = sdk.Changed
	}
	for _, marked := range []struct {
		change sdk.Change
		rows   []workRow
	}{
		{sdk.Changed, slices.Concat(c.NewlyReady, c.NewlyBlocked, list.Map(c.Progressed, func(row progressRow) workRow { return row.workRow }))},
		{sdk.Started, c.Started}, {sdk.Reopened, c.Reopened}, {sdk.Finished, c.Finished}, {sdk.Added, c.Added}, {sdk.Removed, c.Removed},
	} {
		for _, row := range marked.rows {
			at := d.place(row.ID)
			d.Nodes[at].Change = marked.change
		}
	}
	d.addNeighbours()
	isAdded := map[edgeRow]bool{}
	for _, row := range c.EdgesAdded {
		isAdded[row] = true
		d.connect(row, sdk.Added)
	}
	for _, row := range c.EdgesRemoved {
		d.connect(row, sdk.Removed)
	}
	for _, row := range c.edges(c.after, c.after.ID) {
		_, hasFrom := d.places[row.From]
		if _, hasTo := d.places[row.To]; hasFrom && hasTo && !isAdded[row] {
			d.connect(row, "")
		}
	}
	return d.Picture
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
	d.places[id], d.Nodes = len(d.Nodes), append(d.Nodes, node)
	return len(d.Nodes) - 1
}

func (d *drawing) addNeighbours() {
	for _, node := range slices.Clone(d.Nodes) {
		if v, known := d.after.ByID(node.ID); known {
			for _, visit := range view.Neighbours(d.after, v, core.Dependencies, d.after.Out(v), d.after.In(v)) {
				if d.isCompared(d.after, visit.Vertex) && d.after.Plan().Unfinished(visit.Vertex) {
					d.place(d.after.ID(visit.Vertex))
				}
			}
		}
	}
}

func (d *drawing) connect(row edgeRow, change sdk.Change) {
	edge := sdk.PictureEdge{From: d.place(row.From), To: d.place(row.To), Kind: row.Kind, Role: d.roles[row.Kind], Change: change}
	d.Edges = append(d.Edges, edge)
}
