package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

func TestEveryModuleOfTheReleaseHasItsLicence(t *testing.T) {
	testenv.Slow(t, "downloads the modules of other systems")
	text, err := notices([]string{"../../spectool", "../../../plugins/spectool-..."})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"======== Go\n", "Eclipse Public License - v 1.0", "SIL OPEN FONT LICENSE", "Bitstream Vera", "The FreeType Project LICENSE",
		"Mozilla Public License", "github.com/inconshreveable/mousetrap@", "-------- zstd/internal/xxhash/LICENSE.txt",
	} {
		if !bytes.Contains(text, []byte(want)) {
			t.Errorf("no %q", want)
		}
	}
	if bytes.Contains(text, []byte("pgregory.net/rapid")) {
		t.Error("a module that only tests use is listed")
	}
}

func TestAnUnknownLicenceStopsTheRelease(t *testing.T) {
	for want, files := range map[string]fstest.MapFS{
		"no licence file":  {"license.go": {}},
		"graphviz-0.1.txt": {"LICENSE": {}, "graphviz.version": {Data: []byte("0.1\n")}},
	} {
		folder := filepath.Join(t.TempDir(), "module")
		if err := os.CopyFS(folder, files); err != nil {
			t.Fatal(err)
		}
		module := component{path: "github.com/goccy/go-graphviz", folder: folder, linked: map[string]bool{folder: true}}
		if err := module.write(&bytes.Buffer{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}
