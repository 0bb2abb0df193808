// Command replay measures drift against a repository's own history. It takes each commit of the
// main line that lands a ticked task list with its code, and rewrites the history so that the spec,
// unticked, was written six commits earlier. Just before the landing the spec must not look built,
// and three commits after it, it must.
//
//	go run ./core/internal/evidence/replay -spectool ./spectool CLONE
//
// The clone is only read. docs/drift.md gives the figures.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path"
	"slices"
)

// The commits of the main line that lie between the spec and its landing, and between that and the second look.
const (
	commitsBefore = 6
	commitsAfter  = 3
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "replay:", err)
		os.Exit(1)
	}
}

func run() error {
	executable := flag.String("spectool", "spectool", "the executable to measure")
	count := flag.Int("specs", 40, "how many of the last specs to use")
	flag.Parse()
	if flag.NArg() != 1 {
		return errors.New("give the folder of a clone")
	}
	folder, err := os.MkdirTemp("", "replay")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	clone := scratch(folder)
	if _, err := clone.git("", "clone", "--quiet", "--shared", "--no-checkout", absolute(flag.Arg(0)), "."); err != nil {
		return err
	}
	// Pictures, films and reports are large, and slow each checkout.
	if _, err := clone.git("/*\n!*.gif\n!*.png\n!*.jpg\n!*.mp4\n!*.html\n", "sparse-checkout", "set", "--no-cone", "--stdin"); err != nil {
		return err
	}
	landings, err := clone.landings(*count)
	if err != nil {
		return err
	}
	early := 0
	seen := 0
	for _, one := range landings {
		before, after, err := clone.measure(one, *executable)
		if err != nil {
			return err
		}
		if before {
			early++
		}
		if after {
			seen++
		}
		fmt.Printf("%.8s built before: %-5t after: %-5t %s\n", one.history[commitsBefore+1].id, before, after, one.planned)
	}
	fmt.Printf("Of %d specs, %d look built after they land, and %d before.\n", len(landings), seen, early)
	return nil
}

func (s scratch) measure(one landing, executable string) (before, after bool, err error) {
	if err := s.rewrite(one); err != nil {
		return false, false, err
	}
	if before, err = s.looksBuilt(fmt.Sprint(branch, "~", commitsAfter+1), one, executable); err != nil {
		return false, false, err
	}
	after, err = s.looksBuilt(branch, one, executable)
	return before, after, err
}

func (s scratch) looksBuilt(commit string, one landing, executable string) (bool, error) {
	if _, err := s.git("", "checkout", "--quiet", "--force", "--detach", commit); err != nil {
		return false, err
	}
	output, err := exec.Command(executable, "-C", string(s), "drift", "--json").Output()
	if err != nil {
		return false, fmt.Errorf("%s: %w", executable, err)
	}
	type row struct{ ID string }
	var answer struct{ Built []row }
	err = json.Unmarshal(output, &answer)
	return slices.Contains(answer.Built, row{path.Base(one.planned)}), err
}
