package html_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

// testBadCache checks that images are drawn whatever has become of the compiled Graphviz.
func (tools installation) testBadCache(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("moves the cache with XDG_CACHE_HOME")
	}
	example := filepath.Join(testenv.Checkout(t), "docs", "example")
	home := filepath.Join(string(tools), "cache", "spectool", "graphviz")
	compiled := func() []string {
		found, _ := filepath.Glob(filepath.Join(home, "*", "go-graphviz", "*", "*"))
		return found
	}
	draw := func(format, shell string) []byte {
		command := tools.command(t, example, "plan", "-f", format)
		command.Env = append(command.Env, "PATH=") // No dot can be found.
		command.Path = "/bin/sh"
		command.Args = append([]string{"sh", "-c", shell + ` exec "$0" "$@"`}, command.Args...)
		return testenv.Output(t, command)
	}
	want := draw("svg", "")
	if !bytes.Contains(want, []byte("050&#45;checkout")) || !bytes.HasPrefix(draw("png", ""), []byte("\x89PNG")) || len(compiled()) != 1 {
		t.Fatalf("the first runs left %v, and drew:\n%s", compiled(), want)
	}
	whole, err := os.ReadFile(compiled()[0])
	if err != nil {
		t.Fatal(err)
	}
	for name, damaged := range map[string][]byte{
		"truncated": whole[:len(whole)/2], "overwritten": bytes.Join([][]byte{whole[:200], whole[4200:]}, make([]byte, 4000)),
	} {
		testenv.WriteFile(t, compiled()[0], damaged)
		if !bytes.Equal(draw("svg", ""), want) || len(compiled()) != 1 {
			t.Fatalf("a %s cache changed the image, or left %v", name, compiled())
		}
		if rebuilt, _ := os.ReadFile(compiled()[0]); len(rebuilt) != len(whole) || bytes.Equal(rebuilt, damaged) {
			t.Errorf("a %s cache was not rebuilt", name)
		}
	}
	if err := os.RemoveAll(home); err != nil {
		t.Fatal(err)
	}
	// A bound on the size of files fails a write as a full disk does.
	if !bytes.Equal(draw("svg", "ulimit -f 100;"), want) || len(compiled()) != 0 {
		t.Errorf("a full disk changed the image, or left %v", compiled())
	}
}

// testDefaultDrawings checks that each project's drawing can be read at the width of a README.
func (tools installation) testDefaultDrawings(t *testing.T) {
	const readmeWidth = 830
	viewBox := regexp.MustCompile(`viewBox="\S+ \S+ (\S+) (\S+)"`)
	fontSize := regexp.MustCompile(`font-size="([\d.]+)"`)
	number := func(text string) float64 {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	for _, project := range corpusProjects(t) {
		image := string(tools.run(t, project.root, "render", "-f", "svg"))
		size := viewBox.FindStringSubmatch(image)
		smallest := math.Inf(1)
		for _, font := range fontSize.FindAllStringSubmatch(image, -1) {
			smallest = min(smallest, number(font[1])*readmeWidth/number(size[1]))
		}
		if ratio := number(size[2]) / number(size[1]); smallest < 10 || math.IsInf(smallest, 1) || ratio > 2.5 {
			t.Errorf("%s has text of %.1f pixels, and is %.1f times as tall as wide", project.root, smallest, ratio)
		}
	}
}
