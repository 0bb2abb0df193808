package kiro

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/tasklist"
)

const requirementWord = `(?i:requirements?|requisitos?|requerimientos?|要件|需求|요구사항)`

var (
	requirementHeading = lazy.Regexp(`^\W*` + requirementWord + `\s*([0-9]+)`)
	// criterionLine matches "3. WHEN", and "2.3 WHEN", which a bugfix's document writes out.
	criterionLine = lazy.Regexp(`^ {0,2}(?:[-*] )?\**([0-9]+(?:\.[0-9]+)?)[.)]?\** +(.*)`)
	citation      = lazy.Regexp(requirementWord + `[*_]*[:：]?[*_ ]*([0-9][-–0-9., ]*)`)
	citedNumbers  = lazy.Regexp(`([0-9]+)(?:\.([0-9]+)(?: ?[-–] ?(?:[0-9]+\.)?([0-9]{1,2}))?)?`)
)

// criteria identifies the acceptance criteria: the third below "### Requirement 2" is "2.3".
func criteria() func(line textfile.MarkdownLine) (id, text string) {
	var requirement string
	var level int
	return func(line textfile.MarkdownLine) (id, text string) {
		if match := requirementHeading().FindStringSubmatch(line.Title()); match != nil {
			requirement = match[1]
			level = line.Heading
		} else if line.Heading > 0 && line.Heading <= level {
			requirement = ""
		}
		switch match := criterionLine().FindStringSubmatch(string(line.Text)); {
		case match != nil && strings.Contains(match[1], "."):
			return match[1], match[2]
		case match != nil && line.Item && requirement != "":
			return requirement + "." + match[1], match[2]
		default:
			return "", ""
		}
	}
}

// readSatisfied reads "_Requirements: 1.1, 2.1-2.3, 4_" in each task. A number alone stands for all its criteria.
func readSatisfied(spec *tasklist.Spec) {
	if !spec.Wants(sdk.ContentRequirements) {
		return
	}
	ofRequirement := map[string][]string{}
	for _, criterion := range spec.Node.Requirements {
		requirement, _, _ := strings.Cut(criterion.ID, ".")
		ofRequirement[requirement] = append(ofRequirement[requirement], criterion.ID)
	}
	for i := range spec.Tasks {
		task := &spec.Tasks[i]
		for _, list := range citation().FindAllStringSubmatch(task.Text, -1) {
			for _, cited := range citedNumbers().FindAllStringSubmatch(list[1], -1) {
				if cited[2] == "" {
					task.Satisfies = append(task.Satisfies, ofRequirement[cited[1]]...)
					continue
				}
				first, _ := strconv.Atoi(cited[2])
				last, _ := strconv.Atoi(cited[3]) // 0 if it is no range
				for offset := range 1 + max(0, last-first) {
					task.Satisfies = append(task.Satisfies, cited[1]+"."+strconv.Itoa(first+offset))
				}
			}
		}
		slices.Sort(task.Satisfies)
		task.Satisfies = slices.Compact(task.Satisfies)
	}
}
