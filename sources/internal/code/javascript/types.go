package javascript

import "github.com/spectool/spectool/sources/internal/code/scan"

// typeFinder finds the tokens that TypeScript erases. Where it cannot be sure it says no, so that
// a value is never taken for a type. It reads on only as far as it is asked, and passes over
// the brackets that close before that, so the questions must come in the order of the file.
type typeFinder struct {
	*scan.Text
	// next is the first token that has not been read.
	next int
	// erased is the latest run of erased tokens.
	erased struct{ start, end int }
	// returnTypes leads from the token after a return type to the parameters' ")".
	returnTypes map[int]int
	groups      scan.Groups[colons]
}

// colons is what decides the meaning of a ":" inside one bracket.
type colons struct {
	// annotate marks parentheses and class bodies, where a colon that belongs
	// to no "?" starts a type.
	annotate bool
	// questions counts each "?" and "case" that awaits its colon.
	questions int
	// uncertain lasts from a "?" to the end of its expression, since in
	// "a ? (b): T => c : d" counting goes wrong.
	uncertain bool
	// classBody is the "{" after the latest heading of a class.
	classBody int
}

func (e *typeFinder) isType(at int) bool {
	for e.next <= at && e.next < len(e.Tokens) {
		start := e.next
		if closer := e.Partner(start); start < closer && closer < at {
			e.next = closer + 1
			continue
		}
		e.groups.Reach(start)
		end := min(e.step(start), len(e.Tokens))
		e.next = max(end, start+1)
		if end > start {
			if start != e.erased.end {
				e.erased.start = start
			}
			e.erased.end = end
		}
	}
	return e.erased.start <= at && at < e.erased.end
}

// step returns the end of the type syntax that starts at a token, or the token.
func (e *typeFinder) step(at int) int {
	state := &e.groups.Current
	switch kind := e.Kind(at); kind {
	case '(', '[', '{':
		if end := e.Partner(at); end > at {
			e.groups.Enter(colons{annotate: kind == '(' || at > 0 && at == state.classBody}, end)
		}
	case '?':
		if next := e.Kind(at + 1); next != ':' && next != ',' && next != ')' && next != ';' {
			state.questions++
			state.uncertain = true
		}
	case ';':
		state.questions = 0
		state.uncertain = false
	case ',':
		state.uncertain = state.questions > 0
	case ':':
		return e.colon(at)
	case '<':
		if end := e.typeArguments(at); e.Kind(end) == '(' {
			return end
		}
		if at < state.classBody {
			return e.PastAngles(at)
		}
	case scan.Word:
		if e.Kind(at-1) != '.' {
			return e.keyword(at)
		}
	}
	return at
}

func (e *typeFinder) colon(at int) int {
	state := &e.groups.Current
	if state.questions > 0 {
		state.questions--
		return at
	}
	afterParameters := e.Kind(at-1) == ')'
	if !e.Is(e.Partner(at-1)-1, "const", "let", "var") && (state.uncertain || !state.annotate && !afterParameters) {
		return at
	}
	end := e.pastType(at + 1)
	if afterParameters {
		if e.returnTypes == nil {
			e.returnTypes = map[int]int{}
		}
		e.returnTypes[end] = at - 1
	}
	return end
}

func (e *typeFinder) keyword(at int) int {
	switch string(e.Raw(at)) {
	case "case":
		if e.Kind(at+1) != ':' {
			e.groups.Current.questions++
		}
	case "as", "satisfies":
		if endsValue(e.Kind(at-1)) && !e.First(at) && !e.First(at+1) && e.Kind(at+1) == scan.Word && !e.Is(at+1, "of", "in") {
			return e.pastType(at + 1)
		}
	case "interface":
		if _, body := classHeading(e.Text, at); body >= 0 && !e.First(at+1) {
			return e.Next(body)
		}
	case "type":
		if equals := e.PastAngles(at + 2); e.Kind(at+1) == scan.Word && !e.First(at+1) && e.Kind(equals) == '=' && !e.Is(at-1, "import") {
			return e.pastType(equals + 1)
		}
	case "class":
		if _, body := classHeading(e.Text, at); body >= 0 {
			e.groups.Current.classBody = body
		}
	case "implements":
		return max(at, e.groups.Current.classBody)
	}
	return at
}

// typeArguments returns the end of a "<…>" that holds only what types can, or at.
func (e *typeFinder) typeArguments(at int) int {
	end := e.PastAngles(at)
	for inner := at; inner < end; inner = e.Next(inner) {
		switch e.Kind(inner) {
		case scan.Word, scan.String, scan.Arrow, '<', '>', ',', '.', '|', '&', '[', '{':
		case '=':
			if !e.Is(inner-2, "extends") && e.Kind(inner-2) != '<' && e.Kind(inner-2) != ',' {
				return at
			}
		case '(':
			if e.Kind(e.Next(inner)) != scan.Arrow {
				return at
			}
		default:
			return at
		}
	}
	return end
}

// pastType returns the token after the type that starts at a token.
func (e *typeFinder) pastType(at int) int {
	for conditions := 0; ; at++ {
		for e.Kind(at) == '|' || e.Kind(at) == '&' || e.Kind(at) == '-' ||
			e.Is(at, "typeof", "keyof", "readonly", "infer", "unique", "new", "abstract", "asserts") && !e.First(at+1) {
			at++
		}
		at = e.PastAngles(at)
		start := at
		if at = e.pastOperand(at); at == start {
			return at
		}
		switch kind := e.Kind(at); {
		case kind == '|', kind == '&', e.Is(at, "is") && !e.First(at):
		case kind == scan.Arrow && e.Kind(start) == '(' && e.Next(start) == at && e.isParameterList(start):
		case e.Is(at, "extends"):
			conditions++
		case kind == '?' && conditions > 0:
		case kind == ':' && conditions > 0:
			conditions--
		default:
			return at
		}
	}
}

// isParameterList tells the type "(a: A) => B" from the return type of "(): (A | B) => value".
func (e *typeFinder) isParameterList(open int) bool {
	first := e.Kind(open + 1)
	second := e.Kind(e.Next(open + 1))
	return first == ')' || first == scan.Operator || second == ':' || second == '?' || second == ','
}

func (e *typeFinder) pastOperand(at int) int {
	switch e.Kind(at) {
	case scan.Word:
		if e.Is(at, "import") {
			at++
		}
	case scan.String, scan.Literal, '(', '[', '{':
	default:
		return at
	}
	for at = e.Next(at); ; {
		switch kind := e.Kind(at); {
		case kind == '.' && e.Kind(at+1) == scan.Word:
			at += 2
		case kind == '[' && !e.First(at):
			at = e.Next(at)
		case kind == '<' && !e.First(at) && e.Tokens[at].Start == e.Tokens[at-1].End && e.PastAngles(at) > at:
			at = e.PastAngles(at)
		default:
			return at
		}
	}
}
