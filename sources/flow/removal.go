package flow

import "strings"

// mostCommands is the number of edges past which none gets a command. The commands
// would take nearly as much memory as the edges, for the few that are ever shown.
const mostCommands = 500_000

// removals makes the flowctl commands that delete edges between specs.
type removals struct {
	specs []item
	noun  string

	ids map[string]struct{}
	// arguments is cut into commands, to spare an allocation for each edge.
	arguments []string
}

// remove returns nil where the command would fail, or would miss the edge.
func (r *removals) remove(spec, dependency string) []string {
	if !r.survivesExpansion(dependency) {
		return nil
	}
	const length, commandsPerBlock = 5, 64
	if len(r.arguments)+length > cap(r.arguments) {
		r.arguments = make([]string, 0, length*commandsPerBlock)
	}
	start := len(r.arguments)
	r.arguments = append(r.arguments, "flowctl", r.noun, "rm-dep", spec, dependency)
	return r.arguments[start : start+length : start+length]
}

// survivesExpansion reports whether flowctl takes the argument as it is. Unless
// a spec has exactly that id, it first turns "fn-1" into "fn-1-auth", and a
// tracker's name into its spec's id.
func (r *removals) survivesExpansion(dependency string) bool {
	if r.ids == nil {
		r.ids = make(map[string]struct{}, len(r.specs))
		for index := range r.specs {
			if spec := &r.specs[index]; spec.isSpec() {
				r.ids[spec.id] = struct{}{}
			}
		}
	}
	if _, exists := r.ids[dependency]; exists {
		return true
	}
	target := parseName(dependency)
	if !target.isSpec() || target.key() != nativeKey {
		return false
	}
	// A hyphen sorts before every other character of an id, so a longer id comes next.
	next, _ := search(r.specs, target)
	return next == len(r.specs) || !strings.HasPrefix(r.specs[next].id, dependency+"-")
}
