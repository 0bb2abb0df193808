// Command licenses writes the licence texts of all that some programs link, for a release archive.
package main

import (
	"bytes"
	"embed"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The licences of the C code in go-graphviz, which that module lacks. They are filed by
// Graphviz's version, so that an upgrade fails until someone has checked them again.
//
//go:embed graphviz-*.txt
var graphvizNotices embed.FS

const preface = `spectool and its plugins contain the software and fonts below, each under its own licence.
The command "go mod download MODULE@VERSION" fetches the source of a module.
`

// credits holds the words that a licence asks a distributor to print.
var credits = map[string]string{
	"github.com/golang/freetype": "Used under the FreeType License. This software is based in part on the work of the FreeType Team.\n",
}

var licenseName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-_]\w+)*(\.txt|\.md)?$`)

// component is a module, or Go itself.
type component struct {
	path, folder string
	// linked holds the folders of its linked packages, and those above them.
	linked map[string]bool
}

func main() {
	if len(os.Args) < 3 {
		fmt.Fprintln(os.Stderr, "usage: licenses FILE PACKAGE...")
		os.Exit(2)
	}
	text, err := notices(os.Args[2:])
	if err == nil {
		err = os.WriteFile(os.Args[1], text, 0o666)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "licenses:", err)
		os.Exit(1)
	}
}

func notices(packages []string) ([]byte, error) {
	components, err := linkedBy(packages)
	if err != nil {
		return nil, err
	}
	out := bytes.NewBufferString(preface)
	for _, title := range slices.Sorted(maps.Keys(components)) {
		fmt.Fprintf(out, "\n======== %s\n", title)
		if err := components[title].write(out); err != nil {
			return nil, fmt.Errorf("%s: %w", title, err)
		}
	}
	return out.Bytes(), nil
}

// linkedBy returns, by title, what the packages link on any system that has a release.
func linkedBy(packages []string) (map[string]component, error) {
	const format = `{{if .Standard}}Go|Go|{{context.GOROOT}}|{{context.GOROOT}}{{else if not .Module.Main}}` +
		`{{.Module.Path}}@{{.Module.Version}}|{{.Module.Path}}|{{.Module.Dir}}|{{.Dir}}{{end}}`
	components := map[string]component{}
	for _, system := range []string{"linux", "darwin", "windows"} {
		list := exec.Command("go", append([]string{"list", "-deps", "-f", format}, packages...)...)
		list.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system)
		list.Stderr = os.Stderr
		output, err := list.Output()
		if err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		for line := range strings.Lines(string(output)) {
			fields := strings.Split(strings.TrimSpace(line), "|")
			title := fields[0]
			root := fields[2]
			if components[title].linked == nil {
				components[title] = component{path: fields[1], folder: root, linked: map[string]bool{}}
			}
			for folder := fields[3]; len(folder) >= len(root); folder = filepath.Dir(folder) {
				components[title].linked[folder] = true
			}
		}
	}
	return components, nil
}

func (c component) write(out *bytes.Buffer) error {
	files, err := c.licenseFiles()
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return fmt.Errorf("no licence file in %s", c.folder)
	}
	out.WriteString(credits[c.path])
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "\n-------- %s\n\n%s", filepath.ToSlash(file[len(c.folder)+1:]), text)
	}
	if c.path != "github.com/goccy/go-graphviz" {
		return nil
	}
	version, err := os.ReadFile(filepath.Join(c.folder, "graphviz.version"))
	if err != nil {
		return err
	}
	text, err := graphvizNotices.ReadFile(fmt.Sprintf("graphviz-%s.txt", bytes.TrimSpace(version)))
	if err != nil {
		return fmt.Errorf("check the licences of this Graphviz, and file them in cmd/internal/licenses: %w", err)
	}
	fmt.Fprintf(out, "\n-------- Graphviz\n\n%s", text)
	return nil
}

// licenseFiles finds the files that are named as licences are, and those in a folder that is.
func (c component) licenseFiles() (files []string, err error) {
	for _, folder := range slices.Sorted(maps.Keys(c.linked)) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if path := filepath.Join(folder, entry.Name()); entry.Name() == "licenses" {
				texts, _ := filepath.Glob(filepath.Join(path, "*.txt"))
				files = append(files, texts...)
			} else if licenseName.MatchString(entry.Name()) {
				files = append(files, path)
			}
		}
	}
	return files, nil
}
