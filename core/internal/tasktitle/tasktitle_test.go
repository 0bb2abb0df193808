package tasktitle

import "testing"

func TestIsProcess(t *testing.T) {
	for title, want := range map[string]bool{
		"Open a pull request":                         true,
		"T032 [P] **Full gates**: `go test ./...`":    true,
		"Run the checks":                              true,
		"Ask the maintainers for review":              true,
		"Code review":                                 true,
		"Verify the suite on Windows CI":              true,
		"Ensure all tests pass":                       true,
		"Manual testing in Safari":                    true,
		"Commit and push":                             true,
		"Add a review queue":                          false,
		"Build the review page":                       false,
		"Create a pull request template":              false,
		"Run migrations at start-up":                  false,
		"Verification e-mails expire after a day":     false,
		"Verify the signature of each webhook":        false,
		"Merge duplicate contacts":                    false,
		"Validate the config and report its problems": false,
		"Write tests for the cart":                    false,
	} {
		if IsProcess(title) != want {
			t.Errorf("%q: want %t", title, want)
		}
	}
}
