package javascript

import (
	"strings"

	"github.com/spectool/spectool/sources/internal/code/scan"
)

// Marks in the text of an expression.
const (
	unknown = "\x00"
	// here is the folder of the file.
	here = "\x01"
)

// evaluator works out the text of an expression that builds a path. It runs nothing.
type evaluator struct {
	*scan.Text
	// constants leads from a name to the first token of its value. It is set for a
	// config, where any function of paths is taken to join them.
	constants map[string]int
	// steps bounds the work on one expression.
	steps int
}

// pathAt returns the value that starts at a token, with unknown for each part that only a run could tell.
func (e evaluator) pathAt(at int) string {
	e.steps = 256
	value, _ := e.sum(at)
	if rest, isLocal := strings.CutPrefix(value, here); isLocal {
		return "." + rest
	}
	return value
}

// sum reads operands joined by "+", and returns the token after the expression.
func (e *evaluator) sum(at int) (value string, next int) {
	const longestPath = 1024
	for e.steps--; e.steps > 0 && len(value) < longestPath; at++ {
		var part string
		part, at = e.operand(at)
		value += part
		if e.Kind(at) == '+' {
			continue
		}
		if strings.IndexByte(",;)]}", e.Kind(at)) >= 0 || e.First(at) && e.Kind(at) == scan.Word || e.Is(at, "as") ||
			e.Kind(at) == scan.None {
			return value, at
		}
		break
	}
	for ; e.steps > 0 && strings.IndexByte(",;)]}\x00", e.Kind(at)) < 0; e.steps-- {
		at = e.Next(at)
	}
	return unknown, at
}

func (e *evaluator) operand(at int) (value string, next int) {
	e.steps--
	switch raw := e.Raw(at); {
	case e.Kind(at) == scan.String:
		return e.Unquoted(at), at + 1
	case e.Kind(at) == scan.Literal && len(raw) > 0 && raw[0] == '`':
		return e.template(at)
	case e.Is(at, "new"):
		at++
	}
	name, next := e.Path(at)
	switch start, isConstant := e.constants[name]; {
	case name == "":
		value = unknown
		next = e.Next(at)
	case name == "__dirname", name == "import.meta.dirname", name == "import.meta.dir":
		value = here
	case name == "__filename", name == "import.meta.url", name == "import.meta.filename":
		value = here + "/_"
	case e.Kind(next) == '(':
		value = e.call(name[strings.LastIndexByte(name, '.')+1:], next)
		next = e.Next(next)
	case isConstant:
		value, _ = e.sum(start)
	default:
		value = unknown
	}
	for ; e.steps > 0 && (e.Kind(next) == '.' || e.Kind(next) == '[' || e.Kind(next) == '('); e.steps-- {
		if e.Kind(next) == '.' {
			next++
		}
		if !e.Is(next, "pathname", "href") {
			value = unknown
		}
		next = e.Next(next)
	}
	return value, next
}

// template relies on the lexer, which gives the opening text, each hole in parentheses, and the last quote.
func (e *evaluator) template(at int) (value string, next int) {
	value = e.Copy(at)[1:]
	for at++; e.Kind(at) == '(' && e.Partner(at) > at && e.Next(at) < len(e.Tokens) && e.steps > 0; at = e.Next(at) {
		hole, _ := e.sum(at + 1)
		start := e.Tokens[e.Partner(at)].End
		end := e.Tokens[e.Next(at)].Start
		value += hole + string(e.Bytes[start:max(start, end)])
	}
	return value, at + 1
}

func (e *evaluator) call(function string, open int) string {
	var arguments []string
	for at := open + 1; at < e.Partner(open) && e.steps > 0; at++ {
		var argument string
		argument, at = e.sum(at)
		arguments = append(arguments, argument)
	}
	joined := strings.Join(arguments, "/")
	inConfig := e.constants != nil
	switch isLocal := strings.HasPrefix(joined, here); {
	case function == "URL" && len(arguments) == 2 && strings.HasPrefix(arguments[1], here) && !strings.Contains(arguments[0], ":"):
		return arguments[1] + "/../" + arguments[0]
	case function == "dirname" && isLocal:
		return joined + "/.."
	case isLocal && (inConfig || function == "join" || function == "resolve" || function == "fileURLToPath"):
		return joined
	case inConfig && (len(arguments) > 0 || function == "cwd"):
		return here + "/" + joined
	default:
		return unknown
	}
}
