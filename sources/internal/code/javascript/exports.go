package javascript

import "github.com/spectool/spectool/sources/internal/code/project"

// export is what an exported name stands for.
type export struct {
	name string
	// remote, if set, is the name in the target of the statement.
	remote    string
	statement int32
	isValue   bool
}

// outranks settles a name that is exported twice: a value wins, and then one that may be a value.
func (e export) outranks(earlier export) bool {
	return e.isValue || !earlier.isValue && (e.remote != "" || earlier.remote == "")
}

// exports are those of one file. Few files are ever asked about theirs, so the index is made then.
type exports struct {
	written []export
	index   map[string]export
}

func (e *exports) add(found export) { e.written = append(e.written, found) }

func (e *exports) byName() map[string]export {
	if e.index == nil && len(e.written) > 0 {
		e.index = make(map[string]export, len(e.written))
		for _, found := range e.written {
			if found.outranks(e.index[found.name]) {
				e.index[found.name] = found
			}
		}
	}
	return e.index
}

// isErased reports whether the compiler drops a statement that lacks "import type".
func (s *Scanner) isErased(file *project.File, found *statement, target *project.File) bool {
	if !found.erasable || len(found.bindings) == 0 || !isTypeScript(file.Path) || s.configOf(file).keepsImports() {
		return false
	}
	if found.exported {
		return len(found.values) == 0
	}
	for _, binding := range found.values {
		steps := 256
		if isType, _ := s.exportsType(target, binding.Remote, &steps); !isType {
			return false
		}
	}
	return true
}

// exportsType reports whether a file exports the name as a type and as nothing
// else, and whether it is known to export the name at all.
func (s *Scanner) exportsType(file *project.File, name string, steps *int) (isType, known bool) {
	if *steps--; *steps < 0 || file == nil || !isTypeScript(file.Path) || s.modules.Of(file) == nil || name == "" ||
		name == project.Everything {
		return false, false
	}
	scanned := s.modules.Of(file)
	if exported, ok := scanned.exports.byName()[name]; ok {
		if exported.remote == "" {
			return !exported.isValue, true
		}
		isType, _ = s.exportsType(s.targets(file)[exported.statement].File, exported.remote, steps)
		return isType, true
	}
	for _, star := range scanned.stars {
		if isType, known = s.exportsType(s.targets(file)[star].File, name, steps); known || *steps < 0 {
			break
		}
	}
	return isType, known
}
