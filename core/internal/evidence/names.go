package evidence

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/internal/textindex"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/textfile"
)

// Name is a path or an identifier that a text mentions.
type Name struct {
	// Text is as written.
	Text   string
	IsPath bool
	// Quoted says that it is written as code. A name in plain prose may only be that of a product.
	Quoted bool
}

// isDistinctive is false for a single word, which code may come to have for any reason.
func (n Name) isDistinctive() bool {
	return n.IsPath || textindex.IsCompound(n.Text) || strings.Contains(n.Text, "-")
}

// maxNames bounds the names that are taken from one text.
const maxNames = 300

// shortestName is the length below which an identifier is too common to tell anything.
const shortestName = 4

var (
	// declarationPattern matches a line of sample code that declares a name.
	declarationPattern = lazy.Regexp(`^\s*(?:(?:export|default|pub|public|async|abstract|final) )*` +
		`(?:func(?: \([^)]*\))?|function|fn|fun|def|class|type|interface|struct|enum|trait) (\w+)`)
	// removalPattern matches a line that asks for something to go, so that its absence later is no sign of anything.
	removalPattern = lazy.Regexp(`(?i)^(?:[^a-z]|\[\w*\]|t\d+)*(?:remove|delete|drop|do not|don't|never|no)\b`)
	// unplannedPattern matches the heading of a section that tells what will not be built.
	unplannedPattern = lazy.Regexp(`(?i)non-?goal|out of scope|not in scope|alternative|rejected|future|follow-?up|prior art|references`)
	// urlPattern also matches a route with a parameter, as in "/loans/:id/return". It leaves the backtick that closes either.
	urlPattern = lazy.Regexp(`(?:\w+://|[\w/-]*/:\w)[^\s\x60]*`)
)

// otherExtensions are those of the files, other than programs, that plans name.
var otherExtensions = strings.Fields(".md .mdx .json .yaml .yml .toml .sql .css .scss .html .proto .graphql .xml .txt .tf .prisma")

// Names returns the paths and identifiers that some Markdown plans, each once.
func Names(markdown string) []Name {
	var names []Name
	seen := map[string]bool{}
	add := func(name Name) {
		if !seen[name.Text] && len(names) < maxNames {
			seen[name.Text] = true
			names = append(names, name)
		}
	}
	skippedLevel := 0
	for line := range textfile.MarkdownLines([]byte(markdown)) {
		if line.Heading > 0 && (skippedLevel == 0 || line.Heading <= skippedLevel) {
			skippedLevel = 0
			if line.Heading > 1 && unplannedPattern().MatchString(line.Title()) {
				skippedLevel = line.Heading
			}
		}
		switch {
		case skippedLevel > 0 || line.Comment || len(names) == maxNames:
		case line.Fenced:
			if match := declarationPattern().FindSubmatch(line.Text); match != nil && textindex.IsCompound(string(match[1])) {
				add(Name{Text: string(match[1]), Quoted: true})
			}
		case !removalPattern().Match(line.Content):
			namesInLine(string(line.Content), add)
		}
	}
	return names
}

func namesInLine(line string, add func(Name)) {
	if strings.Contains(line, "://") || strings.Contains(line, "/:") {
		line = urlPattern().ReplaceAllString(line, "")
	}
	for i, piece := range strings.Split(line, "`") {
		quoted := i%2 == 1
		for word := range strings.FieldsFuncSeq(piece, endsWord) {
			word = strings.TrimLeft(strings.TrimRight(word, ".*"), "*")
			if file, ok := asPath(word, quoted); ok {
				add(Name{Text: file, IsPath: true, Quoted: quoted})
				continue
			}
			for _, identifier := range identifiersIn(word, quoted, word == strings.TrimSuffix(piece, "()")) {
				add(Name{Text: identifier, Quoted: quoted})
			}
		}
	}
}

// endsWord reports whether a character can be no part of an identifier, a flag or a path with wildcards.
func endsWord(char rune) bool {
	return char > unicode.MaxASCII || !isWordByte[char] && !strings.ContainsRune("./@~*{}<>$", char)
}

// asPath takes a word for a path if it ends in a known extension, or if it is quoted and has a folder.
func asPath(word string, quoted bool) (string, bool) {
	if strings.ContainsAny(word, "*{}<>$~") || strings.HasPrefix(word, "/") || strings.Contains(word, "..") {
		return "", false
	}
	word = strings.TrimPrefix(strings.TrimPrefix(word, "./"), "@/")
	isNested := strings.Contains(word, "/")
	extension := path.Ext(word)
	if sourcefile.IsCode(word) || slices.Contains(otherExtensions, extension) {
		isProduct := !quoted && !isNested && extension == ".js" && unicode.IsUpper(rune(word[0])) // such as Node.js
		return word, path.Base(word) != extension && !isProduct
	}
	return strings.TrimSuffix(word, "/"), quoted && isNested && word[0] != '@'
}

// identifiersIn returns the parts of a word such as "cart.addItem" that prose does not hold by chance.
// isWholeSpan says that the word is all of a code span.
func identifiersIn(word string, quoted, isWholeSpan bool) (identifiers []string) {
	const longest = 80
	if strings.Contains(word, "*") {
		return nil
	}
	isWholeSpan = isWholeSpan && !strings.ContainsAny(word, "/<")
	for part := range strings.FieldsFuncSeq(word, func(char rune) bool { return !isWordByte[char] }) {
		name := strings.Trim(part, "-_")
		if len(name) < shortestName || len(name) > longest || !unicode.IsLetter(rune(name[0])) {
			continue
		}
		hasDash := strings.Contains(name, "-")
		isFlag := strings.HasPrefix(part, "--")
		switch {
		case isFlag:
			identifiers = append(identifiers, "--"+name)
		case hasDash && quoted && name == strings.ToLower(name), !hasDash && (textindex.IsCompound(name) || quoted && isWholeSpan):
			identifiers = append(identifiers, name)
		}
	}
	return identifiers
}
