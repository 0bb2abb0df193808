package golang

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
)

// calledByLibraries are the methods that common interfaces from outside a project require.
const calledByLibraries = "String GoString Format Error Unwrap Is As MarshalJSON UnmarshalJSON MarshalText UnmarshalText " +
	"MarshalYAML UnmarshalYAML MarshalBinary UnmarshalBinary MarshalXML UnmarshalXML Read Write Close Seek ReadAt WriteAt " +
	"ReadFrom WriteTo Flush Len Less Swap Push Pop ServeHTTP RoundTrip Scan Value LogValue Init Update View Reconcile DeepCopyObject"

// selection is a name after a dot, in a file.
type selection struct {
	file *project.File
	line int
}

// call is a selection that may be of a method which a file declares.
type call struct {
	selection
	declarer *project.File
}

// useMethods leads from "x.Name" to the file of a method of that name. A scan does not know the type
// of x. But to hold a value, a file must reach the declaration of its type, so only those types count.
func (s *scanner) useMethods(files []*project.File) {
	index := s.indexMethods(files)
	calls := map[*project.File][]call{}
	for _, file := range files {
		for _, one := range s.units.Of(file).names.methods {
			index.addCalls(calls, file, one.name, s.scopes[file.Package].declarers[one.receiver])
		}
	}
	s.acceptCalls(files, calls)
}

// methodIndex has all that the project does with each [methodKey].
type methodIndex struct {
	selections map[string][]selection
	required   map[string]bool
	declared   map[string]int
}

func (s *scanner) indexMethods(files []*project.File) methodIndex {
	index := methodIndex{map[string][]selection{}, map[string]bool{}, map[string]int{}}
	for name := range strings.FieldsSeq(calledByLibraries) {
		index.required[name] = true
	}
	for _, file := range files {
		found := s.units.Of(file).names
		for _, selector := range found.selectors {
			key := methodKey(file, selector.Name)
			index.selections[key] = append(index.selections[key], selection{file, selector.Line})
		}
		for _, name := range found.required {
			index.required[methodKey(file, name)] = true
		}
		for _, one := range found.methods {
			index.declared[methodKey(file, one.name)]++
		}
	}
	return index
}

// addCalls lists the possible calls of a file's method under typeFiles, which declare its type.
func (m methodIndex) addCalls(calls map[*project.File][]call, file *project.File, name string, typeFiles []*project.File) {
	key := methodKey(file, name)
	if slices.Contains(typeFiles, file) {
		// Every caller reaches this file anyway. An edge says more only if the name leaves no doubt.
		typeFiles = []*project.File{file}
		if m.declared[key] > 1 || m.required[key] {
			return
		}
	}
	// Pairing each selection of a very common name with each of its methods would cost their product.
	const mostPairs = 50_000
	isCommon := m.declared[key]*len(m.selections[key]) > mostPairs
	for _, typeFile := range typeFiles {
		if isCommon && sees(typeFile, file) {
			typeFile.Use(1, file)
			continue
		}
		// Whoever holds the value may call it through an interface, as a library must if the project never does.
		if m.required[key] || mayBeExported(name[0]) && m.selections[key] == nil {
			useVisible(typeFile, 1, file)
		}
		for _, selected := range m.selections[key] {
			if selected.file != file && sees(selected.file, file) {
				calls[typeFile] = append(calls[typeFile], call{selected, file})
			}
		}
	}
}

// methodKey keeps the unexported names of different packages apart.
func methodKey(file *project.File, name string) string {
	if mayBeExported(name[0]) {
		return name
	}
	return file.Package + "." + name
}

// acceptCalls accepts each call, listed by the file of its type, whose caller reaches that
// file. A call can lead to further types, so it repeats until none is accepted.
func (s *scanner) acceptCalls(files []*project.File, calls map[*project.File][]call) {
	neededBy := s.dependents(files)
	reachedIn := make([]int, len(s.tree.Files))
	search := 0
	var queue []int
	for grew := true; grew; {
		grew = false
		for _, typeFile := range files {
			if len(calls[typeFile]) == 0 {
				continue
			}
			search++
			reachedIn[typeFile.Index] = search
			queue = append(queue[:0], typeFile.Index)
			for next := 0; next < len(queue); next++ {
				for _, user := range neededBy[queue[next]] {
					if reachedIn[user] != search {
						reachedIn[user] = search
						queue = append(queue, user)
					}
				}
			}
			calls[typeFile] = slices.DeleteFunc(calls[typeFile], func(one call) bool {
				if reachedIn[one.file.Index] != search {
					return false
				}
				one.file.Use(one.line, one.declarer)
				if one.declarer != typeFile {
					grew = true
					neededBy[one.declarer.Index] = append(neededBy[one.declarer.Index], one.file.Index)
				}
				return true
			})
		}
	}
}

// dependents leads from the index of a file to those of the files that need it.
func (s *scanner) dependents(files []*project.File) [][]int {
	neededBy := make([][]int, len(s.tree.Files))
	for _, file := range files {
		for _, link := range file.Links {
			if link.File != nil {
				neededBy[link.File.Index] = append(neededBy[link.File.Index], file.Index)
			}
		}
		for _, use := range file.Uses {
			if use.File.Listed() {
				neededBy[use.File.Index] = append(neededBy[use.File.Index], file.Index)
			}
		}
	}
	return neededBy
}
