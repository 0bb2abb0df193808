package gsd

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/specdir"
)

// fileName is what a name such as "03-02-search-PLAN.md" or "PLAN-02.md" says.
type fileName struct {
	// stem is the name without its word, and numbers are those that start it.
	stem    string
	numbers []string
}

// parseName reports whether a file is a "PLAN" or a "SUMMARY", whichever the word is.
func parseName(name, word string) (fileName, bool) {
	stem, isMarkdown := strings.CutSuffix(strings.ToUpper(name), ".MD")
	parts := strings.Split(stem, "-")
	at := slices.Index(parts, word)
	if !isMarkdown || at < 0 || at < len(parts)-1 && !isNumber(parts[at+1]) || parts[len(parts)-1] == "OUTLINE" {
		return fileName{}, false
	}
	parts = slices.Delete(strings.Split(strings.TrimSuffix(name, path.Ext(name)), "-"), at, at+1)
	return fileName{stem: strings.Join(parts, "-"), numbers: leadingNumbers(parts)}, true
}

// leadingNumbers returns the phase and the plan, or one of them, after any code of the project.
func leadingNumbers(parts []string) (numbers []string) {
	if len(parts) > 1 && !isNumber(parts[0]) {
		parts = parts[1:]
	}
	for _, part := range parts[:min(len(parts), 2)] {
		if !isNumber(part) {
			break
		}
		numbers = append(numbers, part)
	}
	return numbers
}

func planKey(phase, plan string) string { return normal(phase) + "-" + normal(plan) }

// id gives the usual form, "03-02". A phase's only plan may have no number of its own.
func (f fileName) id(phase string, alone bool) (id, key string) {
	switch {
	case len(f.numbers) == 2:
		return f.numbers[0] + "-" + f.numbers[1], planKey(f.numbers[0], f.numbers[1])
	case len(f.numbers) == 1 && (!alone || normal(f.numbers[0]) != normal(phase)):
		return phase + "-" + f.numbers[0], planKey(phase, f.numbers[0])
	default:
		return phase + "-01", planKey(phase, "1")
	}
}

// findPlans lists a folder's plans. One is finished if a summary has its name, or its numbers.
func (p *phase) findPlans(reader *specdir.Reader, folder specdir.Folder, number string) {
	listings := []specdir.Folder{folder}
	if inner := folder.File("plans"); inner != "" {
		listings = append(listings, reader.List(inner))
	}
	var files []string
	var plans, summaries []fileName
	for _, listing := range listings {
		for _, entry := range listing.Entries {
			if name, isPlan := parseName(entry.Name(), "PLAN"); isPlan {
				plans = append(plans, name)
				files = append(files, listing.Path+"/"+entry.Name())
			} else if name, isSummary := parseName(entry.Name(), "SUMMARY"); isSummary {
				summaries = append(summaries, name)
			}
		}
	}
	stems := map[string]bool{}
	doneStems := map[string]bool{}
	doneKeys := map[string]bool{}
	for _, name := range plans {
		stems[name.stem] = true
	}
	for _, name := range summaries {
		if _, key := name.id(number, len(plans) == 1); stems[name.stem] {
			doneStems[name.stem] = true
		} else if len(name.numbers) == 2 || len(plans) == 1 || len(name.numbers) == 1 && normal(name.numbers[0]) != p.number {
			doneKeys[key] = true
		}
	}
	for i, name := range plans {
		id, key := name.id(number, len(plans) == 1)
		done := doneStems[name.stem] || doneKeys[key]
		// "03-02-FIX-PLAN.md" leaves the short id to "03-02-PLAN.md".
		if name.stem != id && stems[id] || p.numbering.plans[key] != "" {
			id = cmp.Or(name.stem, id)
			key = ""
			done = doneStems[name.stem]
		}
		if p.numbering.planIDs[p.numbering.prefix+id] || !strings.Contains(id, "-") {
			id = strings.TrimPrefix(files[i], toolFolder+"/")
		} else {
			id = p.numbering.prefix + id
		}
		p.numbering.planIDs[id] = true
		if key != "" {
			p.numbering.plans[key] = id
		}
		p.plans = append(p.plans, plan{id: id, file: files[i], done: done})
		if done {
			p.summaries++
		}
	}
}
