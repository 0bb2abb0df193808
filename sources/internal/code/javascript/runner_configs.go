package javascript

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// runnerReader reads the configs of one folder. They only ever add tests: what one runner leaves out, another may run.
type runnerReader struct {
	*scanner
	into   *runners
	folder string
	// roots are the further folders that the current config's paths may start at.
	roots []string
	// hasPatterns says that a config has replaced the runner's default patterns.
	hasPatterns bool
}

// setupKeys name files that run before the tests.
var setupKeys = []string{
	"setupFiles", "setupFilesAfterEnv", "globalSetup", "globalTeardown", "testEnvironment", "snapshotSerializers", "preset",
	"supportFile", "require", "import", "file", "preload",
}

func (r *runnerReader) readConfig(file, runner string) {
	r.into.setup = append(r.into.setup, r.tree.File(file))
	if extension := path.Ext(file); extension == ".yml" || extension == ".yaml" || extension == ".toml" {
		r.readPlainConfig(file)
		return
	}
	config := r.openToolConfig(r.folder, file)
	r.readSettings(config, file, runner, 0, len(config.Tokens))
}

// readPlainConfig takes Mocha's YAML and Bun's TOML word by word: a word after "spec" is a pattern, and any other may be a setup file.
func (r *runnerReader) readPlainConfig(file string) {
	r.tree.Manifest(file, func(text []byte) error {
		key := ""
		for line := range strings.Lines(string(text)) {
			if end := strings.IndexAny(line, ":="); end > 0 {
				key = strings.TrimSpace(line[:end])
				line = line[end+1:]
			}
			for word := range strings.FieldsSeq(line) {
				if word = strings.Trim(word, `[],"'`); key == "spec" && word != "-" {
					r.addTests(word)
				} else if slices.Contains(setupKeys, key) {
					r.addSetup(word)
				}
			}
		}
		return textfile.Conflict(text)
	})
}

// readSettings reads the keys between two tokens of a config in JavaScript or JSON.
func (r *runnerReader) readSettings(config *toolConfig, file, runner string, start, end int) {
	defer func() { r.roots = nil }()
	for at := start; at < end; at++ {
		if key := config.Unquoted(at); (key == "rootDir" || key == "root") && config.Kind(at+1) == ':' {
			r.roots = append(r.roots, r.tree.Join(path.Dir(file), config.pathAt(at+2)))
		}
	}
	var parents scan.Groups[string]
	for at := start; at < end; at++ {
		key := config.Unquoted(at)
		value := at + 2
		before := config.Kind(at - 1)
		if after := config.Kind(at + 1); (before == '{' || before == ',') && (after == ',' || after == '}') &&
			config.Kind(at) == scan.Word && key != "file" {
			value = at // as in { setupFiles }
		} else if after != ':' {
			continue
		}
		parent := parents.At(config.Text, at, func(_ string, bracket int) string { return config.Unquoted(bracket - 2) })
		isPattern := key == "testMatch" || key == "testRegex" || key == "specPattern" || key == "include" && parent == "test" ||
			key == "spec" && runner == "mocha" || key == "files" && runner == "ava"
		isSetup := slices.Contains(setupKeys, key) &&
			(runner == "mocha" || runner == "ava" || key != "require" && key != "import" && key != "file")
		if !isPattern && !isSetup {
			continue
		}
		r.hasPatterns = r.hasPatterns || isPattern
		values, isWhole := config.strings(value)
		for _, written := range values {
			switch {
			case isSetup:
				isWhole = r.addSetup(written) && isWhole
			case key == "testRegex" || strings.HasPrefix(written, regexpMark):
				isWhole = r.addExpression(strings.TrimPrefix(written, regexpMark)) && isWhole
			case runner == "playwright": // its patterns may match anywhere
				r.addTests("**/" + written)
			default:
				r.addTests(written)
			}
		}
		if !isWhole {
			r.tree.UnreadTestConfig(file, config.LineOf(at), "the value of "+key+" is computed, or leads to no file")
		}
	}
}

// regexpMark starts a value that is written as a regular expression.
const regexpMark = "\x02"

// strings returns the values of a string or a list, and whether it could work them all out.
func (c *toolConfig) strings(value int) (values []string, isWhole bool) {
	items := []int{c.valueAt(value)}
	if c.Kind(items[0]) == '[' {
		items = c.items(items[0])
	}
	isWhole = true
	for _, item := range items {
		raw := c.Copy(item)
		switch written := c.pathAt(item); {
		case c.Kind(item) == scan.Literal && strings.LastIndexByte(raw, '/') > 0 && raw[0] == '/':
			values = append(values, regexpMark+raw[1:strings.LastIndexByte(raw, '/')])
		case raw == "false", raw == "..." && strings.Contains(strings.ToLower(c.Copy(item+1)), "default"):
		case written == "" || strings.Contains(written, unknown) || c.isComputed(item):
			isWhole = false
		default:
			values = append(values, strings.ReplaceAll(written, `\\`, `\`))
		}
	}
	return values, isWhole
}

// isComputed reports whether a value is a call of a function that does more than build a path.
func (c *toolConfig) isComputed(at int) bool {
	if start, isConstant := c.constants[string(c.Raw(at))]; isConstant {
		at = start
	}
	name, after := c.Path(at)
	return name != "" && c.Kind(after) == '(' && !c.Is(after-1, "join", "resolve", "fileURLToPath", "r", "path")
}

// readManifest reads the runners' keys in a package.json, and its commands that run tests.
func (r *runnerReader) readManifest(owner *manifest) {
	file := path.Join(owner.folder, "package.json")
	config := r.openToolConfig(r.folder, file)
	for _, key := range config.items(0) {
		if runner := config.Unquoted(key); runner == "jest" || runner == "mocha" || runner == "ava" {
			r.readSettings(config, file, runner, key+2, config.Next(key+2))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(owner.Scripts)) {
		for command := range strings.FieldsFuncSeq(owner.Scripts[name], func(char rune) bool { return strings.ContainsRune("&|;", char) }) {
			r.readCommand(strings.Fields(command), name == "test" || strings.HasPrefix(name, "test:"))
		}
	}
	if owner.dependsOn("jest") && !r.hasPatterns {
		r.addTests("**/__tests__/**")
	}
}

// readCommand takes the paths after a runner's name for tests, and the values of its flags for setup files.
func (r *runnerReader) readCommand(words []string, isTestScript bool) {
	start := slices.IndexFunc(words, func(word string) bool {
		return slices.Contains([]string{"mocha", "_mocha", "ts-mocha", "--test", "tap", "tape", "ava", "uvu", "jasmine", "borp"}, path.Base(word))
	})
	if start < 0 && !isTestScript {
		return
	}
	hasPaths := false
	flag := ""
	for index, word := range words {
		if strings.HasPrefix(word, "-") {
			if flag, word, _ = strings.Cut(word, "="); word == "" {
				continue
			}
		}
		word = strings.Trim(word, `"'\`)
		target := r.tree.Join(r.folder, word)
		switch {
		case flag == "-r" || flag == "--loader" || slices.Contains(setupKeys, strings.TrimPrefix(flag, "--")):
			r.addSetup(word)
		case (flag == "-c" || flag == "--config") && r.tree.AnyFile(target) != nil:
			r.readNamedConfig(target, words)
		case start >= 0 && index > start && (strings.Contains(word, "*") || r.tree.Exists(target)):
			r.addTests(word)
			hasPaths = true
		case index > 0 && slices.Contains([]string{"node", "tsx", "ts-node"}, words[index-1]) && r.tree.File(target) != nil &&
			strings.Contains(word, "test"):
			r.addTests(word) // a script that is its own runner
		}
		flag = ""
	}
	switch {
	case start < 0 || hasPaths:
	case words[start] == "--test":
		r.addTests("**/{test/**,test.*,test-*,*-test.*}")
	case slices.Contains(words, "--recursive") || !strings.HasSuffix(words[start], "mocha"):
		r.addTests("{test/**,test.*}")
	case !r.hasPatterns:
		r.addTests("test/*")
	}
}

// readNamedConfig reads a config that a command names, unless its name has had it read already.
func (r *runnerReader) readNamedConfig(file string, command []string) {
	for _, runner := range []string{"vitest", "jest", "mocha", "playwright", "ava"} {
		if slices.Contains(command, runner) && (path.Dir(file) != r.folder || runnerOf(path.Base(file)) == "") {
			// Its paths may start at its own folder, or where the command runs.
			r.readConfig(file, runner)
			if path.Dir(file) != r.folder {
				(&runnerReader{scanner: r.scanner, into: r.into, folder: path.Dir(file)}).readConfig(file, runner)
			}
		}
	}
}

// addSetup takes a path or a package. It reports false for a path that leads nowhere.
func (r *runnerReader) addSetup(written string) bool {
	relative, isRooted := strings.CutPrefix(written, "<rootDir>/")
	// The path is resolved as a script in the folder would resolve it.
	importer := &project.File{Path: path.Join(r.folder, "_.js"), Folder: r.tree.Folder(r.folder)}
	if importer.Folder == nil || relative == "" {
		return true
	}
	isFound := false
	for _, root := range slices.Concat([]string{r.folder}, r.roots) {
		target := r.resolvePath(importer, r.tree.Join(root, relative))
		r.into.setup = append(r.into.setup, target.File)
		isFound = isFound || !target.Unresolved
	}
	if !isFound && !isRooted && !isRelative(written) {
		r.into.setupPackages = append(r.into.setupPackages, written)
		return true
	}
	return isFound
}

// addTests takes a glob, a file or a folder, from the folder of the config.
func (r *runnerReader) addTests(written string) {
	if strings.HasPrefix(written, "!") {
		return
	}
	for _, root := range slices.Concat([]string{r.folder}, r.roots) {
		glob := r.tree.Join(root, strings.TrimPrefix(written, "<rootDir>/"))
		if r.tree.Folder(glob) != nil {
			glob = path.Join(glob, "**")
		}
		r.addExpression("^" + globExpression(glob) + "$")
	}
}

// addExpression reports whether Go can read a regular expression. One that starts with a slash may also fit from the root.
func (r *runnerReader) addExpression(expression string) bool {
	expression = strings.NewReplacer("(/", "((^|/)", "|/", "|(^|/)").Replace(expression)
	if rest, found := strings.CutPrefix(strings.TrimPrefix(expression, `\`), "/"); found {
		expression = "(^|/)" + rest
	}
	compiled, err := regexp.Compile(expression)
	if err == nil {
		r.into.tests = append(r.into.tests, compiled)
	}
	return err == nil
}

// globExpression translates a glob with braces and Bash's groups, as in "?(*.)+(spec|test).[jt]s". A negated group fits any name.
func globExpression(glob string) string {
	var expression strings.Builder
	var closers []string
	for at := 0; at < len(glob); at++ {
		char := glob[at]
		switch rest := glob[at:]; {
		case strings.HasPrefix(rest, "**/"):
			expression.WriteString("(.*/)?")
			at += len("*/")
		case strings.HasPrefix(rest, "**"):
			expression.WriteString(".*")
			at++
		case len(rest) > 1 && rest[1] == '(' && strings.IndexByte("?*+@!", char) >= 0:
			closers = append(closers, map[byte]string{'?': ")?", '*': ")*", '+': ")+", '@': ")", '!': "|[^/]*)"}[char])
			expression.WriteByte('(')
			at++
		case char == '{' || char == '(':
			closers = append(closers, ")")
			expression.WriteByte('(')
		case (char == '}' || char == ')') && len(closers) > 0:
			expression.WriteString(closers[len(closers)-1])
			closers = closers[:len(closers)-1]
		case (char == ',' || char == '|') && len(closers) > 0:
			expression.WriteByte('|')
		case char == '*':
			expression.WriteString("[^/]*")
		case char == '?':
			expression.WriteString("[^/]")
		case char == '[' || char == ']':
			expression.WriteByte(char)
		default:
			expression.WriteString(regexp.QuoteMeta(rest[:1]))
		}
	}
	return expression.String()
}
