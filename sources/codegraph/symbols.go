package codegraph

import (
	"strings"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk"
)

// parseSymbols reads code-graph's own lists, whose items are "name",
// "name [context]" or "@annotation name [context]". A context holds commas and
// unbalanced brackets, so it ends only where a plausible item follows.
func parseSymbols(list string) []sdk.Symbol {
	var symbols []sdk.Symbol
	for {
		if list = strings.TrimLeft(list, ", "); list == "" {
			return symbols
		}
		annotation := list[:annotationLength(list)]
		list = list[len(annotation):]
		end := strings.IndexAny(list, ",[")
		if end < 0 {
			end = len(list)
		}
		symbol := sdk.Symbol{Name: strings.TrimSpace(list[:end])}
		if list = list[end:]; strings.HasPrefix(list, "[") {
			symbol.Context, list = cutContext(list[1:], startsPlausibleItem)
		}
		symbol.Context = strings.TrimSpace(annotation + symbol.Context)
		if symbol.Name != "" {
			symbols = append(symbols, symbol)
		}
	}
}

// cutContext splits text at the first "]" that an item follows, or at its end.
func cutContext(text string, startsItem func(string) bool) (context, rest string) {
	for index := range len(text) {
		if text[index] == ']' && startsItem(text[index+1:]) {
			return text[:index], text[index+1:]
		}
	}
	return strings.TrimSuffix(text, "]"), ""
}

// startsPlausibleItem accepts bare names only if they run on to a context or to
// the end of the list, as the rest of "f [(a = [], b, c)]" does not.
func startsPlausibleItem(text string) bool {
	for {
		item, ok := strings.CutPrefix(text, ", ")
		if !ok {
			return false
		}
		if annotationLength(item) > 0 {
			return true
		}
		length := identifierLength(item)
		if length == 0 {
			return false
		}
		if text = item[length:]; text == "" || strings.HasPrefix(text, " [") {
			return true
		}
	}
}

// annotationLength measures "@Name " or "@Name(arguments) " before an identifier.
func annotationLength(text string) int {
	if !strings.HasPrefix(text, "@") {
		return 0
	}
	length := 1 + identifierLength(text[1:])
	if strings.HasPrefix(text[length:], "(") {
		// The bound keeps a list of unclosed annotations linear.
		const longestArguments = 2048
		length += strings.IndexByte(text[length:min(len(text), length+longestArguments)], ')') + 1
	}
	if !strings.HasPrefix(text[length:], " ") || identifierLength(text[length+1:]) == 0 {
		return 0
	}
	return length + 1
}

func identifierLength(text string) int {
	for index := range len(text) {
		char := text[index]
		isPart := isLetterOrDigit(char) || char == '_' || char == '$' || char >= utf8.RuneSelf
		if !isPart || index == 0 && '0' <= char && char <= '9' {
			return index
		}
	}
	return len(text)
}

// parseNames reads the symbol line of our own maps.
func parseNames(list string) (symbols []sdk.Symbol) {
	for name := range strings.SplitSeq(list, ",") {
		if name = strings.TrimSpace(name); name != "" {
			symbols = append(symbols, sdk.Symbol{Name: unescape(name)})
		}
	}
	return symbols
}

// attachContexts reads the context line of our own maps, which keeps the order
// of the symbols.
func attachContexts(symbols []sdk.Symbol, list string) {
	for list != "" {
		name, rest, _ := strings.Cut(strings.TrimPrefix(list, ", "), " [")
		var context string
		context, list = cutContext(rest, startsContextItem)
		for name = unescape(name); len(symbols) > 0; {
			symbol := &symbols[0]
			symbols = symbols[1:]
			if symbol.Name == name {
				symbol.Context = unescape(context)
				break
			}
		}
	}
}
