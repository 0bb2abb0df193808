package reach

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// command is a call that may start a program.
type command struct {
	line int
	// isBare says that the function has no qualifier, so that it starts nothing unless the file imports a package that can.
	isBare bool
	// isHarmless says that it runs only tools such as git and chmod.
	isHarmless bool
	// script is the end of the path that it hands to an interpreter, if that is plain to see.
	script string
}

var (
	// processPackages start programs by calls that [findings.readCalls] knows.
	processPackages = []string{"child_process", "subprocess", "os/exec", "execa", "zx", "cross-spawn"}
	// drivers are the starts of the names of packages that start a program, a server or a browser, or a whole application.
	drivers = strings.Fields(`@playwright/ playwright cypress puppeteer selenium webdriver @wdio/ nightwatch testcafe detox testcontainers
		@nuxt/test-utils @vscode/test- shelljs tinyexec nano-spawn node-pty cli-testing-library @modelcontextprotocol/sdk/client/stdio
		pexpect plumbum scripttest docker django.test pytest_django rest_framework.test mcp.client.stdio
		github.com/rogpeppe/go-internal/testscript rsc.io/script github.com/testcontainers/ github.com/chromedp/ github.com/go-rod/
		github.com/playwright-community/ github.com/onsi/gomega/gexec gotest.tools/v3/icmd
		org.springframework.boot.test org.springframework.test io.quarkus.test io.micronaut.test io.cucumber io.restassured
		org.testcontainers org.openqa.selenium com.microsoft.playwright com.tngtech.archunit org.jboss.arquillian`)
	// driverWords do the same with no import.
	driverWords = []string{"cy", "pytester", "testdir", "live_server", "django_db", "ProcessBuilder", "getRuntime"}

	processObjects = []string{"subprocess", "os", "asyncio", "exec", "syscall", "Bun", "Deno", "cp", "child_process", "childProcess"}
	bareCalls      = strings.Fields(`spawn spawnSync exec execSync execFile execFileSync fork execa execaSync execaCommand execaNode
		Popen check_call check_output`)
	// qualifiedCalls have names that are too common to count without one of the processObjects.
	qualifiedCalls = strings.Fields(`run call system popen getoutput execv execvp create_subprocess_exec create_subprocess_shell
		Command CommandContext StartProcess Exec`)

	harmlessTools = strings.Fields(`git chmod chown mkdir mkfifo rm cp mv ln ls cat echo printf touch cd pwd which sleep true false kill ps
		tar grep uname whoami`)
	interpreters = []string{"node", "bun", "deno", "tsx", "ts-node", "python", "python3", "execPath", "executable"}
)

var callWords = sync.OnceValue(func() (words scan.WordFilter) {
	for _, word := range slices.Concat(driverWords, bareCalls, qualifiedCalls, listingCalls, []string{"$"}) {
		words.Add(word)
	}
	return words
})

// readCalls finds the calls that start programs or list folders.
func (f *findings) readCalls(text *scan.Text) {
	words := callWords()
	reader := commandReader{Text: text}
	for at := words.Next(text, 0); at < len(text.Tokens); at = words.Next(text, at+1) {
		isBare := text.Kind(at-1) != '.'
		isCalled := text.Kind(at+1) == '('
		isPassedOn := text.Kind(at-1) == '(' && text.Kind(at+1) == ')' || text.Kind(at-1) == '=' || !isBare
		switch {
		case text.Is(at, listingCalls...):
			f.listsFolders = f.listsFolders || isCalled
		case text.Is(at, driverWords...):
			if f.driverLine == 0 && (!text.Is(at, "cy") || text.Kind(at+1) == '.') {
				f.driverLine = text.LineOf(at)
			}
		case text.Is(at, "$") && text.At(int(text.Tokens[at].End)) == '`':
			f.commands = append(f.commands, reader.read(at+1, false))
		case !text.Is(at, bareCalls...) && (isBare || !text.Is(at, qualifiedCalls...)), !isBare && !text.Is(at-2, processObjects...):
		case isCalled:
			f.commands = append(f.commands, reader.read(at+2, isBare))
		case isPassedOn:
			f.commands = append(f.commands, command{line: text.LineOf(at), isBare: isBare})
		}
	}
}

// commandReader works out what a call runs.
type commandReader struct {
	*scan.Text
	// values leads from a name to the first token of its value, or to -1 if it is given several.
	values map[string]int
}

// read takes the first token of the arguments, which is a whole command line or a program's name.
func (r *commandReader) read(at int, isBare bool) command {
	found := command{line: r.LineOf(at - 1), isBare: isBare}
	if r.Is(at-2, "CommandContext") {
		at = r.nextArgument(at)
	}
	if r.Kind(at) == '[' {
		at++
	}
	if r.Is(at, "f") {
		at++
	}
	var fields []string
	if name, after := r.Path(at); name != "" && r.Kind(after) == ',' {
		fields = []string{name[strings.LastIndexByte(name, '.')+1:]}
		if r.Kind(at+1) != '.' {
			return found // a variable may hold anything
		}
	} else if raw := r.Raw(at); len(raw) > 0 && strings.IndexByte("\"'`", raw[0]) >= 0 {
		start := int(r.Tokens[at].Start)
		line := string(r.Bytes[start+1 : max(r.QuotedEnd(start, true)-1, start+1)])
		found.isHarmless = isHarmless(line)
		if !strings.ContainsAny(line, "&|;\n") {
			fields = strings.Fields(line)
		}
	}
	if len(fields) > 0 && slices.Contains(interpreters, fields[0]) {
		found.script = r.script(fields[1:], r.nextArgument(at))
	}
	return found
}

// isHarmless reports whether each part of a command line starts one of the harmless tools.
func isHarmless(line string) bool {
	parts := strings.FieldsFunc(strings.ReplaceAll(line, ">&", ">"), func(char rune) bool { return strings.ContainsRune("&|;\n(", char) })
	return len(parts) > 0 && !slices.ContainsFunc(parts, func(part string) bool {
		program, _, _ := strings.Cut(strings.TrimSpace(part), " ")
		return !slices.Contains(harmlessTools, program)
	})
}

// script returns the first argument of an interpreter, from the rest of a command line or else from the next argument of the call.
func (r *commandReader) script(fields []string, at int) string {
	if len(fields) > 0 {
		return fields[0]
	}
	if r.Kind(at) == '[' {
		at++
	}
	if r.Is(at, "str") && r.Kind(at+1) == '(' {
		at += 2
	}
	if after := r.Kind(at + 1); r.Kind(at) == scan.Word && (after == ',' || after == ')' || after == ']') {
		if at = r.valueOf(r.Copy(at)); at < 0 {
			return ""
		}
	}
	// The value must end in its only name of a file, as in join(root, "bin", "cli.js").
	script := ""
	for end := r.valueEnd(at); at < end; at++ {
		if r.Kind(at) == scan.String {
			if len(path.Ext(script)) > 1 {
				return ""
			}
			script = r.Unquoted(at)
		}
	}
	return script
}

func (r *commandReader) nextArgument(at int) int { return r.valueEnd(at) + 1 }

func (r *commandReader) valueEnd(start int) int {
	const mostSteps = 64
	at := start
	for range mostSteps {
		if strings.IndexByte(",;)]}\x00", r.Kind(at)) >= 0 || at > start && r.First(at) {
			break
		}
		at = r.Next(at)
	}
	return at
}

func (r *commandReader) valueOf(name string) int {
	if r.values == nil {
		r.values = map[string]int{}
		for at := range r.Tokens {
			if r.Kind(at) != scan.Word || r.Kind(at+1) != '=' {
				continue
			}
			if _, isRepeated := r.values[string(r.Raw(at))]; isRepeated {
				r.values[r.Copy(at)] = -1
			} else {
				r.values[r.Copy(at)] = at + 2
			}
		}
	}
	return cmp.Or(r.values[name], -1)
}

// started returns the scripts that a test or its helper runs. If it may run anything else, that is the whole project.
func (f *Finder) started(file *project.File, found *findings) (reaches []sdk.Reach) {
	anything := func(line int) []sdk.Reach { return []sdk.Reach{{Kind: sdk.ReachStarted, Line: line}} }
	if line := cmp.Or(found.driverLine, importLine(file, isDriver), found.serverLine); line > 0 {
		return anything(line)
	}
	processImport := importLine(file, isProcessPackage)
	if processImport > 0 && found.commands == nil {
		return anything(processImport)
	}
	for _, one := range found.commands {
		if one.isHarmless || one.isBare && processImport == 0 {
			continue
		}
		script := f.scriptNamed(one.script)
		if script == nil {
			return anything(one.line)
		}
		reaches = append(reaches, sdk.Reach{Kind: sdk.ReachNamed, Path: script.Path, Line: one.line})
	}
	return reaches
}

// scriptNamed returns the one scanned file that a path can mean, unless that file starts programs in its turn.
func (f *Finder) scriptNamed(written string) *project.File {
	matches := f.ending(strings.TrimLeft(path.Clean(written), "./"))
	if len(matches) != 1 {
		return nil
	}
	script := f.tree.File(matches[0].path)
	if script == nil || f.findings.Of(script) == nil || f.findings.Of(script).commands != nil || importLine(script, isProcessPackage) > 0 {
		return nil
	}
	return script
}

func isProcessPackage(name string) bool {
	return slices.Contains(processPackages, strings.TrimPrefix(name, "node:"))
}

func isDriver(name string) bool {
	return slices.ContainsFunc(drivers, func(start string) bool { return strings.HasPrefix(name, start) })
}

// importLine returns the line of the first import of an outside package that fits, or 0.
func importLine(file *project.File, fits func(name string) bool) int {
	for index := range file.Links {
		if link := &file.Links[index]; link.External != "" && (fits(link.Specifier) || slices.ContainsFunc(link.FullNames, fits)) {
			return link.Line
		}
	}
	return 0
}
