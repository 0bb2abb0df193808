// Package sourcefile tells what a file is from its path alone, so that it also answers for files that are gone or are not scanned.
package sourcefile

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk/lazy"
)

// codeExtensions are those of programming languages, as against styles, data and pictures.
var codeExtensions = strings.Fields(`.js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro .py .pyi .go .rs .java .kt .kts .scala
	.groovy .cs .fs .swift .m .mm .c .h .cc .cpp .cxx .hh .hpp .rb .php .dart .ex .exs .erl .hs .ml .clj .cljs .lua .zig .nim .jl .r .pl .sol
	.sh .bash .zsh .ps1`)

// IsCode reports whether a path has the extension of a programming language.
func IsCode(file string) bool {
	return slices.Contains(codeExtensions, strings.ToLower(path.Ext(file)))
}

var binaryExtensions = strings.Fields(`.png .jpg .jpeg .gif .webp .ico .icns .pdf .mp3 .mp4 .mov .webm .woff .woff2 .ttf
	.zip .gz .jar .wasm .exe .dll .so .db`)

// MayBeText is false for pictures, archives and the like, which are not worth reading.
func MayBeText(file string) bool {
	return !slices.Contains(binaryExtensions, strings.ToLower(path.Ext(file)))
}

// testWord matches "test" or "e2e" as a word of a path, and "spec" as the last word of a file's name.
var testWord = lazy.Regexp(`(?:^|[^a-z])(?:tests?|e2e)(?:$|[^a-z])|Tests?(?:$|[^a-z])|[._]spec\.`)

// LooksLikeTest reports whether a file or one of its folders is named as tests are. A scan of the code knows better.
func LooksLikeTest(file string) bool {
	mayMatch := strings.Contains(file, "est") || strings.Contains(file, "e2e") || strings.Contains(file, "spec.")
	return mayMatch && testWord().MatchString(file)
}

// Stem returns a file's name up to its first dot. A leading dot belongs to the name.
func Stem(file string) string {
	name := path.Base(file)
	if dot := strings.IndexByte(name[1:], '.'); dot >= 0 {
		return name[:dot+1]
	}
	return name
}

// Name returns a file's stem without the marks of a test. A file such as index.ts goes by its folder's name.
func Name(file string) string {
	name := strings.TrimPrefix(Stem(file), "test_")
	for _, suffix := range []string{"_test", "_tests", "_spec", "Test", "Tests"} {
		name = strings.TrimSuffix(name, suffix)
	}
	if slices.Contains([]string{"index", "__init__", "mod"}, name) && path.Dir(file) != "." {
		return path.Base(path.Dir(file))
	}
	return name
}

// Subject returns a word that a file shares with the tests that are named after it.
func Subject(file string) string { return Fold(Name(file)) }

// Fold makes "cart_total", "cart-total" and "CartTotal" one name.
func Fold(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "_", ""), "-", "")
}
