package flow

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk/lazy"
)

const nativeKey = "fn"

// name is an id such as "fn-12-add-auth.3", taken apart. Only id is set for one
// outside flowctl's grammar.
type name struct {
	id string
	// keyEnd, numberEnd and specEnd are where "fn", "fn-12" and "fn-12-add-auth" end.
	keyEnd, numberEnd, specEnd int
	// number is for ordering. One that is too large counts as the largest.
	number int64
}

// idPattern has the key, the number, the slug with its hyphen, and a task's number.
var idPattern = lazy.Regexp(`^([a-z][a-z0-9]{0,9})-(\d+)(-[a-z0-9-]+)?(\.\d+)?$`)

func parseName(id string) name {
	parts := idPattern().FindStringSubmatch(id)
	// Only a tracker's slug may start or end with a hyphen.
	if parts == nil || parts[1] == nativeKey && (strings.HasPrefix(parts[3], "--") || strings.HasSuffix(parts[3], "-")) {
		return name{id: id}
	}
	number, _ := strconv.ParseInt(parts[2], 10, 64)
	specEnd := len(id) - len(parts[4])
	return name{id: id, keyEnd: len(parts[1]), numberEnd: specEnd - len(parts[3]), specEnd: specEnd, number: number}
}

func (n name) isSpec() bool { return n.specEnd > 0 && n.specEnd == len(n.id) }
func (n name) isTask() bool { return n.specEnd > 0 && n.specEnd < len(n.id) }

func (n name) key() string   { return n.id[:n.keyEnd] }
func (n name) short() string { return n.id[:n.numberEnd] }
func (n name) spec() string  { return n.id[:n.specEnd] }

// nicknames returns the shorter forms that users type.
func (n name) nicknames() []string {
	if n.specEnd == 0 {
		return nil
	}
	short := n.short() + n.id[n.specEnd:]
	if n.numberEnd == n.specEnd {
		return []string{short[n.keyEnd+1:]}
	}
	return []string{short[n.keyEnd+1:], short, n.id[n.numberEnd+1:]}
}

// compareNames is flowctl's order, with ties settled by the slug.
func compareNames(a, b name) int {
	switch {
	case a.key() == b.key():
		return cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.spec(), b.spec()),
			cmp.Compare(len(a.id), len(b.id)), cmp.Compare(a.id, b.id))
	case a.key() == nativeKey:
		return -1
	case b.key() == nativeKey:
		return 1
	default:
		return cmp.Compare(a.key(), b.key())
	}
}
