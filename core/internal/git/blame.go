package git

import (
	"context"
	"fmt"
	"strings"
)

// Blame returns, for each of some lines of a file in the working tree, the id of the
// commit that last changed it, or "" if it is uncommitted. Changes of whitespace do not count.
func (r *Repository) Blame(ctx context.Context, file string, first, last int) (commits []string, err error) {
	ctx, cancel := withDeadline(ctx, logDeadline)
	defer cancel()
	git, err := r.git.withoutFilters(ctx)
	if err != nil {
		return nil, err
	}
	lines := fmt.Sprintf("-L%d,%d", first, last)
	output, err := git.run(ctx, "blame", "--porcelain", "--no-textconv", "--no-ignore-revs-file", "-w", lines, "--", file)
	if err != nil {
		return nil, err
	}
	// Each line of the file comes after a tab, below a header that starts with its commit.
	startsHeader := true
	for line := range strings.Lines(output) {
		if startsHeader {
			id, _, _ := strings.Cut(line, " ")
			if strings.Trim(id, "0") == "" {
				id = ""
			}
			commits = append(commits, id)
		}
		startsHeader = line[0] == '\t'
	}
	return commits, nil
}
