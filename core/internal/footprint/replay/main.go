// Command replay measures footprints against a repository's own history. For
// each spec it checks out the commit before work on it began, asks a spectool
// executable, and compares the answers with what the work went on to change.
//
//	go run ./core/internal/footprint/replay -pattern '(?i)\b(?:back|task)-(\d+(?:\.\d+)*)' CLONE [spectool's flags]
//
// The clone is only read. docs/footprints.md explains the figures.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/spectool/spectool/core/internal/git"
)

const maxRightFiles = 40

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "replay:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	pattern := flag.String("pattern", "", "a regular expression for a spec's id in a commit's subject; a group, if it has one, is the id")
	executable := flag.String("spectool", "spectool", "the executable to measure")
	count := flag.Int("specs", 90, "how many of the last specs to use")
	bodies := flag.Bool("bodies", false, "also match the body of a commit whose subject names no spec")
	jobs := flag.Int("jobs", runtime.NumCPU(), "how many specs to replay at once")
	verbose := flag.Bool("v", false, "print a line for each spec")
	flag.Parse()
	if flag.NArg() == 0 || *pattern == "" {
		return errors.New("give -pattern and the folder of a clone")
	}
	ids, err := regexp.Compile(*pattern)
	if err != nil {
		return err
	}
	repository, err := git.Open(ctx, flag.Arg(0))
	if err != nil {
		return err
	}
	points, err := lastPoints(ctx, repository, naming{ids, *bodies}, *count)
	if err != nil {
		return err
	}
	results, failures := make([]result, len(points)), make([]error, max(1, *jobs))
	var next atomic.Int32
	var workers sync.WaitGroup
	for job := range failures {
		workers.Go(func() {
			copied, err := newCheckout(ctx, repository, *executable, flag.Args()[1:])
			if err == nil {
				defer copied.remove()
				err = copied.measureAll(ctx, points, results, &next, *verbose)
			}
			failures[job] = err
		})
	}
	workers.Wait()
	if err := errors.Join(failures...); err != nil {
		return err
	}
	results = slices.DeleteFunc(results, func(one result) bool { return one.point == nil })
	if len(results) == 0 {
		return errors.New("no spec that the pattern finds existed before its first commit")
	}
	fmt.Print(report(results))
	return nil
}

// measureAll takes the next point until none is left. The result stays empty for a spec that did not exist yet.
func (c *checkout) measureAll(ctx context.Context, points []*point, results []result, next *atomic.Int32, verbose bool) error {
	for at := int(next.Add(1)) - 1; at < len(points); at = int(next.Add(1)) - 1 {
		one := points[at]
		found, err := c.measure(ctx, one)
		if errors.Is(err, errNoSpec) {
			continue
		} else if err != nil {
			return fmt.Errorf("%s at %.8s: %w", one.Ref, one.Before, err)
		}
		results[at] = found
		if verbose {
			fmt.Printf("%s at %.8s: %.0f%% of %d files, place %d\n", one.Ref, one.Before, 100*found.recall(), len(one.Right), found.place)
		}
	}
	return nil
}

// lastPoints takes the last specs, and keeps those with 1 to maxRightFiles right files.
func lastPoints(ctx context.Context, repository *git.Repository, ids naming, count int) ([]*point, error) {
	log, err := repository.Log(ctx, repository.Head, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	points := findPoints(log, ids)
	var kept []*point
	for _, one := range points[max(0, len(points)-count):] {
		tree, err := repository.Tree(ctx, one.Before)
		if err != nil {
			return nil, err
		}
		one.keepExisting(tree)
		if len(one.Right) > 0 && len(one.Right) <= maxRightFiles {
			kept = append(kept, one)
		}
	}
	return kept, nil
}
