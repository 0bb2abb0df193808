package sdk

import (
	"context"
	"slices"
	"strings"
)

// Source reads one format. Both methods may be called concurrently.
type Source interface {
	Describe() SourceInfo
	// Load reads a project. A bad file costs that file only and becomes a
	// diagnostic; an error means that nothing could be read. A project with
	// none of the source's files gives an empty reply. The same files must give
	// the same reply, in the same order.
	Load(ctx context.Context, request *LoadRequest) (*LoadReply, error)
}

// SourceInfo is what a source says of itself.
type SourceInfo struct {
	// Name is lower-case letters, digits and hyphens.
	Name        string
	Version     string
	Description string
	Options     []Option
	// Markers are paths below a project's root, any one of which makes the
	// project this source's. A segment may be a [path.Match] pattern, which
	// ignores case. A source with no markers runs only when it is named.
	Markers []string
	// Provides is what the source can read. Zero means [ContentSpecs].
	Provides Content
	// ReadsInput says that the source honours [LoadRequest.Input].
	ReadsInput bool
	// Roots are those of the markers that only a project's root has, such as a
	// config file. The others may also match in a folder within a project.
	Roots []string
	// Freshness is set by a source of code that can stand in for another.
	Freshness Freshness
	// PlansTasks says that most of the format's order lies among tasks, so that
	// they are planned without being asked for.
	PlansTasks bool
	// Codes lists the source's own diagnostic codes.
	Codes []Code
}

// Freshness says how a source knows the code. A question reads the live code or
// a stored copy of it, and not both.
type Freshness string

// The kinds of freshness.
const (
	// Live is a scan of the working tree. It applies to every project.
	Live Freshness = "live"
	// Stored is a map that was written earlier.
	Stored Freshness = "stored"
)

// Option is a setting that a plugin accepts.
type Option struct {
	Name        string
	Description string
	Default     string
	// Choices lists the allowed values. Empty allows any.
	Choices []string
	// List says that the value has several items. See [LoadRequest.List].
	List bool
}

// Content is a set of things that a source can read.
type Content uint32

// What a question may need.
const (
	// ContentSpecs is spec nodes and the edges among them.
	ContentSpecs Content = 1 << iota
	// ContentTasks is task nodes and their edges.
	ContentTasks
	// ContentCode is file, symbol and external nodes and the edges among them.
	ContentCode
	// ContentOutlines is the titles, tags and [Node.Symbols] of file nodes.
	ContentOutlines
	// ContentMentions is [Mentions] edges.
	ContentMentions
	// ContentProgress is [Node.Progress].
	ContentProgress
	// ContentBodies is [Node.Body], of the specs and tasks that are wanted.
	ContentBodies
	// ContentUses is [Uses] edges.
	ContentUses
	// ContentFolders is [LoadReply.Folders].
	ContentFolders
	_ // The protocol reserves 512.
	// ContentRequirements is [Node.Requirements], [Node.Satisfies], and [KindCapability] nodes with their edges.
	ContentRequirements
	// ContentReach is [Node.Reaches], and the diagnostics about tests that could not be read.
	ContentReach
)

// Any reports whether c holds one or more of the wanted kinds of content.
func (c Content) Any(wanted Content) bool { return c&wanted != 0 }

// LoadRequest asks a source to read one project.
type LoadRequest struct {
	// Root is the project's folder, as an absolute path.
	Root string
	// Outer is the way up from Root to the project's root, such as "../..", for a plan in a subfolder.
	// A mention that is not found from Root is sought from there, and its path then starts with Outer.
	Outer string
	// Want is what the question needs. Nothing else has to be read.
	Want Content
	// Input, if set, is read in place of the project's files.
	Input *Input
	// Options holds the declared options that the user set, and the defaults of
	// the others.
	Options map[string]string
	// Defaulted names the options that hold a default. See [LoadRequest.IsSet].
	Defaulted []string
	Limits    Limits
	// Confine, if not empty, lists the only folders that may be read, as
	// absolute paths free of links. Package textfile enforces it.
	Confine []string
	// Deleted lists files that a change removed. A source that can should let
	// imports and mentions of them resolve as before. Package textfile does so
	// for mentions.
	Deleted []string
	// Progress, if not nil, takes the count of files read so far. It may be
	// called concurrently.
	Progress func(done, total int)
}

// IsSet reports whether the user set an option. That matters where a default must
// give way to the format's own config.
func (r *LoadRequest) IsSet(option string) bool {
	_, present := r.Options[option]
	return present && !slices.Contains(r.Defaulted, option)
}

// List returns the items of an option. From a config each item ends a line, and
// those of a mapping are "key=value". Otherwise commas separate them.
func (r *LoadRequest) List(option string) []string {
	separator := ","
	if strings.Contains(r.Options[option], "\n") {
		separator = "\n"
	}
	var items []string
	for item := range strings.SplitSeq(r.Options[option], separator) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Input is a file or standard input that the user named.
type Input struct {
	// Name is what messages call it.
	Name string
	Data []byte
}

// LoadReply is what a source found.
type LoadReply struct {
	Nodes       []Node
	Edges       []Edge
	Diagnostics []Diagnostic
	// Read lists every file read, folder listed and path looked for in vain,
	// relative to the root or absolute. The reply is reused until one of them
	// changes; with an empty list it is never reused.
	Read []string
	// Matching says how references find these nodes, from this project or
	// from another.
	Matching Matching
	// Omitted lists what the source knows of, but gives no node for.
	Omitted []Omission
	// Folders are where the source keeps its specs, for [ContentFolders]. They
	// are relative to the root or absolute.
	Folders []string
}

// Omission explains a reference that leads to no node.
type Omission struct {
	// Reference is the [Edge.To] as written.
	Reference string
	// Reason follows the word "which", as in "is a draft".
	Reason string
	// Fix says what to do about it.
	Fix string
}

// Matching is a format's rules for stored references. The exact id always
// wins. Failing that, a reference means the one node that has it among its
// [Node.Aliases]; if several do, it is ambiguous.
type Matching struct {
	// LastSegment tries what follows a reference's last slash against the ids
	// and aliases too.
	LastSegment bool
	// Loose ignores letter case, and zeros at the start of any run of digits.
	Loose bool
}
