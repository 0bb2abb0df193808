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

// methodKey keeps the unexported names of different packages apart.
type methodKey struct {
	name   nameHash
	folder *project.Folder
}

func keyOf(file *project.File, name nameHash) methodKey {
	if name.isExported() {
		return methodKey{name: name}
	}
	return methodKey{name, file.Folder}
}

// methodIndex has all that the project does with each [methodKey].
type methodIndex struct {
	selections map[methodKey][]selection
	required   map[methodKey]bool
	declared   map[methodKey]int
}

func (s *scanner) indexMethods(files []*project.File) methodIndex {
	index := methodIndex{map[methodKey][]selection{}, map[methodKey]bool{}, map[methodKey]int{}}
	for name := range strings.FieldsSeq(calledByLibraries) {
		index.required[methodKey{name: hashOf([]byte(name))}] = true
	}
	for _, file := range files {
		found := s.units.Of(file).names
		for _, name := range found.required {
			index.required[keyOf(file, name)] = true
		}
		for _, one := range found.methods {
			index.declared[keyOf(file, one.name)]++
		}
	}
	for _, file := range files {
		for _, selector := range s.units.Of(file).names.selectors {
			if key := keyOf(file, selector.name); index.declared[key] > 0 {
				index.selections[key] = append(index.selections[key], selection{file, int(selector.line)})
			}
		}
	}
	return index
}

// addCalls lists the possible calls of a file's method under typeFiles, which declare its type.
func (m methodIndex) addCalls(calls map[*project.File][]call, file *project.File, name nameHash, typeFiles []*project.File) {
	key := keyOf(file, name)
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
		if m.required[key] || name.isExported() && m.selections[key] == nil {
			useVisible(typeFile, 1, file)
		}
		for _, selected := range m.selections[key] {
			if selected.file != file && sees(selected.file, file) {
				calls[typeFile] = append(calls[typeFile], call{selected, file})
			}
		}
	}
}

// acceptCalls accepts each call, listed by the file of its type, whose caller reaches that
// file. A call can lead to further types, so it repeats until none is accepted.
func (s *scanner) acceptCalls(files []*project.File, calls map[*project.File][]call) {
	neededBy := s.dependents(files)
	for grew := true; grew; {
		grew = false
		pending := slices.DeleteFunc(slices.Clone(files), func(file *project.File) bool { return len(calls[file]) == 0 })
		for typeFiles := range slices.Chunk(pending, 64) {
			reaches := reachBits(neededBy, typeFiles)
			for bit, typeFile := range typeFiles {
				calls[typeFile] = slices.DeleteFunc(calls[typeFile], func(one call) bool {
					if reaches[one.file.Index]&(1<<bit) == 0 {
						return false
					}
					if one.file.Use(one.line, one.declarer) && one.declarer != typeFile {
						grew = true
						neededBy[one.declarer.Index] = append(neededBy[one.declarer.Index], one.file.Index)
					}
					return true
				})
			}
		}
	}
}

// reachBits returns a bit for each of up to 64 targets that a file needs, directly or not.
func reachBits(neededBy [][]int, targets []*project.File) []uint64 {
	reaches := make([]uint64, len(neededBy))
	isQueued := make([]bool, len(neededBy))
	var queue []int
	for bit, target := range targets {
		reaches[target.Index] = 1 << bit
		queue = append(queue, target.Index)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		needed := queue[0]
		isQueued[needed] = false
		for _, user := range neededBy[needed] {
			if reaches[needed]&^reaches[user] == 0 {
				continue
			}
			if reaches[user] |= reaches[needed]; !isQueued[user] {
				isQueued[user] = true
				queue = append(queue, user)
			}
		}
	}
	return reaches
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
