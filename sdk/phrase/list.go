package phrase

import "strings"

// maxLookahead bounds every look ahead or back, which keeps reading linear.
const maxLookahead = 240

// references is a list such as "Tasks 1, 3–5 (the models) and 8".
type references struct {
	references []Reference
	end        int
	// named says that a noun comes first, and closed that the clause ends with the list.
	named, closed bool
}

var (
	separators = []string{",", "/", "+", "&", "、", "，", "和", "and ", "plus "}
	rangeSigns = []string{"...", "..", "…", "-", "–", "~", "〜", "through ", "to "}
	// fillers may come before any reference.
	fillers     = []string{"the", "both", "all", "only", "completion", "of", "completed", "finished", "archived"}
	auxiliaries = []string{"is", "are", "can", "may", "must", "should", "will", "has", "have", "does", "do"}
	// completions end a dependency, as in "after T001 and T002 are done".
	completions = []string{"complete", "completed", "done", "finished", "merged", "ready", "landed"}
	// clauseBreaks start a part of a clause that names no dependency.
	clauseBreaks = []string{"not", "but", "parallel", "independent", "unlike", "which", "so", "because", "since"}
)

// list reads references. In a list of targets each may have a few words after it.
func (g Grammar) list(text string, at int, isTargets bool) references {
	list := references{end: at}
	// beforeComma is the list as it was at its last comma.
	var beforeComma references
	for {
		reference, end, named := g.item(text, at)
		if reference.First == "" {
			break
		}
		if isTargets && list.references != nil {
			afterComma := strings.ContainsAny(text[list.end:at], ",，、")
			if afterComma {
				beforeComma = list
			}
			if isSubject, isPlural := g.startsClause(text, end, afterComma); isSubject {
				// In "A needs B, C and D need E", the next clause starts at the comma.
				if isPlural && beforeComma.references != nil {
					list = beforeComma
				}
				break
			}
		}
		list.named = list.named || named && list.references == nil
		list.references = append(list.references, reference)
		list.end = end
		if at = g.nextItem(text, end, isTargets); at == 0 {
			break
		}
	}
	list.closed = list.references != nil && endsClause(text[list.end:])
	return list
}

// startsClause reports whether the words at a position make the reference before them the
// subject of a new clause, as C is in "A needs B, C needs D" and "A needs B, C can start now".
func (g Grammar) startsClause(text string, at int, afterComma bool) (isSubject, isPlural bool) {
	verbAt := skipAdverbs(text, at)
	if verb, end := VerbAt(text, verbAt); verb != NoVerb {
		target, _, _ := g.single(text, end)
		return verb <= Casual || target != "", isOneOf(wordAt(text, verbAt), []string{"depend", "need", "require"})
	}
	word := wordAt(text, at)
	next := wordAt(text, skip(text, at+len(word), " "))
	if isOneOf(word, auxiliaries) {
		return !isOneOf(next, completions) && !strings.EqualFold(next, "be"), strings.EqualFold(word, "are")
	}
	isThirdPerson := strings.HasSuffix(word, "s") && len(word) > len("as")
	return afterComma && isThirdPerson && next != "" && next != "and", false
}

// item reads a reference or a range, with the words before it and a remark after it.
func (g Grammar) item(text string, at int) (reference Reference, end int, named bool) {
	if reference.First, end, named = g.single(text, at); reference.First == "" {
		return Reference{}, at, false
	}
	if sign := prefixLength(text[end:], rangeSigns); sign > 0 && !strings.HasPrefix(text[end:], "->") {
		if last, lastEnd, _ := g.single(text, end+sign); last != "" {
			reference.Last = last
			end = lastEnd
		}
	}
	return reference, skip(text, remarkEnd(text, end), "*_` \t"), named
}

func (g Grammar) single(text string, at int) (reference string, end int, named bool) {
	const mostWords = 4
	for range mostWords {
		start := at
		at = skip(text, at, " \t*_`\"'[{")
		if length := g.Reference(text[at:]); length > 0 {
			end = skip(text, at+length, "*_`\"")
			if strings.Contains(text[start:at], "[") || strings.HasPrefix(text[end:], "](") {
				end = remarkEnd(text, skip(text, end, "]"))
			}
			return text[at : at+length], skip(text, end, " \t"), named
		}
		word := wordAt(text, at)
		isNoun := isOneOf(word, g.Nouns)
		if !isNoun && !isOneOf(word, fillers) {
			break
		}
		at = skip(text, at+len(word), " /#")
		named = named || isNoun
	}
	return "", 0, false
}

// nextItem returns where the next item would start, or 0.
func (g Grammar) nextItem(text string, at int, isTargets bool) int {
	const mostWords = 3
	for range mostWords + 1 {
		if length := prefixLength(text[at:], separators); length > 0 {
			at = skip(text, at+length, " \t\n")
			return at + prefixLength(text[at:], []string{"and "})
		}
		word := wordAt(text, at)
		if verb, _ := VerbAt(text, at); !isTargets || word == "" || verb != NoVerb || isOneOf(word, clauseBreaks) || word == "or" ||
			g.Reference(text[at:]) > 0 {
			break
		}
		at = skip(text, remarkEnd(text, skip(text, at+len(word), " ")), " ")
	}
	return 0
}

// remarkEnd passes over the brackets that open at a position, if any do.
func remarkEnd(text string, at int) int {
	if strings.HasPrefix(text[at:], "（") {
		if length := strings.Index(text[at:min(len(text), at+maxLookahead)], "）"); length > 0 {
			return at + length + len("）")
		}
	}
	if !strings.HasPrefix(text[at:], "(") {
		return at
	}
	depth := 0
	for end := at; end < min(len(text), at+maxLookahead); end++ {
		switch text[end] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return end + 1
			}
		}
	}
	return at
}

func prefixLength(text string, prefixes []string) int {
	for _, prefix := range prefixes {
		if text != "" && text[0] == prefix[0] && strings.HasPrefix(text, prefix) {
			return len(prefix)
		}
	}
	return 0
}
