package python_test

import (
	"testing"

	"github.com/spectool/spectool/sources/internal/code/codetest"
)

func TestProjects(t *testing.T) { codetest.Projects(t) }

func FuzzPython(f *testing.F) { codetest.Fuzz(f) }
