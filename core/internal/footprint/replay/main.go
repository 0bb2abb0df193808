// Command replay measures footprints against a repository's own history. For each spec or request it checks out the
// commit before work on it began, asks a spectool executable, and compares the answers with what the work went on to change.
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
	"os"
	"os/signal"
	"regexp"

	"github.com/spectool/spectool/core/internal/git"
)

var (
	pattern    = flag.String("pattern", "", "replay specs: a regular expression for an id in a commit's subject; a group, if any, is the id")
	bodies     = flag.Bool("bodies", false, "also match the body of a commit whose subject names no spec")
	count      = flag.Int("specs", 90, "how many of the last specs to use")
	commits    = flag.Int("commits", 0, "replay the messages of so many of the last commits as requests")
	requests   = flag.String("requests", "", `replay the requests in a JSON file: [{"ref", "text", "before": COMMIT, "right": [FILE]}]`)
	executable = flag.String("spectool", "spectool", "the executable to measure")
	samples    = flag.String("samples", "", "measure nothing, and write this package's signals to a file for ../fit")
	verbose    = flag.Bool("v", false, "print a line for each spec or request")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "replay:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	if flag.NArg() == 0 {
		return errors.New("give the folder of a clone")
	}
	repository, err := git.Open(ctx, flag.Arg(0))
	if err != nil {
		return err
	}
	copied, err := newCheckout(ctx, repository, *executable, flag.Args()[1:])
	if err != nil {
		return err
	}
	defer copied.remove()
	points, err := choosePoints(ctx, repository, copied)
	if err != nil {
		return err
	}
	results, err := replay(ctx, copied, points)
	switch {
	case err != nil:
		return err
	case len(results) == 0:
		return errors.New("there is nothing to replay: a spec must exist before its first commit")
	case *samples != "":
		return writeSamples(*samples, results)
	case *pattern != "":
		fmt.Print(specReport(results))
	default:
		fmt.Print(requestReport(results))
	}
	return nil
}

func choosePoints(ctx context.Context, repository *git.Repository, copied *checkout) ([]*point, error) {
	switch {
	case *requests != "":
		return readPoints(*requests)
	case *commits > 0:
		return commitPoints(ctx, repository, copied, *commits)
	case *pattern == "":
		return nil, errors.New("give -pattern, -commits or -requests")
	}
	ids, err := regexp.Compile(*pattern)
	if err != nil {
		return nil, err
	}
	return specPoints(ctx, repository, naming{ids, *bodies}, *count)
}

// replay leaves out the specs that did not exist yet.
func replay(ctx context.Context, copied *checkout, points []*point) ([]result, error) {
	var results []result
	for _, one := range points {
		ask := copied.measureSpec
		if *samples != "" {
			ask = copied.sample
		} else if one.Text != "" {
			ask = copied.measureRequest
		}
		if err := copied.moveTo(ctx, one.Before); err != nil {
			return nil, err
		}
		found, err := ask(ctx, one)
		if errors.Is(err, errNoSpec) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("%s at %.8s: %w", one.Ref, one.Before, err)
		}
		results = append(results, found)
		if *verbose {
			fmt.Printf("%s at %.8s: %v; listed %v; place %d\n", one.Ref, one.Before, one.Right, ids(found.files), found.place)
		}
	}
	return results, nil
}
