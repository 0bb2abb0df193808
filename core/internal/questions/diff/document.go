package diff

import (
	"github.com/spectool/spectool/sdk"
)

type output struct {
	From          end           `json:"from"`
	To            end           `json:"to"`
	Added         []workRow     `json:"added"`
	Removed       []workRow     `json:"removed"`
	Finished      []workRow     `json:"finished"`
	Reopened      []workRow     `json:"reopened"`
	Started       []workRow     `json:"started"`
	NewlyReady    []workRow     `json:"newly_ready"`
	NewlyBlocked  []workRow     `json:"newly_blocked"`
	Progressed    []progressRow `json:"progressed"`
	Renamed       []renameRow   `json:"renamed"`
	EdgesAdded    []edgeRow     `json:"edges_added"`
	EdgesRemoved  []edgeRow     `json:"edges_removed"`
	CyclesAdded   []cycleRow    `json:"cycles_added"`
	CyclesRemoved []cycleRow    `json:"cycles_removed"`
	CriticalPath  criticalPaths `json:"critical_path"`
}

type workRow struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status"`
}

type progressRow struct {
	workRow
	Before int `json:"done_before"`
	Done   int `json:"done"`
	Total  int `json:"total"`
}

type renameRow struct {
	From string `json:"from"`
	To   string `json:"to"`
}

type edgeRow struct {
	From string       `json:"from"`
	To   string       `json:"to"`
	Kind sdk.EdgeKind `json:"kind"`
}

type cycleRow struct {
	Members []string `json:"members"`
}

type criticalPaths struct {
	Before []string `json:"before"`
	After  []string `json:"after"`
}
