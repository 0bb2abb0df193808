package gsd

import (
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

const (
	roadmapFile      = toolFolder + "/ROADMAP.md"
	phasesFolder     = toolFolder + "/phases"
	milestonesFolder = toolFolder + "/milestones"
	folder           = phasesFolder + "/03-search/"
	planFile         = folder + "03-02-PLAN.md"
)

var sample = fixture.Sample{Source: New(), Files: map[string]string{
	roadmapFile: `# Roadmap
<details>
<summary>v1.0 (Phases 1-2) - SHIPPED</summary>

- [x] Phase 2: Storage (1/1 plans) -- completed 2026-01-05

</details>

### v1.1 Search
- [ ] **Phase 3: Search** - Find things
## Phase Details
### Phase 3: Search
**Depends on**: Phase 2 (v1.0 baseline). Parallel-friendly with Phase 3.1
### Phase 3.1: Ranking (INSERTED)
**Depends on:** Phases 1-2; Phase 03
### Phase 999.1: Some day
**Depends on**: Nothing
`,
	milestonesFolder + "/v1.0-ROADMAP.md":                      "### Phase 1: Setup\n### Phase 2: Storage\n**Depends on**: Phase 1\n",
	milestonesFolder + "/v1.0-phases/02-storage/02-01-PLAN.md": "# Tables\n",
	milestonesFolder + "/v1.0-phases/02-storage/SUMMARY.md":    "",
	folder + "03-01-index-PLAN.md":                             "---\ndepends_on: [2-1]\n---\n",
	folder + "03-01-SUMMARY.md":                                "",
	folder + "03-PLAN-OUTLINE.md":                              "",
	planFile: "---\ndepends_on: [\"01\"]\nfiles_modified:\n  - src/query.ts\n---\n" +
		"<objective>\nParse queries.\n\nWhy.\n</objective>\n",
}}

func TestConforms(t *testing.T) { sample.Conforms(t) }
func FuzzFiles(f *testing.F)    { sample.Fuzz(f) }

func TestUnreadableIsNotAbsent(t *testing.T) {
	sample.ReportsEach(t, toolFolder, roadmapFile, phasesFolder, phasesFolder+"/03-search", planFile, milestonesFolder+"/v1.0-ROADMAP.md")
}

func TestPhasesAndPlans(t *testing.T) {
	reply := sample.Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec), "1 archived", "2 done", "3 active", "3.1 open", "999.1 open")
	fixture.Equal(t, fixture.States(reply, sdk.KindTask), "02-01 done", "03-01 done", "03-02 open")
	fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, ""), "03-01 02-01", "03-02 03-01", "2 1", "3 2", "3.1 1", "3.1 2", "3.1 3")
	fixture.Equal(t, fixture.Problems(reply))
	search := fixture.Node(t, reply, "3")
	fixture.Equal(t, []string{search.Title, search.Area, fixture.Node(t, reply, "3.1").Title, fixture.Node(t, reply, "03-02").Title},
		"Search", "v1.1", "Ranking", "Parse queries.")
	fixture.Same(t, search.Progress, sdk.Progress{Done: 1, Total: 2})
	fixture.Same(t, fixture.Node(t, reply, "2").Updated, "2026-01-05")
	fixture.Same(t, fixture.Node(t, reply, "999.1").Hold, "it is parked in the backlog")
	for _, edge := range reply.Edges {
		if edge.Kind == sdk.Mentions && (edge.To != "src/query.ts" || edge.Line != 4 || edge.Marks != sdk.MarkDeclared|sdk.MarkGone) {
			t.Errorf("the declared file is %+v", edge)
		}
	}
	fixture.Equal(t, fixture.Links(reply, sdk.Mentions, ""), "03-02 src/query.ts")
}

func TestFrontmatterThatIsNotYAML(t *testing.T) {
	reply := sample.With(planFile,
		"---\ntitle: a: \"b\ndepends_on:\n  - \"03-01\"  # the index\nfiles_modified: [app/[id]/page.tsx]\n---\n").Load(t)
	fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, "")[1:2], "03-02 03-01")
	fixture.Equal(t, fixture.Links(reply, sdk.Mentions, ""), "03-02 app/[id]/page.tsx")
	fixture.Equal(t, fixture.Problems(reply))
}

func TestUnclearWordsAreReported(t *testing.T) {
	for _, text := range []string{"All prior phases", "v1.0 complete", "Phase 1; Phase 2 is recommended", "Phases 7-9"} {
		reply := sample.With(roadmapFile, "### Phase 3: Search\n**Depends on**: "+text+"\n").Load(t)
		fixture.Equal(t, fixture.Problems(reply), "unread-dependency "+roadmapFile+":2")
	}
	for _, text := range []string{"depends_on: [the index]", "dependencies: [03-01]", "depends_on: {plan: 1}"} {
		fixture.Equal(t, fixture.Problems(sample.With(planFile, "---\n"+text+"\n---\n").Load(t)), "unread-dependency "+planFile+":2")
	}
}

func TestAMilestoneMayStartAgainFromOne(t *testing.T) {
	reply := sample.With(roadmapFile, "### Phase 1: Mobile\n### Phase 2: Offline\n**Depends on**: Phase 1\n### Phase 3: Search\n").Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec), "v1.0/1 archived", "v1.0/2 done", "1 open", "2 open", "3 active")
}

func TestAShippedPhaseNeedsNoRecord(t *testing.T) {
	reply := fixture.Sample{Source: New()}.With(roadmapFile,
		"- v1 (Phases 1-4), shipped\n### Phase 5: Next\n**Depends on**: Phase 4\n").Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec), "4 archived", "5 open")
}

func TestTheRoadmapGivesProgressWherePlansAreGone(t *testing.T) {
	reply := fixture.Sample{Source: New()}.With(roadmapFile, `### Phase 1: Done
- [x] 01-01-PLAN.md - Tables
- [ ] A criterion, which is no plan
### Phase 2: Begun
- [x] 02-01: Form
- [ ] 02-02: Button
### Phase 3: Only sketched
- [ ] 03-01: TBD
- [x] 02-01 is another phase's
`).Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec), "1 done", "2 active", "3 open")
	fixture.Same(t, fixture.Node(t, reply, "2").Progress, sdk.Progress{Done: 1, Total: 2})
	fixture.Same(t, fixture.Node(t, reply, "3").Status, "no-plans")
}

func TestTheFilesGiveTheState(t *testing.T) {
	const (
		first    = phasesFolder + "/01-base/01-"
		unticked = "- [ ] **Phase 1: Base**\n"
		ticked   = "- [x] **Phase 1: Base**\n"
	)
	status := func(word string) string { return "---\nstatus: " + word + "\n---\n" }
	for want, files := range map[string][]string{
		"planned blocked":                         {first + "01-SUMMARY.md", status("blocked")},
		"planned halted":                          {first + "01-SUMMARY.md", status("halted")},
		"complete superseded":                     {first + "01-PLAN.md", status("superseded")},
		"gaps-found done":                         {first + "01-SUMMARY.md", "", first + "VERIFICATION.md", status("gaps_found")},
		"human-needed done":                       {first + "01-SUMMARY.md", "", first + "VERIFICATION.md", status("human_needed")},
		"complete done":                           {first + "01-SUMMARY.md", status("complete"), first + "VERIFICATION.md", status("passed")},
		"retired open":                            {roadmapFile, "- [x] ~~**Phase 1: Base**~~ - folded into Phase 2\n"},
		"planned open ticked-unfinished":          {roadmapFile, ticked},
		"in-progress open done ticked-unfinished": {roadmapFile, ticked, first + "02-PLAN.md", "", first + "02-SUMMARY.md", ""},
		"planned open open ticked-unfinished":     {roadmapFile, "### Phase 1: Base\n- [x] 01-01-PLAN.md\n", first + "02-PLAN.md", ""},
	} {
		reply := fixture.Sample{Source: New()}.With(roadmapFile, unticked, first+"01-PLAN.md", "").With(files...).Load(t)
		var got []string
		for _, node := range reply.Nodes {
			got = append(got, node.Status)
		}
		for _, problem := range reply.Diagnostics {
			got = append(got, string(problem.Code))
		}
		fixture.Same(t, strings.Join(got, " "), want)
	}
}

func TestAPlanMayNeedOneOfWhichOnlyTheSummaryIsLeft(t *testing.T) {
	reply := sample.With(folder+"03-07-SUMMARY.md", "", planFile, "---\ndepends_on: [03-07]\nfiles_deleted: [a.js]\n---\n").Load(t)
	fixture.Same(t, slices.Contains(fixture.Links(reply, sdk.DependsOn, ""), "03-02 03-07"), false)
	fixture.Equal(t, append(fixture.Links(reply, sdk.Mentions, ""), fixture.Problems(reply)...), "03-02 a.js")
}

func TestPhasesAfterTheirMilestone(t *testing.T) {
	reply := fixture.Sample{Source: New()}.With(
		roadmapFile, "### Phase 1-01: Base\n### Phase 1-02: Api\n**Depends on**: Phase 1-01\n",
		phasesFolder+"/01-01-base/01-01-01-PLAN.md", "", phasesFolder+"/01-01-base/01-01-01-SUMMARY.md", "",
		phasesFolder+"/01-01-base/01-01-02-PLAN.md", "---\ndepends_on: [01-01-01]\n---\n",
	).Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec), "1-01 active", "1-02 open")
	fixture.Equal(t, append(fixture.Links(reply, sdk.DependsOn, ""), fixture.Problems(reply)...), "01-01-02 01-01-01", "1-02 1-01")
}

func TestWorkstreamsAndQuickTasks(t *testing.T) {
	reply := fixture.Sample{Source: New()}.Option("specs-dir", "plan").With(
		"plan/ROADMAP.md", "- [x] **Phase 1: Base**\n",
		"plan/workstreams/api/ROADMAP.md", "### Phase 1: Routes\n### Phase 2: Keys\n**依赖**：Phase 1\n### Phase 3: Docs\n**Depende de**: Phase 2\n",
		"plan/workstreams/api/phases/01-routes/01-01-PLAN.md", "",
		"plan/quick/1-open/1-PLAN.md", "", "plan/quick/2-done/2-PLAN.md", "", "plan/quick/2-done/2-SUMMARY.md", "",
	).Load(t)
	fixture.Equal(t, fixture.IDs(reply), "1", "api/1", "api/01-01", "api/2", "api/3", "quick/1-open")
	fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, "api/"), "2 1", "3 2")
}

func TestARoadmapWithNoPhaseIsReported(t *testing.T) {
	reply := fixture.Sample{Source: New()}.With(roadmapFile, "- [ ] **Fase 1: Cuentas**\n").Load(t)
	fixture.Equal(t, fixture.Problems(reply), "no-phases "+roadmapFile+":1")
}
